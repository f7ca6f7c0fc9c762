package clew.worker;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Set;
import jdk.internal.event.ClewMachine;

/** One execution of a request of package foreign. */
final class ForeignCall {
    static final int RETURNED = 0;
    static final int THREW = 1;
    static final int REFUSED = 2;
    static final int STOPPED = 3;

    private static final int INVOKE_EXACTLY = 1;
    private static final int READ_STATIC = 2;
    private static final int INITIALIZE = 3;

    /** Classes and methods whose answers tell of this machine, this moment or this stack, even if two in a row agree. */
    private static final Set<String> VARYING = Set.of(
            "java/lang/Runtime", "java/lang/ProcessHandle", "java/lang/StackWalker", "java/lang/Thread.getStackTrace",
            "java/lang/ThreadGroup", "java/lang/Thread.getAllStackTraces", "java/lang/Thread.enumerate", "java/lang/Thread.activeCount",
            "java/lang/Throwable.getStackTrace", "java/lang/Throwable.printStackTrace", "java/lang/System.getProperties",
            "java/lang/System.console", "java/lang/management/ManagementFactory", "java/net/NetworkInterface",
            "java/net/URLClassLoader.getURLs", "java/lang/ClassLoader.getParent", "java/lang/ClassLoader.getName", "java/security/CodeSource",
            "java/lang/Thread.getName", "java/lang/Thread.getPriority", "java/lang/Thread.isDaemon", "java/lang/Thread.toString",
            "java/lang/Thread.getThreadGroup", "java/lang/Thread.getUncaughtExceptionHandler", "java/nio/file/FileStore",
            "java/util/concurrent/ForkJoinPool.getCommonPoolParallelism", "java/util/concurrent/ForkJoinPool.getParallelism",
            "java/io/File.lastModified", "java/io/File.list", "java/io/File.listFiles", "java/io/File.listRoots",
            "java/io/File.separator", "java/io/File.separatorChar", "java/io/File.pathSeparator", "java/io/File.pathSeparatorChar",
            "java/nio/file/FileSystem.getSeparator", "java/nio/file/Files.getLastModifiedTime",
            "java/nio/file/Files.list", "java/nio/file/Files.walk", "java/nio/file/Files.newDirectoryStream");

    /** The replays change this property, and so show exactly what depends on it. */
    private static final String STEADY_PROPERTY = "line.separator";

    /** The first words of properties that another JVM may set, even if this one does not. */
    private static final Set<String> PLATFORM_PROPERTIES =
            Set.of("awt", "file", "java", "jdk", "native", "os", "stderr", "stdin", "stdout", "sun", "user");

    final String initializer;
    int ending;
    boolean varies;
    Export export;

    private final Cursor in;
    private final int action;
    private final String owner;
    private final String name;
    private final String descriptor;
    private final String caller;
    private final long[] cells;
    private Import request;
    private Field field;

    ForeignCall(byte[] request) {
        in = new Cursor(request);
        action = in.count();
        owner = in.name();
        name = in.name();
        descriptor = in.name();
        caller = in.name();
        initializer = in.name();
        in.number(); // The repeat count and the setting only tell requests apart.
        in.number();
        cells = in.cells();
    }

    void run(Linker linker, Invoker invoker, Travel travel, Import.Earlier earlier) throws Throwable {
        request = new Import(in, linker, travel, earlier);
        Class<?> type = linker.type(owner.startsWith("[") ? owner : "L" + owner + ";");
        boolean primitive = descriptor.length() - descriptor.lastIndexOf(')') == 2 && !name.equals("<init>");
        Object result = null;
        try {
            if (action == INITIALIZE || action == READ_STATIC) {
                Cells.UNSAFE.ensureClassInitialized(type);
                field = action == INITIALIZE ? null : Cells.force(type.getDeclaredField(name), true);
                result = field == null ? null : field.get(null);
                varies = field != null && (VARYING.contains(owner + "." + name) || ClewMachine.hasVaryingStatics(owner) && isPlain(field.getType()));
            } else {
                result = invoke(linker, invoker, travel, type);
            }
        } catch (InvocationTargetException e) {
            if (Outcomes.isFailure(e.getCause()) && !(e.getCause() instanceof UnsatisfiedLinkError)
                    || e.getCause() instanceof VirtualMachineError) {
                throw e.getCause();
            }
            ending = THREW;
            result = e.getCause();
            primitive = false;
        }
        varies |= ClewMachine.varies();
        travel.survey(type);
        try {
            export = new Export(request, travel, field, false);
            export.write(result, primitive);
        } catch (Export.Overflow e) {
            export = new Export(request, travel, field, true);
            export.write(result, primitive);
        }
    }

    /** Reports whether a type is for data, and not for a collaborator such as a logger. */
    private static boolean isPlain(Class<?> type) {
        return type.isPrimitive() || type.isArray() || type.isEnum() || type.getModule() == Object.class.getModule();
    }

    /** Reports whether the call was given, or made, an object that stays on this JVM. */
    boolean touchesHandles() {
        return request.hasHandles || export.pinned.size() > request.objects.length;
    }

    private Object invoke(Linker linker, Invoker invoker, Travel travel, Class<?> type) throws Throwable {
        Class<?> from = caller.isEmpty() ? null : linker.type("L" + caller + ";");
        Invoker.Target target = invoker.link(type, name, descriptor, from, action == INVOKE_EXACTLY);
        Object[] args = new Object[cells.length];
        for (int i = 0; i < args.length; i++) {
            Class<?> parameter = target.parameters[i];
            args[i] = parameter.isPrimitive() ? Cells.box(parameter.descriptorString().charAt(0), cells[i]) : request.at(cells[i]);
        }
        varies = VARYING.contains(owner) || VARYING.contains(owner + "." + name) || dependsOnSurroundings(args);
        Object result = target.call(args);
        varies |= name.equals("hashCode") && args.length == 1 && Integer.valueOf(System.identityHashCode(args[0])).equals(result);
        varies |= args.length > 0 && (args[0] instanceof File || args[0] instanceof Path)
                && result instanceof String text && text.contains(File.separator);
        if (args.length > 0 && args[0] instanceof Member member) {
            travel.survey(member.getDeclaringClass());
        }
        return name.equals("getResourceAsStream") || name.equals("getSystemResourceAsStream") ? inMemory(result) : result;
    }

    private boolean dependsOnSurroundings(Object[] args) {
        Object first = args.length == 0 ? null : args[0];
        if (owner.equals("java/lang/System") && name.equals("getProperty")) {
            return first instanceof String key && !key.equals(STEADY_PROPERTY)
                    && (System.getProperties().containsKey(key) || PLATFORM_PROPERTIES.contains(key.split("[.]", 2)[0]));
        }
        if (first instanceof Field read && args.length > 1 && !name.equals("setAccessible") && !name.equals("equals")) {
            // The subject's variables here are not those in the interpreter.
            int modifiers = read.getModifiers();
            return Modifier.isStatic(modifiers) && !Modifier.isFinal(modifiers);
        }
        return first instanceof SecureRandom || first instanceof ClassLoader && owner.equals("java/lang/Object");
    }

    /** Code reads a resource a byte at a time, which is far cheaper from a copy than through a handle. */
    private static Object inMemory(Object resource) throws InvocationTargetException {
        if (!(resource instanceof InputStream stream)) {
            return resource;
        }
        try (stream) {
            return new ByteArrayInputStream(stream.readAllBytes());
        } catch (IOException e) {
            throw new InvocationTargetException(e);
        }
    }
}
