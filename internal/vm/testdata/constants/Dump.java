import java.lang.reflect.*;
import java.util.*;

/** Prints the value of each static that the input names as "java/lang/Integer#TYPE". The arguments are fields to leave out. */
public class Dump {
    private static List<String> omitted;
    private static final Set<Object> PATH = Collections.newSetFromMap(new IdentityHashMap<>());

    public static void main(String[] args) throws Exception {
        omitted = List.of(args);
        for (String name : new String(System.in.readAllBytes()).split("\n")) {
            String[] parts = name.split("#");
            System.out.println(read(Class.forName(parts[0].replace('/', '.')).getDeclaredField(parts[1]), null));
        }
    }

    private static String read(Field field, Object owner) throws Exception {
        field.setAccessible(true);
        return dump(field.getType(), field.get(owner));
    }

    private static String dump(Class<?> type, Object value) throws Exception {
        if (type == boolean.class) return (Boolean) value ? "1" : "0";
        if (type == char.class) return "" + (int) (Character) value;
        if (type == float.class) return "" + Float.floatToRawIntBits((Float) value);
        if (type == double.class) return "" + Double.doubleToRawLongBits((Double) value);
        if (type.isPrimitive() || value == null) return "" + value;
        if (PATH.contains(value)) return "cycle";
        if (value instanceof String s) return Arrays.toString(s.chars().toArray()).replace(" ", "");
        if (value instanceof Class<?> c) return c.getName();
        if (value.getClass().isHidden()) return "lambda";
        PATH.add(value);
        try {
            return contents(value);
        } finally {
            PATH.remove(value);
        }
    }

    private static String contents(Object value) throws Exception {
        List<String> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) parts.add(dump(value.getClass().getComponentType(), Array.get(value, i)));
            return "[" + String.join(",", parts) + "]";
        }
        for (Class<?> c = value.getClass(); c != null; c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !omitted.contains(c.getName().replace('.', '/') + "#" + field.getName())) {
                    parts.add(field.getName() + "=" + read(field, value));
                }
            }
        }
        Collections.sort(parts);
        return value.getClass().getName() + "{" + String.join(",", parts) + "}";
    }
}
