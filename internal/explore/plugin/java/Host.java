package clew.search;

import clew.search.Protocol.Command;
import clew.search.Protocol.Message;
import clew.search.Protocol.Role;
import clew.wire.Wire;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** The program that runs plugins. It carries out Clew's requests on its main thread. */
final class Host {
    final Watchdog watchdog = new Watchdog(this);
    ClassLoader plugins;

    private final Wire wire;
    private final List<Instance> instances = new ArrayList<>();

    private Host(Wire wire) {
        this.wire = wire;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Field pipeField = FileDescriptor.class.getDeclaredField(Wire.PIPE_FIELD);
        pipeField.setAccessible(true);
        Host host = new Host(new Wire(args, pipeField));
        while (true) {
            Wire.Reader request = host.receive();
            host.serve(request.getInt(), request);
        }
    }

    /** Carries out the commands of a request, the first of which has been read, and replies. */
    private void serve(int first, Wire.Reader request) {
        Wire.Writer reply = Wire.tagged(Message.DONE);
        try {
            execute(first, request, reply);
            while (request.hasMore()) {
                execute(request.getInt(), request, reply);
            }
        } catch (Throwable thrown) {
            watchdog.threw(thrown);
        }
        send(reply);
    }

    private void execute(int command, Wire.Reader request, Wire.Writer reply) throws Throwable {
        switch (command) {
            case Command.LOAD -> load(request);
            case Command.CREATE -> {
                int id = request.getInt();
                Instance instance = request.getInt() == Role.STRATEGY ? new StrategyInstance(this, id) : new HeuristicInstance(this, id);
                instances.add(instance);
                instance.create(request, reply);
            }
            case Command.CLOSE -> instances.set(request.getInt(), null).close();
            default -> instances.get(request.getInt()).execute(command, request, reply);
        }
    }

    private void load(Wire.Reader request) throws IOException {
        watchdog.start(request.getLong());
        URL[] jars = new URL[request.getInt()];
        for (int i = 0; i < jars.length; i++) {
            jars[i] = new File(request.getText()).toURI().toURL();
        }
        plugins = new URLClassLoader(jars, Host.class.getClassLoader());
        // Libraries find their services and resources through it.
        Thread.currentThread().setContextClassLoader(plugins);
    }

    /**
     * Sends a question and returns its answer. Clew may make requests of its own before it answers.
     * A callback may ask from several threads, as a parallel stream does.
     */
    synchronized Wire.Reader ask(Wire.Writer question) {
        if (!watchdog.inCallback()) {
            throw new IllegalStateException("Clew answers only during a callback");
        }
        send(question);
        while (true) {
            Wire.Reader frame = receive();
            int command = frame.getInt();
            if (command == Command.ANSWER) {
                return frame;
            }
            serve(command, frame);
        }
    }

    private Wire.Reader receive() {
        watchdog.waiting = true;
        try {
            return wire.receive();
        } catch (IOException clewIsGone) {
            throw halt();
        } finally {
            watchdog.waiting = false;
        }
    }

    void send(Wire.Writer message) {
        boolean sent = wire.send(message);
        if (!sent) {
            throw halt();
        }
    }

    /** Ends the JVM without waiting for a plugin's threads or shutdown hooks. It does not return. */
    static Error halt() {
        new File(System.getProperty("java.class.path")).delete(); // Clew may be gone, and the JAR is this run's copy.
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }
}
