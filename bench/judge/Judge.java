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
 * compiled DIRECTORY
 * tests PASSED FAILED
 * coverage BRANCHES_COVERED BRANCHES INSTRUCTIONS_COVERED INSTRUCTIONS
 * missed LINE BRANCHES_COVERED BRANCHES FILE
 * fault TEXT
 * </pre>
 *
 * It ends with "done", or with "spoiled" if this JVM should judge nothing more. All other output is standard error.
 */
public final class Judge {
    private static final List<String> LOCALES =
            List.of("tr-TR", "ar-EG", "de-DE", "th-TH-u-nu-thai", "ja-JP-u-ca-japanese", "fr-FR", "hi-IN", "lt-LT", "sv-SE");
    private static final List<String> ZONES = List.of("Asia/Kathmandu", "America/Los_Angeles", "Pacific/Kiritimati",
            "Europe/Berlin", "Pacific/Pago_Pago", "Australia/Lord_Howe", "America/Sao_Paulo");

    private final String classpath;
    private final String junit;
    private final long seed;
    private final int runs;
    private final PrintStream reply = new PrintStream(System.out, true, UTF_8);
    private final PrintStream log = System.err;

    private Judge(String classpath, String junit, long seed, int runs) {
        this.classpath = classpath;
        this.junit = junit;
        this.seed = seed;
        this.runs = runs;
    }

    /** Takes the classpath of the subjects, that of JUnit, the seed of the tests' order, and how often to run them. */
    public static void main(String[] args) throws IOException {
        new Judge(args[0], args[1], Long.parseLong(args[2]), Integer.parseInt(args[3])).serve();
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
        RT.getAgent().reset();
        Globals before = Globals.now();
        Path classes = Files.createTempDirectory(Path.of("").toAbsolutePath(), "classes");
        boolean passes = !sources.isEmpty() && compile(Path.of(sources), classes, className) && runTests(classes);
        Coverage.print(className, entries(), RT.getAgent().getExecutionData(false), reply);
        boolean clean = !Thread.interrupted() && before.equals(Globals.now());
        if (passes && runs > 1) {
            repeat(classes, showsAssertions(Path.of(sources)));
        }
        return clean && !(passes && runs > 1 && !before.threads().containsAll(Globals.now().threads()));
    }

    private void repeat(Path classes, boolean needsAssertions) throws IOException, ClassNotFoundException {
        Locale usualLocale = Locale.getDefault();
        TimeZone usualZone = TimeZone.getDefault();
        try {
            for (int run = 1; run < runs; run++) {
                String locale = LOCALES.get((run - 1) % LOCALES.size());
                String zone = ZONES.get((run - 1) % ZONES.size());
                boolean assertions = needsAssertions || run % 2 == 0;
                Locale.setDefault(Locale.forLanguageTag(locale));
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                if (run(classes, seed + run, assertions).failed() > 0) {
                    log.println("with seed " + (seed + run) + ", locale " + locale + ", zone " + zone + (assertions ? "" : ", no -ea"));
                    reply.println("fault tests fail in another run");
                    return;
                }
            }
        } finally {
            Locale.setDefault(usualLocale);
            TimeZone.setDefault(usualZone);
        }
    }

    private static boolean showsAssertions(Path sources) throws IOException {
        for (String file : javaFiles(sources)) {
            if (Files.readString(Path.of(file)).contains("AssertionError.class")) {
                return true;
            }
        }
        return false;
    }

    private static List<String> javaFiles(Path sources) throws IOException {
        try (Stream<Path> tree = Files.walk(sources)) {
            return tree.map(Path::toString).filter(name -> name.endsWith(".java")).toList();
        }
    }

    /** Returns the Java version that a class was compiled for, or 8 if that is older. */
    private int release(String className) throws IOException {
        try (URLClassLoader loader = loader(List.of());
                InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
            int majorOfRelease0 = 44;
            return Math.max(8, in.readNBytes(8)[7] - majorOfRelease0);
        }
    }

    private boolean compile(Path sources, Path classes, String className) throws IOException {
        List<String> files = javaFiles(sources);
        if (files.isEmpty()) {
            reply.println("fault no tests");
            return false;
        }
        List<String> args = new ArrayList<>(List.of("-encoding", "UTF-8", "-proc:none", "-implicit:none", "-nowarn"));
        args.addAll(List.of("-cp", junit + File.pathSeparator + classpath, "-d", classes.toString()));
        if (runs > 1) {
            args.addAll(List.of("--release", Integer.toString(release(className))));
        }
        args.addAll(files);
        if (ToolProvider.getSystemJavaCompiler().run(null, log, log, args.toArray(String[]::new)) != 0) {
            reply.println("fault does not compile");
            return false;
        }
        reply.println("compiled " + classes);
        return true;
    }

    private URLClassLoader loader(List<Path> first) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : Stream.concat(first.stream(), entries().stream()).toList()) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new));
    }

    private RandomOrder.Counts run(Path classes, long order, boolean assertions) throws IOException, ClassNotFoundException {
        try (URLClassLoader loader = loader(List.of(classes))) {
            loader.setDefaultAssertionStatus(assertions);
            Thread.currentThread().setContextClassLoader(loader);
            return RandomOrder.run(classes, order, new PrintWriter(log));
        } finally {
            Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
        }
    }

    /** Returns whether there are tests, and all pass. */
    private boolean runTests(Path classes) throws IOException, ClassNotFoundException {
        RandomOrder.Counts counts = run(classes, seed, true);
        reply.println("tests " + counts.passed() + " " + counts.failed());
        if (counts.failed() > 0) {
            reply.println("fault tests fail");
        } else if (counts.passed() == 0) {
            reply.println("fault no tests");
        }
        return counts.failed() == 0 && counts.passed() > 0;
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
