package clew.javatest;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Ordering;
import org.junit.runner.notification.Failure;

/** Runs the tests in a class directory in random order, which JUnit's own launcher cannot do for JUnit 4. */
public final class RandomOrder {
    /** A class whose set-up fails counts as one failure. */
    public record Counts(long passed, long failed) {}

    private RandomOrder() {}

    /** Takes the class directory, which must be on the classpath too, and the seed. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        PrintWriter log = new PrintWriter(System.out, true);
        Counts counts = run(Path.of(args[0]), Long.parseLong(args[1]), log);
        log.println();
        log.println("JUnit with seed " + args[1] + ": " + counts.passed() + " passed and " + counts.failed() + " failed");
        System.exit(0); // A test that timed out may have left its thread running.
    }

    /** Loads the tests with the thread's context class loader, and describes each failure in the log. */
    public static Counts run(Path classes, long seed, PrintWriter log) throws IOException, ClassNotFoundException {
        Counts five = runJUnit5(classes, seed, log);
        Counts four = runJUnit4(classes, new Random(seed), log);
        log.flush();
        return new Counts(five.passed() + four.passed(), five.failed() + four.failed());
    }

    private static Counts runJUnit5(Path classes, long seed, PrintWriter log) {
        LauncherDiscoveryRequest request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(classes)))
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameter("junit.jupiter.testmethod.order.default", "org.junit.jupiter.api.MethodOrderer$Random")
                .configurationParameter("junit.jupiter.testclass.order.default", "org.junit.jupiter.api.ClassOrderer$Random")
                .configurationParameter("junit.jupiter.execution.order.random.seed", Long.toString(seed))
                .build();
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request, listener);
        TestExecutionSummary summary = listener.getSummary();
        summary.printFailuresTo(log, 8);
        return new Counts(summary.getTestsSucceededCount(), summary.getTotalFailureCount());
    }

    private static Counts runJUnit4(Path classes, Random random, PrintWriter log) throws IOException, ClassNotFoundException {
        List<Class<?>> suites = junit4Classes(classes);
        Collections.shuffle(suites, random);
        long passed = 0;
        long failed = 0;
        for (Class<?> suite : suites) {
            Result result = new JUnitCore().run(Request.aClass(suite).orderWith(Ordering.shuffledBy(random)));
            passed += Math.max(0, result.getRunCount() - result.getFailureCount() - result.getAssumptionFailureCount());
            failed += result.getFailureCount();
            for (Failure failure : result.getFailures()) {
                log.println(failure.getTestHeader());
                failure.getTrimmedTrace().lines().limit(8).forEach(log::println);
            }
        }
        return new Counts(passed, failed);
    }

    private static List<Class<?>> junit4Classes(Path classes) throws IOException, ClassNotFoundException {
        List<Class<?>> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                String name = classes.relativize(file).toString().replace(File.separatorChar, '.').replaceFirst("\\.class$", "");
                Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
                if (!Modifier.isAbstract(type.getModifiers())
                        && Arrays.stream(type.getMethods()).anyMatch(method -> method.isAnnotationPresent(org.junit.Test.class))) {
                    found.add(type);
                }
            }
        }
        return found;
    }
}
