/**
 * Ends a test with an error whose message describes a value, as the JSON of amend's sighting. This text is appended to
 * the test's own, so it has no imports, and keeps to Java 8.
 */
final class ClewWitness {
    private static final String MARK = "clew saw ";
    private static final int MAX_ELEMENTS = 100;
    private static final int MAX_TEXT = 1000;
    private static final int MAX_DEPTH = 4;

    /** The name of each of the test's variables, and then its value. */
    private final Object[] variables;

    ClewWitness(Object... variables) {
        this.variables = variables.clone();
    }

    void value(boolean value) { primitive("Z", value); }
    void value(byte value) { primitive("B", value); }
    void value(char value) { primitive("C", value); }
    void value(short value) { primitive("S", value); }
    void value(int value) { primitive("I", value); }
    void value(long value) { primitive("J", value); }
    void value(float value) { primitive("F", value); }
    void value(double value) { primitive("D", value); }
    void value(Object value) { throw saw(describe(value, 0)); }
    void nothing() { throw saw(node("nothing", "", "")); }

    /** Returns the error for an exception, or the witness's own as it is. It lists the variables that are null. */
    Error threw(Throwable thrown) {
        if (thrown instanceof AssertionError && String.valueOf(thrown.getMessage()).startsWith(MARK)) {
            return (Error) thrown;
        }
        java.util.StringJoiner nulls = new java.util.StringJoiner(",", ",\"Nulls\":[", "]");
        for (int i = 0; i < variables.length; i += 2) {
            if (variables[i + 1] == null) {
                nulls.add("\"" + variables[i] + "\"");
            }
        }
        return saw(node("thrown", typeOf(thrown.getClass()), nulls + parts(2, java.util.Arrays.<Object>asList(thrown.getMessage(), thrown.getCause()), 0)));
    }

    private void primitive(String type, Object box) {
        throw saw(node("primitive", type, bits(box)));
    }

    private static Error saw(String json) {
        return new AssertionError(MARK + json);
    }

    private static String node(String kind, String type, String more) {
        return "{\"Kind\":\"" + kind + "\",\"Type\":\"" + type + "\"" + more + "}";
    }

    private static String typeOf(Class<?> type) {
        return java.lang.reflect.Array.newInstance(type, 0).getClass().getName().substring(1).replace('.', '/');
    }

    private static String text(String text) {
        return ",\"Text\":" + java.util.Arrays.toString(text.chars().toArray());
    }

    /** Returns "" unless the value is a box. */
    private static String bits(Object box) {
        long bits;
        if (box instanceof Boolean) {
            bits = (Boolean) box ? 1 : 0;
        } else if (box instanceof Character) {
            bits = (Character) box;
        } else if (box instanceof Float) {
            bits = Integer.toUnsignedLong(Float.floatToIntBits((Float) box));
        } else if (box instanceof Double) {
            bits = Double.doubleToLongBits((Double) box);
        } else if (box instanceof Byte || box instanceof Short || box instanceof Integer || box instanceof Long) {
            bits = ((Number) box).longValue();
        } else {
            return "";
        }
        return ",\"Bits\":" + Long.toUnsignedString(bits);
    }

    private String parts(int size, Iterable<?> elements, int depth) {
        java.util.StringJoiner parts = new java.util.StringJoiner(",", ",\"Size\":" + size + ",\"Parts\":[", "]");
        if (size <= MAX_ELEMENTS && depth < MAX_DEPTH) {
            elements.forEach(element -> parts.add(describe(element, depth + 1)));
        }
        return parts.toString();
    }

    private String describe(Object value, int depth) {
        if (value == null) {
            return node("null", "Ljava/lang/Object;", "");
        }
        String type = typeOf(value instanceof Enum<?> ? ((Enum<?>) value).getDeclaringClass() : value.getClass());
        if (!bits(value).isEmpty()) {
            return node("boxed", type, bits(value));
        } else if (value instanceof String && ((String) value).length() <= MAX_TEXT) {
            return node("string", type, text((String) value));
        } else if (value instanceof Enum<?>) {
            return node("enum", type, text(((Enum<?>) value).name()));
        }
        String variable = "";
        for (int i = 0; i < variables.length; i += 2) {
            if (variables[i + 1] == value) {
                variable = ",\"Variable\":\"" + variables[i] + "\"";
            }
        }
        java.util.List<Object> elements = new java.util.ArrayList<>();
        if (value.getClass().isArray()) {
            int length = java.lang.reflect.Array.getLength(value);
            for (int i = 0; i < Math.min(length, MAX_ELEMENTS); i++) {
                elements.add(java.lang.reflect.Array.get(value, i));
            }
            return node("array", type, variable + parts(length, elements, depth));
        } else if (value instanceof java.util.Collection<?>) {
            String kind = value instanceof java.util.List<?> ? "list" : value instanceof java.util.Set<?> ? "set" : "collection";
            return node(kind, type, variable + parts(((java.util.Collection<?>) value).size(), (Iterable<?>) value, depth));
        } else if (value instanceof java.util.Map<?, ?>) {
            ((java.util.Map<?, ?>) value).forEach((key, element) -> java.util.Collections.addAll(elements, key, element));
            return node("map", type, variable + parts(elements.size() / 2, elements, depth));
        } else if (value instanceof java.util.Optional<?>) {
            ((java.util.Optional<?>) value).ifPresent(elements::add);
            return node("optional", type, variable + parts(elements.size(), elements, depth));
        } else if (value instanceof Throwable) {
            elements.add(((Throwable) value).getMessage());
            return node("throwable", type, variable + parts(1, elements, depth));
        }
        String text = type.startsWith("Ljava/") ? value.toString() : "";
        return node("object", type, variable + (text.length() <= MAX_TEXT ? text(text) : ""));
    }
}
