package clew.check;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments of the parameterized tests of a class, which Clew has read from its source. */
final class Rows {
    private final Map<String, List<List<String>>> byTest = new HashMap<>();

    /** Adds a row: the id of its test, and then its cells. */
    void add(List<String> row) {
        byTest.computeIfAbsent(row.get(0), id -> new ArrayList<>()).add(row.subList(1, row.size()));
    }

    /** Returns the cells for each run of a test. One without parameters runs once, and one whose rows are not known does not run. */
    List<List<String>> of(String id, Method test) {
        return test.getParameterCount() == 0 ? List.of(List.of()) : byTest.getOrDefault(id, List.of());
    }

    /** Converts cells as JUnit does, for primitives, their boxes, strings and enums. */
    static Object[] convert(List<String> cells, Method test) throws ReflectiveOperationException {
        Object[] args = new Object[cells.size()];
        for (int i = 0; i < args.length; i++) {
            Class<?> type = MethodType.methodType(test.getParameterTypes()[i]).wrap().returnType();
            String cell = cells.get(i);
            args[i] = type == Character.class ? (Object) cell.charAt(0) : Reflect.call(type, "valueOf", cell);
        }
        return args;
    }
}
