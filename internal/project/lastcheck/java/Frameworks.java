package clew.check;

import clew.worker.JdkLoader;
import clew.worker.Service;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/** Loads the project's JUnit and Mockito once for all test classes, since they take long to start. */
final class Frameworks extends URLClassLoader {
    private static final List<String> PACKAGES = List.of(
            "org.junit.", "junit.", "org.opentest4j.", "org.apiguardian.", "org.hamcrest.", "org.assertj.core.",
            "org.mockito.", "net.bytebuddy.", "org.objenesis.");

    private Runner platform;

    /** The loader of the tests for which Mockito was started, or null. */
    private TestLoader mockitosPlugins;

    Frameworks(URL[] classpath) {
        super(classpath, new JdkLoader());
    }

    static boolean holds(String className) {
        return !libraryOf(className).isEmpty();
    }

    /** Returns the prefix of the shared packages that a class is in, or "". */
    static String libraryOf(String className) {
        for (String prefix : PACKAGES) {
            if (className.startsWith(prefix)) {
                return prefix;
            }
        }
        return "";
    }

    /** Refuses the subject's classes: a mock sees both loaders, and a second copy of a class would clash with the first. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!holds(name)) {
            throw new ClassNotFoundException(name);
        }
        return super.findClass(name);
    }

    /** Closes a loader whose tests have run, unless Mockito's plugins, such as Spring's, come from it and may need more classes. */
    void release(TestLoader tests) throws IOException {
        if (tests != mockitosPlugins) {
            tests.close();
        }
    }

    private boolean has(String className) {
        return findResource(className.replace('.', '/') + ".class") != null;
    }

    /** Starts Mockito if it is needed, and returns a runner on the project's JUnit or TestNG, or else Clew's own. */
    Runner runnerFor(int junit, TestLoader tests, Rows rows) throws ReflectiveOperationException {
        if (mockitosPlugins == null && tests.usesMockito() && has("org.mockito.Mockito")) {
            // The first mock writes a temporary JAR, which the guard would take for a test's doing.
            try {
                Reflect.call(loadClass("org.mockito.Mockito"), "mock", Runnable.class);
            } catch (InvocationTargetException e) {
                Throwable cause = e;
                while (cause.getCause() != null) {
                    cause = cause.getCause();
                }
                throw new Service.Refusal("the project's Mockito does not start on Java " + Runtime.version().feature() + ": " + cause
                        + "\nset JAVA_HOME to the JDK that your own tests run on, or upgrade Mockito");
            }
            mockitosPlugins = tests;
        }
        if (junit == Protocol.NO_JUNIT) {
            return new TestNGRunner();
        }
        if (junit == 4) {
            return has("junit.framework.JUnit4TestAdapter") ? new VintageRunner(this) : new OwnRunner(rows);
        }
        if (platform == null && has(PlatformRunner.CONFIG) && has("org.junit.jupiter.engine.JupiterTestEngine")) {
            platform = new PlatformRunner(this);
        }
        return platform == null ? new OwnRunner(rows) : platform;
    }
}
