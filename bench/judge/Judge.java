package clew.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import clew.javatest.RandomOrder;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jacoco.agent.rt.RT;

/**
 * Compiles, runs and measures one suite after another, each with its subject in a class loader of its own.
 *
 * <p>A request is a line of standard input: a class name, a tab, and the directory of the suite's sources. With no
 * directory it asks only what there is to cover. The reply, on standard output, has some of these lines:
 *
 * <pre>
 * tests PASSED FAILED
 * coverage BRANCHES_COVERED BRANCHES INSTRUCTIONS_COVERED INSTRUCTIONS
 * missed LINE BRANCHES_COVERED BRANCHES FILE
 * fault TEXT
 * </pre>
 *
 * It ends with "done", or with "spoiled" if this JVM should judge nothing more. All other output is standard error.
 */
public final class Judge {
    private final String classpath;
    private final String junit;
    private final long seed;
    private final PrintStream reply = new PrintStream(System.out, true, UTF_8);
    private final PrintStream log = System.err;

    private Judge(String classpath, String junit, long seed) {
        this.classpath = classpath;
        this.junit = junit;
        this.seed = seed;
    }

    /** Takes the classpath of the subjects, that of JUnit, and the seed of the tests' order. */
    public static void main(String[] args) throws IOException {
        new Judge(args[0], args[1], Long.parseLong(args[2])).serve();
        Runtime.getRuntime().halt(0);
    }

    private void serve() throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request; (request = requests.readLine()) != null; ) {
            String[] fields = request.split("\t", 2);
            System.setIn(InputStream.nullInputStream());
            System.setOut(log);
            System.setErr(log);
            boolean clean = false;
            try {
                clean = judge(fields[0], fields[1]);
            } catch (ClassNotFoundException e) {
                reply.println("fault class not found: " + e.getMessage());
            } catch (IOException | RuntimeException | Error e) {
                e.printStackTrace(log);
                reply.println("fault " + e.getClass().getSimpleName());
            }
            reply.println(clean ? "done" : "spoiled");
        }
    }

    /** Returns whether the JVM is fit for another suite. */
    private boolean judge(String className, String sources) throws IOException, ClassNotFoundException {
        boolean clean = true;
        RT.getAgent().reset();
        if (!sources.isEmpty()) {
            Path classes = Files.createTempDirectory(Path.of("").toAbsolutePath(), "classes");
            if (compile(Path.of(sources), classes)) {
                clean = runTests(classes);
            }
        }
        Coverage.print(className, entries(), RT.getAgent().getExecutionData(false), reply);
        return clean;
    }

    private boolean compile(Path sources, Path classes) throws IOException {
        List<String> files;
        try (Stream<Path> tree = Files.walk(sources)) {
            files = tree.map(Path::toString).filter(name -> name.endsWith(".java")).toList();
        }
        if (files.isEmpty()) {
            reply.println("fault no tests");
            return false;
        }
        List<String> args = new ArrayList<>(List.of("-encoding", "UTF-8", "-proc:none", "-implicit:none", "-nowarn"));
        args.addAll(List.of("-cp", junit + File.pathSeparator + classpath, "-d", classes.toString()));
        args.addAll(files);
        if (ToolProvider.getSystemJavaCompiler().run(null, log, log, args.toArray(String[]::new)) != 0) {
            reply.println("fault does not compile");
            return false;
        }
        return true;
    }

    private boolean runTests(Path classes) throws IOException, ClassNotFoundException {
        List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path entry : entries()) {
            urls.add(entry.toUri().toURL());
        }
        Globals before = Globals.now();
        RandomOrder.Counts counts;
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new))) {
            Thread.currentThread().setContextClassLoader(loader);
            counts = RandomOrder.run(classes, seed, new PrintWriter(log));
        } finally {
            Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
        }
        reply.println("tests " + counts.passed() + " " + counts.failed());
        if (counts.failed() > 0) {
            reply.println("fault tests fail");
        } else if (counts.passed() == 0) {
            reply.println("fault no tests");
        }
        return !Thread.interrupted() && before.equals(Globals.now());
    }

    private List<Path> entries() {
        return Stream.of(classpath.split(File.pathSeparator)).map(Path::of).toList();
    }

    /** What a suite can change that a new class loader does not undo. */
    private record Globals(TimeZone zone, Locale locale, Properties properties, Set<Thread> threads) {
        static Globals now() {
            return new Globals(TimeZone.getDefault(), Locale.getDefault(), (Properties) System.getProperties().clone(),
                    new HashSet<>(Thread.getAllStackTraces().keySet()));
        }
    }
}
