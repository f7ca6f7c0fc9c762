package clew.worker;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/** A program that the guarded JVM serves in place of replays. Its requests and replies are lists of texts; see guest.go. */
public abstract class Guest {
    private static final int MORE = 0;
    private static final int DONE = 1;
    private static final int DONE_AND_RESTART = 2;
    private static final int FAULT = 3;

    private File home;
    private Watch watch;
    private OutputStream replies;

    protected Guest() {}

    static Guest load(File home, String name, Watch watch, OutputStream replies) throws IOException, ReflectiveOperationException {
        URL[] jar = {new File(home, "guest.jar").toURI().toURL()};
        Guest guest = (Guest) Class.forName(name, true, new URLClassLoader(jar)).getConstructor().newInstance();
        guest.home = home;
        guest.watch = watch;
        guest.replies = replies;
        return guest;
    }

    /** Answers one request, with any number of replies. Reports whether the JVM is fit for another. */
    protected abstract boolean serve(List<String> request) throws Exception;

    /** Returns the worker's own directory, which Clew removes afterwards. */
    protected final File home() {
        return home;
    }

    protected final Watch watch() {
        return watch;
    }

    protected final void reply(String... texts) {
        send(MORE, texts);
    }

    final void submit(List<String> request) {
        // JUnit runs tests on a thread of this name.
        new Strays.Own("main") {
            @Override
            public void run() {
                try {
                    send(serve(request) ? DONE : DONE_AND_RESTART);
                } catch (Throwable fault) {
                    StringWriter trace = new StringWriter();
                    fault.printStackTrace(new PrintWriter(trace));
                    send(FAULT, trace.toString());
                }
            }
        }.start();
    }

    private synchronized void send(int kind, String... texts) {
        Wire frame = new Wire().putByte(kind).putInt(texts.length);
        for (String text : texts) {
            frame.putText(text);
        }
        try {
            frame.send(replies);
        } catch (IOException clewIsGone) {
            throw new UncheckedIOException(clewIsGone);
        }
    }
}
