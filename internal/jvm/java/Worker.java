package clew.worker;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.nio.ByteBuffer;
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
    private static Instrumentation instrumentation;

    private Worker() {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    /** The arguments are the directory to remove if Clew dies, and the inherited descriptors for requests and for replies. */
    public static void main(String[] args) throws Exception {
        Hooks hooks = new Hooks(instrumentation, new File(args[0]));
        try {
            serve(
                    hooks,
                    new File(args[0]),
                    new DataInputStream(new BufferedInputStream(
                            new FileInputStream(ClewGuard.inherited(Long.parseLong(args[1]))))),
                    new FileOutputStream(ClewGuard.inherited(Long.parseLong(args[2]))));
        } catch (IOException clewIsGone) {
            remove(new File(args[0]));
        } finally {
            // Unlike exit, halt waits for no thread and runs no shutdown hook.
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve(Hooks hooks, File home, DataInputStream requests, FileOutputStream replies)
            throws IOException, ReflectiveOperationException {
        ByteBuffer greeting = receive(requests);
        List<String> places = Wire.texts(greeting);
        List<String> entries = Wire.texts(greeting);
        ClewGuard.arm(Path.of(places.get(0)), Path.of(places.get(1)), entries, !places.get(2).isEmpty(), hooks);
        URL[] classpath = new URL[entries.size()];
        for (int i = 0; i < classpath.length; i++) {
            classpath[i] = new File(entries.get(i)).toURI().toURL();
        }
        Reach reach = new Reach(replies);
        Sandbox sandbox = new Sandbox(classpath, reach);
        Strays strays = new Strays();
        Guest guest = places.get(2).isEmpty() ? null : Guest.load(home, places.get(2), new Watch(classpath, sandbox, strays), replies);
        new Wire().send(replies);
        Fallback fallback = null;
        while (true) {
            ByteBuffer request = receive(requests);
            if (request.get(0) == Reach.MARK) {
                reach.hear(request);
                continue;
            }
            if (guest != null) {
                guest.submit(Wire.texts(request));
                continue;
            }
            if (request.get(0) != Fallback.MARK) {
                new Batch(request, replies, sandbox, strays).start();
                continue;
            }
            if (fallback == null) {
                fallback = Fallback.begin(instrumentation, replies, sandbox, strays);
            }
            fallback.submit(request);
        }
    }

    private static ByteBuffer receive(DataInputStream in) throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return ByteBuffer.wrap(frame);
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
