package clew.check;

import static clew.check.Reflect.call;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs tests with the project's JUnit Platform launcher and Jupiter engine. */
final class PlatformRunner implements Runner {
    /** The launcher has had this class since version 1.3. */
    static final String CONFIG = "org.junit.platform.launcher.core.LauncherConfig";

    private final ClassLoader junit;
    private final Object launcher;

    PlatformRunner(ClassLoader junit) throws ReflectiveOperationException {
        this.junit = junit;
        Object config = call(junit.loadClass(CONFIG), "builder");
        // Other engines and listeners on the classpath would take time, and write their reports.
        call(config, "enableTestEngineAutoRegistration", false);
        call(config, "enableTestExecutionListenerAutoRegistration", false);
        Object engine = junit.loadClass("org.junit.jupiter.engine.JupiterTestEngine").getConstructor().newInstance();
        call(config, "addTestEngines", Reflect.arrayOf(platform("engine.TestEngine"), engine));
        launcher = call(platform("launcher.core.LauncherFactory"), "create", call(config, "build"));
    }

    private Class<?> platform(String name) throws ClassNotFoundException {
        return junit.loadClass("org.junit.platform." + name);
    }

    @Override
    public void run(Class<?> testClass, List<String> only, Results results) throws ReflectiveOperationException {
        Class<?> discovery = platform("engine.discovery.DiscoverySelectors");
        List<Object> selectors = new ArrayList<>();
        for (String id : only) {
            String[] parts = id.split("#");
            Class<?> owner = testClass.getClassLoader().loadClass(testClass.getName().replaceFirst("[^.]*$", "") + parts[0]);
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(parts[1])) {
                    selectors.add(call(discovery, "selectMethod", owner, method));
                }
            }
        }
        if (only.isEmpty()) {
            selectors.add(call(discovery, "selectClass", testClass));
        }
        Object request = call(platform("launcher.core.LauncherDiscoveryRequestBuilder"), "request");
        call(request, "selectors", selectors);
        // The guard can blame the right test only if one runs at a time.
        call(request, "configurationParameter", "junit.jupiter.execution.parallel.enabled", "false");
        Class<?> listener = platform("launcher.TestExecutionListener");
        call(launcher, "execute", call(request, "build"), Reflect.arrayOf(listener, Reflect.listen(listener, (event, args) -> {
            // A parameterized method is a container, and each of its rows is a test with the method's id.
            if (event.equals("executionStarted") && isTest(args[0])) {
                results.start(idOf(args[0]));
            } else if (event.equals("executionFinished")) {
                String id = idOf(args[0]);
                boolean failed = call(args[1], "getStatus").toString().equals("FAILED");
                if (failed || isTest(args[0])) {
                    results.finish(id, failed ? (Throwable) ((Optional<?>) call(args[1], "getThrowable")).orElseThrow() : null);
                }
            }
        })));
    }

    private static boolean isTest(Object identifier) throws ReflectiveOperationException {
        return (Boolean) call(identifier, "isTest") && idOf(identifier) != null;
    }

    /** Returns null for what is no method, such as a class. */
    private static String idOf(Object identifier) throws ReflectiveOperationException {
        Object source = ((Optional<?>) call(identifier, "getSource")).orElse(null);
        if (source == null || !source.getClass().getName().endsWith(".MethodSource")) {
            return null;
        }
        return Results.idOf((String) call(source, "getClassName"), (String) call(source, "getMethodName"));
    }
}
