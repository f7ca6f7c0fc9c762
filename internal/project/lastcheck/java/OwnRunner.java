package clew.check;

import static clew.check.Reflect.call;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs tests where the classpath has no launcher. It knows the life cycle of a test, nested classes, rows of literals and
 * Mockito's extension, and leaves out the tests that need other arguments, and those that are disabled.
 */
final class OwnRunner implements Runner {
    /** Has, for each class, its methods by their annotations. Every test asks for them, and a class may have thousands. */
    private static final ClassValue<Map<List<String>, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<List<String>, List<Method>> computeValue(Class<?> type) {
            return new HashMap<>();
        }
    };

    private final Rows rows;

    OwnRunner(Rows rows) {
        this.rows = rows;
    }

    @Override
    public void run(Class<?> testClass, List<String> only, Results results) throws ReflectiveOperationException {
        if (annotated(testClass, "Disabled", "Ignore")) {
            return;
        }
        invokeAll(testClass, null, "BeforeAll", "BeforeClass");
        for (Method test : methods(testClass, "Test", "ParameterizedTest")) {
            String id = Results.idOf(testClass.getName(), test.getName());
            if ((only.isEmpty() || only.contains(id)) && !annotated(test, "Disabled", "Ignore")) {
                for (List<String> cells : rows.of(id, test)) {
                    results.start(id);
                    results.finish(id, failureOf(testClass, test, cells));
                }
            }
        }
        for (Class<?> nested : testClass.getDeclaredClasses()) {
            run(nested, only, results);
        }
        invokeAll(testClass, null, "AfterAll", "AfterClass");
    }

    private static Throwable failureOf(Class<?> testClass, Method test, List<String> cells) {
        List<Object> instances = new ArrayList<>();
        Object session = null;
        Throwable failure = null;
        try {
            instantiate(testClass, instances);
            for (Object instance : instances) {
                makeTempDirs(instance);
            }
            session = startMocking(instances);
            for (Object instance : instances) {
                invokeAll(instance.getClass(), instance, "BeforeEach", "Before");
            }
            test.invoke(instances.get(instances.size() - 1), Rows.convert(cells, test));
        } catch (ReflectiveOperationException | IOException | LinkageError e) {
            failure = Reflect.unwrap(e);
        }
        try {
            for (int i = instances.size() - 1; i >= 0; i--) {
                invokeAll(instances.get(i).getClass(), instances.get(i), "AfterEach", "After");
            }
            if (session != null) {
                call(session, "finishMocking");
            }
        } catch (ReflectiveOperationException e) {
            failure = failure == null ? Reflect.unwrap(e) : failure;
        }
        return failure;
    }

    /** Adds an instance of a class, after those that enclose it. */
    private static void instantiate(Class<?> type, List<Object> instances) throws ReflectiveOperationException {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        if (inner) {
            instantiate(type.getEnclosingClass(), instances);
        }
        Constructor<?> constructor = inner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instances.add(inner ? constructor.newInstance(instances.get(instances.size() - 1)) : constructor.newInstance());
    }

    /** Fills the fields that ask for a temporary directory. The guard deletes those after the test. */
    private static void makeTempDirs(Object instance) throws ReflectiveOperationException, IOException {
        for (Field field : instance.getClass().getDeclaredFields()) {
            if (annotated(field, "TempDir")) {
                Path directory = Files.createTempDirectory("junit");
                field.setAccessible(true);
                field.set(instance, field.getType() == Path.class ? directory : directory.toFile());
            } else if (annotated(field, "Rule") && field.getType().getSimpleName().equals("TemporaryFolder")) {
                field.setAccessible(true);
                call(field.get(instance), "create");
            }
        }
    }

    /** Starts the strict session that Mockito's extension or runner would, if the class asks for one. */
    private static Object startMocking(List<Object> instances) throws ReflectiveOperationException {
        Class<?> outermost = instances.get(0).getClass();
        if (!Arrays.toString(outermost.getAnnotations()).contains("org.mockito.")) {
            return null;
        }
        Object session = call(outermost.getClassLoader().loadClass("org.mockito.Mockito"), "mockitoSession");
        for (Object instance : instances) {
            call(session, "initMocks", instance);
        }
        return call(session, "startMocking");
    }

    private static void invokeAll(Class<?> type, Object instance, String... annotations) throws ReflectiveOperationException {
        for (Method method : methods(type, annotations)) {
            if (method.getParameterCount() == 0) {
                method.invoke(instance);
            }
        }
    }

    /** Returns the methods that have one of the annotations, those of superclasses first. */
    private static List<Method> methods(Class<?> type, String... annotations) {
        return METHODS.get(type).computeIfAbsent(List.of(annotations), key -> find(type, annotations));
    }

    private static List<Method> find(Class<?> type, String... annotations) {
        if (type == null || type == Object.class) {
            return new ArrayList<>();
        }
        List<Method> found = find(type.getSuperclass(), annotations);
        Method[] declared = type.getDeclaredMethods();
        // JUnit's order, which is not that of the source.
        Arrays.sort(declared, Comparator.comparingInt(method -> method.getName().hashCode()));
        for (Method method : declared) {
            if (annotated(method, annotations)) {
                method.setAccessible(true);
                found.add(method);
            }
        }
        return found;
    }

    private static boolean annotated(AnnotatedElement element, String... simpleNames) {
        for (Annotation annotation : element.getAnnotations()) {
            if (List.of(simpleNames).contains(annotation.annotationType().getSimpleName())) {
                return true;
            }
        }
        return false;
    }
}
