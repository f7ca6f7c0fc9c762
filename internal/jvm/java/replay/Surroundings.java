package clew.worker;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import jdk.internal.event.ClewTempDirs;

/** Takes one test's steps of the kind Provide, and makes its inspections. surroundings.go in package testcase defines them. */
final class Surroundings {
    private final Map<String, Capture> captures = new HashMap<>();
    private final Map<Object, List<Object>> elements = new IdentityHashMap<>();
    private Path directory;

    Object provide(MemberRef what, Object[] args) throws InvocationTargetException {
        switch (what.name()) {
            case Protocol.DIRECT_EXECUTOR:
                return what.owner().endsWith("/Executor")
                        ? (Executor) Runnable::run
                        : new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> null, new ThreadPoolExecutor.CallerRunsPolicy());
            case Protocol.STANDARD_INPUT:
                System.setIn(new ByteArrayInputStream(((String) args[0]).getBytes(StandardCharsets.UTF_8)));
                return System.in;
            case Protocol.OUTPUT:
                System.setOut(capture(what.name()));
                return null;
            case Protocol.ERROR_OUTPUT:
                System.setErr(capture(what.name()));
                return null;
            default:
                Path path = temporaryFile(what.name(), args);
                return what.owner().endsWith("/Path") ? path : what.owner().endsWith("/File") ? path.toFile() : path.toString();
        }
    }

    private PrintStream capture(String stream) {
        captures.put(stream, new Capture());
        return new PrintStream(captures.get(stream), true, StandardCharsets.UTF_8);
    }

    private Path temporaryFile(String kind, Object[] args) throws InvocationTargetException {
        try {
            if (directory == null) {
                directory = ClewTempDirs.create();
            }
            Path path = directory.resolve((String) args[0]);
            if (kind.equals(Protocol.DIRECTORY)) {
                Files.createDirectories(path);
            }
            if (args.length > 1) {
                Files.writeString(args.length > 2 ? path.resolve((String) args[1]) : path, (String) args[args.length - 1]);
            }
            return path;
        } catch (IOException e) {
            throw new InvocationTargetException(e);
        }
    }

    /** Throws if there is nothing that a test could assert. */
    Object inspect(Object object, String what, Object[] args) throws InvocationTargetException {
        try {
            return switch (what) {
                case Protocol.FILE_EXISTS -> Files.exists(directory.resolve((String) args[0]));
                case Protocol.FILE_TEXT -> Files.readString(directory.resolve((String) args[0])).replace("\r\n", "\n");
                case Protocol.RUNTIME_CLASS -> object.getClass().getName().replace('.', '/');
                case Protocol.ELEMENTS -> elements.computeIfAbsent(
                        object, source -> Arrays.asList(source instanceof Stream<?> stream ? stream.toArray() : ((Collection<?>) source).toArray()));
                case Protocol.FAILURE -> failureOf((Future<?>) object);
                default -> captures.get(what).text().replace("\r\n", "\n");
            };
        } catch (IOException | InterruptedException | TimeoutException e) {
            throw new InvocationTargetException(e);
        }
    }

    private static Throwable failureOf(Future<?> future) throws InterruptedException, TimeoutException {
        try {
            future.get(Protocol.FUTURE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            return e.getCause();
        }
        throw new IllegalStateException("the future did not fail");
    }

    /** Gives a future of the JDK's a moment to end, so that the calls which its task makes on mocks are the test's. */
    static void await(Object result) {
        if (result instanceof Future<?> future && result.getClass().getClassLoader() == null) {
            try {
                future.get(100, TimeUnit.MILLISECONDS);
            } catch (ExecutionException | InterruptedException | TimeoutException | RuntimeException anyEnding) {
                // The test's checks say how it ended.
            }
        }
    }

    void close() {
        for (Capture capture : captures.values()) {
            capture.end();
        }
    }
}
