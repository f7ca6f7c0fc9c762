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
final class TransferPolicy {
    /** The JDK's packages of plain data. Elsewhere an object may own a resource, or be known to a registry. */
    private static final Set<String> DATA_PACKAGES = Set.of(
            "java.lang", "java.math", "java.nio", "java.nio.charset", "java.text", "java.time", "java.time.chrono",
            "java.time.format", "java.time.temporal", "java.time.zone", "java.util", "java.util.concurrent.atomic",
            "java.util.concurrent.locks", "java.util.regex", "jdk.internal.math", "sun.nio.cs", "sun.util.calendar",
            "sun.util.locale");

    /** Prefixes of the names of further classes of plain data. */
    private static final List<String> DATA_CLASSES = List.of(
            "java.io.ByteArray", "java.io.CharArray", "java.io.String", "java.io.InputStream", "java.io.OutputStream",
            "java.io.Reader", "java.io.Writer", "java.net.URI", "java.util.concurrent.Concurrent",
            "java.util.concurrent.CopyOnWrite", "jdk.internal.misc.InternalLock", "java.security.MessageDigest",
            "sun.security.provider.DigestBase", "sun.security.provider.MD", "sun.security.provider.SHA");

    /** Prefixes of the names of the classes in the data packages that are not plain data. */
    private static final List<String> NOT_DATA_CLASSES = List.of(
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
    private final Set<Class<?>> indexed = new HashSet<>();
    private final Map<Object, Field> constants = new IdentityHashMap<>();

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
        if (!Linker.inJDK(type) || startsWithAny(name, DATA_CLASSES)
                || DATA_PACKAGES.contains(type.getPackageName()) && !startsWithAny(name, NOT_DATA_CLASSES)) {
            return isCopied(type.getSuperclass());
        }
        // A few numbers, as in a checksum or a rectangle, are data anywhere. A long may be an address.
        List<Field> fields = Layout.of(type).fields;
        for (Field field : fields) {
            if (!field.getType().isPrimitive() || field.getType() == long.class) {
                return false;
            }
        }
        return !fields.isEmpty();
    }

    private static boolean startsWithAny(String name, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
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
                if (key != null && !(key instanceof String) && !Boxes.isBox(key)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Indexes the static final fields of an initialized class, its superclasses and its nest host, which hold what its instances share. */
    void indexConstants(Class<?> type) {
        if (type == null || type.isArray() || !hasFile(type) || indexed.contains(type)
                || Layout.UNSAFE.shouldBeInitialized(type)) {
            return;
        }
        indexed.add(type);
        try {
            boolean visible = !Linker.inJDK(type) || type.getModule().isExported(type.getPackageName());
            for (Field field : type.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers) && Modifier.isFinal(modifiers) && !field.getType().isPrimitive()) {
                    Object value = Layout.staticValue(field);
                    if (value != null && (visible || isCopied(value.getClass()))) {
                        constants.putIfAbsent(value, field);
                    }
                }
            }
            indexConstants(type.getSuperclass());
            indexConstants(type.getNestHost());
        } catch (LinkageError missingDependency) {
            // Its constants are transferred as other objects do.
        }
    }

    /** Returns the static final field that holds an object, or null. */
    Field constant(Object object) {
        indexConstants(object.getClass());
        return constants.get(object);
    }
}
