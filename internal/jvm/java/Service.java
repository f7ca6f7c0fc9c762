package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Reply;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;

/** A program that the worker runs in place of replays. It defines its own requests and events; see service.go. */
public abstract class Service {
    private TestGuard guard;
    private Wire wire;

    /** A failure whose cause lies with the project. The user gets its message, and no stack trace. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Refusal(String causeAndRemedy) {
            super(causeAndRemedy);
        }
    }

    protected Service() {}

    static Service load(File home, String name, Sandbox sandbox, Wire wire) throws IOException, ReflectiveOperationException {
        URL[] jar = {new File(home, Protocol.SERVICE_JAR).toURI().toURL()};
        Service service = (Service) Class.forName(name, true, new URLClassLoader(jar)).getConstructor().newInstance();
        service.guard = new TestGuard(sandbox);
        service.wire = wire;
        return service;
    }

    /** Carries out one request, and may report any number of events meanwhile. Returns whether the JVM is reusable. */
    protected abstract boolean serve(Wire.Reader request) throws Exception;

    protected final TestGuard guard() {
        return guard;
    }

    protected final void report(Wire.Writer event) {
        wire.send(Wire.tagged(Reply.EVENT).put(event));
    }

    final void submit(Wire.Reader request) {
        // JUnit runs tests on a thread of this name.
        new WorkerThread("main") {
            @Override
            public void run() {
                try {
                    wire.send(Wire.tagged(serve(request) ? Reply.DONE : Reply.RESTART));
                } catch (Refusal refusal) {
                    wire.send(Wire.tagged(Reply.CRASH).putText(refusal.getMessage()));
                } catch (Throwable crash) {
                    StringWriter trace = new StringWriter();
                    crash.printStackTrace(new PrintWriter(trace));
                    wire.send(Wire.tagged(Reply.CRASH).putText(trace.toString()));
                }
            }
        }.start();
    }
}
