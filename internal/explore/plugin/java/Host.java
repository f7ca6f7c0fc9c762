package clew.search;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The program that runs plugins. It carries out Clew's requests on its main thread. */
final class Host {
    enum Order { ANSWER, LOAD, CREATE, TARGET, ADD, SELECT, NEXT, WEIGH, RESET, COVERAGE, CLOSE }

    private static final Order[] ORDERS = Order.values();

    final Watchdog watchdog = new Watchdog(this);
    ClassLoader plugins;

    private final DataInputStream in;
    private final FileOutputStream out;
    private final List<Instance> instances = new ArrayList<>();

    private Host(FileDescriptor requests, FileDescriptor replies) {
        in = new DataInputStream(new BufferedInputStream(new FileInputStream(requests), 1 << 16));
        out = new FileOutputStream(replies);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Host host = new Host(pipe(args[0]), pipe(args[1]));
        while (true) {
            host.serve(host.receive());
        }
    }

    private static FileDescriptor pipe(String number) throws ReflectiveOperationException {
        FileDescriptor pipe = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField(File.separatorChar == '/' ? "fd" : "handle");
        field.setAccessible(true);
        field.set(pipe, Integer.valueOf(number));
        return pipe;
    }

    private void serve(ByteBuffer request) {
        Message reply = new Message(this, Message.Kind.DONE);
        try {
            while (request.hasRemaining()) {
                Order order = ORDERS[request.getInt()];
                switch (order) {
                    case LOAD -> load(request);
                    case CREATE -> {
                        int id = request.getInt();
                        Instance instance = request.getInt() == 0 ? new StrategyInstance(this, id) : new HeuristicInstance(this, id);
                        instances.add(instance);
                        instance.create(request, reply);
                    }
                    case CLOSE -> instances.set(request.getInt(), null).close();
                    default -> instances.get(request.getInt()).obey(order, request, reply);
                }
            }
        } catch (Throwable thrown) {
            watchdog.threw(thrown);
        }
        send(reply);
    }

    private void load(ByteBuffer request) throws IOException {
        watchdog.start(request.getLong());
        URL[] jars = new URL[request.getInt()];
        for (int i = 0; i < jars.length; i++) {
            jars[i] = new File(Message.text(request)).toURI().toURL();
        }
        plugins = new URLClassLoader(jars, Host.class.getClassLoader());
        // Libraries find their services and resources through it.
        Thread.currentThread().setContextClassLoader(plugins);
    }

    /** Clew may make requests of its own before it answers. A callback may ask from several threads, as a parallel stream does. */
    synchronized ByteBuffer ask(Message question) {
        if (!watchdog.inCallback()) {
            throw new IllegalStateException("Clew answers only during a callback");
        }
        send(question);
        while (true) {
            ByteBuffer frame = receive();
            if (frame.getInt(0) == Order.ANSWER.ordinal()) {
                return frame.position(Integer.BYTES);
            }
            serve(frame);
        }
    }

    private ByteBuffer receive() {
        watchdog.waiting = true;
        try {
            byte[] frame = new byte[in.readInt()];
            in.readFully(frame);
            return ByteBuffer.wrap(frame);
        } catch (IOException clewIsGone) {
            throw halt();
        } finally {
            watchdog.waiting = false;
        }
    }

    void send(Message message) {
        ByteBuffer frame = message.frame();
        try {
            synchronized (out) {
                out.write(frame.array(), 0, frame.position());
            }
        } catch (IOException clewIsGone) {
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
