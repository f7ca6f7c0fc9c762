package clew.worker;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Decides how each of the JVM's objects goes to the interpreter: as a copy, by a constant's name, or as a handle. */
final class Travel {
    // The kinds and traits of package foreign.
    static final int COPY = 0;
    static final int TEXT = 1;
    static final int BOX = 2;
    static final int MIRROR = 3;
    static final int CONSTANT = 4;
    static final int THREAD = 5;
    static final int HANDLE = 6;

    static final int INTERNED = 1;
    static final int STATELESS = 2;
    static final int UNNAMED = 4;
    static final int REHASH = 8;
    static final int VAGUE = 16;

    /** The JDK's packages of plain data. Elsewhere an object may own a resource, or be known to a registry. */
    private static final Set<String> DATA_PACKAGES = Set.of(
            "java.lang", "java.math", "java.nio", "java.nio.charset", "java.text", "java.time", "java.time.chrono",
            "java.time.format", "java.time.temporal", "java.time.zone", "java.util", "java.util.concurrent.atomic",
            "java.util.concurrent.locks", "java.util.regex", "jdk.internal.math", "sun.nio.cs", "sun.util.calendar",
            "sun.util.locale");

    /** Beginnings of the names of more such classes. */
    private static final List<String> DATA_CLASSES = List.of(
            "java.io.ByteArray", "java.io.CharArray", "java.io.String", "java.io.InputStream", "java.io.OutputStream",
            "java.io.Reader", "java.io.Writer", "java.net.URI", "java.util.concurrent.Concurrent",
            "java.util.concurrent.CopyOnWrite", "jdk.internal.misc.InternalLock", "java.security.MessageDigest",
            "sun.security.provider.DigestBase", "sun.security.provider.MD", "sun.security.provider.SHA");

    /** Beginnings of the names of the exceptions in those packages. */
    private static final List<String> RESIDENTS = List.of(
            "java.lang.Class", "java.lang.Module", "java.lang.NamedPackage", "java.lang.Process", "java.lang.Runtime",
            "java.lang.SecurityManager", "java.lang.StackFrame", "java.lang.StackWalker", "java.lang.Thread",
            "java.nio.Mapped", "java.nio.Direct", "java.text.Collat", "java.text.BreakIterator", "java.util.Currency",
            "java.util.ResourceBundle", "java.util.Scanner", "java.util.ServiceLoader", "java.util.Timer",
            "java.util.WeakHashMap", "sun.nio.cs.Stream", "java.util.concurrent.atomic.AtomicIntegerFieldUpdater",
            "java.util.concurrent.atomic.AtomicLongFieldUpdater", "java.util.concurrent.atomic.AtomicReferenceFieldUpdater");

    /** Classes and interfaces whose instances no call changes, so that calls on them need not be repeated. */
    private static final Set<String> STATELESS_TYPES = Set.of(
            "java.io.File", "java.lang.ClassLoader", "java.lang.Module", "java.lang.Package", "java.lang.Runtime",
            "java.lang.annotation.Annotation", "java.lang.reflect.AnnotatedElement", "java.lang.reflect.Type",
            "java.net.URL", "java.nio.file.FileSystem", "java.nio.file.Path", "java.security.Provider",
            "java.util.Currency", "java.util.ResourceBundle", "java.util.logging.Level", "sun.misc.Unsafe");

    private final Map<Class<?>, Boolean> copied = new HashMap<>();
    private final Map<Class<?>, Boolean> stateless = new HashMap<>();
    private final Set<Class<?>> surveyed = new HashSet<>();
    private final Map<Object, Field> constants = new IdentityHashMap<>();

    static boolean inJDK(Class<?> type) {
        return type.getModule().isNamed();
    }

    static boolean hasFile(Class<?> type) {
        return !type.isHidden() && !(Proxy.class.isAssignableFrom(type) && type != Proxy.class);
    }

    boolean isCopied(Class<?> type) {
        Boolean known = copied.get(type);
        if (known == null) {
            known = type.isArray() || Throwable.class.isAssignableFrom(type) || hasFile(type) && isData(type);
            copied.put(type, known);
        }
        return known;
    }

    private boolean isData(Class<?> type) {
        if (type == Object.class) {
            return true;
        }
        String name = type.getName();
        if (!inJDK(type) || startsWithAny(name, DATA_CLASSES)
                || DATA_PACKAGES.contains(type.getPackageName()) && !startsWithAny(name, RESIDENTS)) {
            return isCopied(type.getSuperclass());
        }
        // A few numbers, as in a checksum or a rectangle, are data anywhere. A long may be an address.
        List<Field> fields = Cells.of(type).fields;
        for (Field field : fields) {
            if (!field.getType().isPrimitive() || field.getType() == long.class) {
                return false;
            }
        }
        return !fields.isEmpty();
    }

    private static boolean startsWithAny(String name, List<String> beginnings) {
        for (String beginning : beginnings) {
            if (name.startsWith(beginning)) {
                return true;
            }
        }
        return false;
    }

    boolean isStateless(Class<?> type) {
        Boolean known = stateless.get(type);
        if (known == null) {
            known = STATELESS_TYPES.contains(type.getName())
                    || type.getSuperclass() != null && isStateless(type.getSuperclass());
            for (Class<?> parent : type.getInterfaces()) {
                known |= isStateless(parent);
            }
            stateless.put(type, known);
        }
        return known;
    }

    /** Reports whether an object is a hash table with a key whose hash code may come from its identity. */
    static boolean needsRehash(Object object) {
        if (object instanceof IdentityHashMap) {
            return true;
        }
        if (object instanceof HashMap || object instanceof Hashtable || object instanceof ConcurrentHashMap) {
            for (Object key : ((Map<?, ?>) object).keySet()) {
                if (key != null && !(key instanceof String) && !Cells.isBox(key)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Notes the constants of a class and of its relatives, where the objects that its instances share are kept. */
    void survey(Class<?> type) {
        if (type == null || type.isArray() || !hasFile(type) || surveyed.contains(type)
                || Cells.UNSAFE.shouldBeInitialized(type)) {
            return;
        }
        surveyed.add(type);
        try {
            boolean visible = !inJDK(type) || type.getModule().isExported(type.getPackageName());
            for (Field field : type.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers) && Modifier.isFinal(modifiers) && !field.getType().isPrimitive()) {
                    Object value = Cells.constant(field);
                    if (value != null && (visible || isCopied(value.getClass()))) {
                        constants.putIfAbsent(value, field);
                    }
                }
            }
            survey(type.getSuperclass());
            survey(type.getNestHost());
        } catch (LinkageError missingDependency) {
            // Its constants travel as other objects do.
        }
    }

    /** Returns the static final field that holds an object, or null. */
    Field constant(Object object) {
        survey(object.getClass());
        return constants.get(object);
    }
}
