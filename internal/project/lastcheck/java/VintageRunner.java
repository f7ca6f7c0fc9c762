package clew.check;

import static clew.check.Reflect.call;

import java.util.List;

/**
 * Runs tests with the project's JUnit 4. It goes through the adapter for JUnit 3, whose listener is an interface and so
 * can be implemented by reflection.
 */
final class VintageRunner implements Runner {
    private final ClassLoader junit;
    private boolean running;
    private Throwable failure;

    VintageRunner(ClassLoader junit) {
        this.junit = junit;
    }

    @Override
    public void run(Class<?> testClass, List<String> only, Results results) throws ReflectiveOperationException {
        Object outcome = junit.loadClass("junit.framework.TestResult").getConstructor().newInstance();
        call(outcome, "addListener", Reflect.listen(junit.loadClass("junit.framework.TestListener"), (event, args) -> onEvent(event, args, results)));
        if (only.isEmpty()) {
            call(adapt(testClass), "run", outcome);
        }
        for (String id : only) {
            String[] parts = id.split("#");
            Class<?> owner = testClass.getClassLoader().loadClass(testClass.getName().replaceFirst("[^.]*$", "") + parts[0]);
            Object test = call(junit.loadClass("org.junit.runner.Description"), "createTestDescription", owner, parts[1]);
            Object adapter = adapt(owner);
            call(adapter, "filter", call(junit.loadClass("org.junit.runner.manipulation.Filter"), "matchMethodDescription", test));
            call(adapter, "run", outcome);
        }
    }

    private Object adapt(Class<?> testClass) throws ReflectiveOperationException {
        return junit.loadClass("junit.framework.JUnit4TestAdapter").getConstructor(Class.class).newInstance(testClass);
    }

    private void onEvent(String event, Object[] args, Results results) throws ReflectiveOperationException {
        switch (event) {
            case "startTest" -> {
                running = true;
                failure = null;
                results.start(idOf(args[0]));
            }
            case "endTest" -> {
                running = false;
                results.finish(idOf(args[0]), failure);
            }
            default -> {
                if (!running) {
                    results.finish(null, (Throwable) args[1]);
                } else if (failure == null) {
                    failure = (Throwable) args[1];
                }
            }
        }
    }

    private static String idOf(Object test) throws ReflectiveOperationException {
        Object description = call(test, "getDescription");
        return Results.idOf((String) call(description, "getClassName"), (String) call(description, "getMethodName"));
    }
}
