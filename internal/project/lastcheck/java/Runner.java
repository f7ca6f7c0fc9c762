package clew.check;

import java.util.List;

/** A way to run a test class. */
interface Runner {
    /** Runs the tests with the given ids, or all if there are none. {@link Results#idOf} says what an id is. */
    void run(Class<?> testClass, List<String> only, Results results) throws ReflectiveOperationException;
}
