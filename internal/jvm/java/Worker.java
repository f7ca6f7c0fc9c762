package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Reply;
import clew.worker.Protocol.Request;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.internal.event.ClewGuard;

/**
 * The worker's entry point. The main thread installs the guard and then only reads requests, so it
 * sees at once when Clew is gone, whatever the subject is doing.
 *
 * <p>The worker uses no lambda and no stream: linking the first one costs tens of milliseconds.
 */
public final class Worker {
    static Instrumentation instrumentation;

    private Worker() {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    /** The first argument is the worker's directory, which is to be removed if Clew dies. The others are for {@link Wire}. */
    public static void main(String[] args) throws Exception {
        File home = new File(args[0]);
        GuardInstaller installer = new GuardInstaller(instrumentation, home);
        try {
            serve(new Wire(args, ClewGuard.accessibleField(FileDescriptor.class, Wire.PIPE_FIELD)), installer, home);
        } catch (IOException clewIsGone) {
            remove(home);
        } finally {
            // Unlike exit, halt waits for no thread and runs no shutdown hook.
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve(Wire wire, GuardInstaller installer, File home) throws IOException, ReflectiveOperationException {
        Wire.Reader setup = wire.receive();
        Path scratch = Path.of(setup.getText());
        Path project = Path.of(setup.getText());
        String serviceClass = setup.getText();
        List<String> classpath = setup.getTexts();
        ClewGuard.arm(scratch, project, classpath, !serviceClass.isEmpty(), installer);
        HarmAnalysis harm = new HarmAnalysis(wire);
        Sandbox sandbox = new Sandbox(classpath, harm);
        Service service = serviceClass.isEmpty() ? null : Service.load(home, serviceClass, sandbox, wire);
        Fallback fallback = null;
        wire.send(Wire.tagged(Reply.DONE));
        while (true) {
            Wire.Reader request = wire.receive();
            switch (request.getInt()) {
                case Request.REPLAY -> new Batch(request, wire, sandbox).start();
                case Request.CALL -> {
                    if (fallback == null) {
                        fallback = Fallback.begin(instrumentation, wire, sandbox);
                    }
                    fallback.submit(request);
                }
                case Request.SERVICE -> service.submit(new Wire.Reader(request.getBytes()));
                case Request.HARM_ANSWER -> harm.receiveAnswer(request.getText());
                default -> throw new IllegalArgumentException("unknown request");
            }
        }
    }

    private static void remove(File file) {
        if (!file.delete() && !Files.isSymbolicLink(file.toPath())) {
            File[] children = file.listFiles();
            for (File child : children == null ? new File[0] : children) {
                remove(child);
            }
            file.delete();
        }
    }
}
