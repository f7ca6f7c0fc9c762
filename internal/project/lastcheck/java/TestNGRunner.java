package clew.check;

import static clew.check.Reflect.call;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs tests with the project's TestNG. That is in the loader of the tests, since it logs through the same SLF4J as the
 * subject. It reports a result before the test's tear-down has run, so a test counts as ended only when the next one begins.
 */
final class TestNGRunner implements Runner, InvocationHandler {
    /** The status of an ITestResult that has failed. */
    private static final int FAILURE = 2;

    private List<String> only;
    private Results results;

    /** The id of the test that has started and is not yet reported, or null. */
    private String running;

    /** The ITestResults since the last report: those of a test, its set-up and its tear-down. */
    private final List<Object> outcomes = new ArrayList<>();

    @Override
    public void run(Class<?> testClass, List<String> only, Results results) throws ReflectiveOperationException {
        this.only = only;
        this.results = results;
        ClassLoader loader = testClass.getClassLoader();
        // The default listeners, and those that the classpath offers as services, would write their reports.
        Object testNG = loader.loadClass("org.testng.TestNG").getConstructor(boolean.class).newInstance(false);
        call(testNG, "setServiceLoaderClassLoader", new URLClassLoader(new URL[0], null));
        call(testNG, "setVerbose", 0);
        call(testNG, "setTestClasses", (Object) new Class<?>[] {testClass});
        call(testNG, "addListener", listener(loader, "IInvokedMethodListener"));
        call(testNG, "setMethodInterceptor", listener(loader, "IMethodInterceptor"));
        call(testNG, "run");
        report();
    }

    private Object listener(ClassLoader loader, String name) throws ClassNotFoundException {
        return Proxy.newProxyInstance(loader, new Class<?>[] {loader.loadClass("org.testng." + name)}, this);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals") ? (Object) (proxy == args[0]) : method.invoke(this, args);
        }
        if (method.getName().equals("intercept")) {
            return select((List<?>) args[0]);
        }
        if (method.getName().equals("beforeInvocation") && args.length == 2) {
            begin(call(args[0], "getTestMethod"), args[1]);
        }
        return method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, args) : null;
    }

    private List<Object> select(List<?> instances) throws ReflectiveOperationException {
        List<Object> selected = new ArrayList<>();
        for (Object instance : instances) {
            if (only.isEmpty() || only.contains(idOf(call(instance, "getMethod")))) {
                selected.add(instance);
            }
        }
        return selected;
    }

    private void begin(Object method, Object outcome) throws ReflectiveOperationException {
        if (running != null && !(Boolean) call(method, "isAfterMethodConfiguration")) {
            report();
        }
        outcomes.add(outcome);
        if ((Boolean) call(method, "isTest")) {
            running = idOf(method);
            results.start(running);
        }
    }

    /** Reports the test that is running. If a set-up has failed before any started, that counts for the whole class. */
    private void report() throws ReflectiveOperationException {
        Throwable failure = null;
        for (Object outcome : outcomes) {
            if (failure == null && (Integer) call(outcome, "getStatus") == FAILURE) {
                failure = (Throwable) call(outcome, "getThrowable");
            }
        }
        if (running != null || failure != null) {
            results.finish(running, failure);
        }
        running = null;
        outcomes.clear();
    }

    private static String idOf(Object method) throws ReflectiveOperationException {
        return Results.idOf(((Class<?>) call(method, "getRealClass")).getName(), (String) call(method, "getMethodName"));
    }
}
