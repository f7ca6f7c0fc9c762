package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Action;
import clew.worker.Protocol.Ending;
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
import jdk.internal.event.ClewEnvironment;

/** One execution of a request of package foreign. */
final class ForeignCall {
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

    /** This property need not count as varying: the replays change it, and so show exactly what depends on it. */
    private static final String REPLAYED_PROPERTY = "line.separator";

    /** The first words of properties that another JVM may set, even if this one does not. */
    private static final Set<String> PLATFORM_PROPERTIES =
            Set.of("awt", "file", "java", "jdk", "native", "os", "stderr", "stdin", "stdout", "sun", "user");

    final String initializer;
    int ending = Ending.RETURNED;
    boolean varies;
    ReplyGraph reply;

    private final Wire.Reader in;
    private final int action;
    private final String owner;
    private final String name;
    private final String descriptor;
    private final String caller;
    private final long[] cells;
    private RequestGraph request;
    private Field field;

    ForeignCall(byte[] request) {
        in = new Wire.Reader(request);
        action = in.getInt();
        owner = in.getText();
        name = in.getText();
        descriptor = in.getText();
        caller = in.getText();
        initializer = in.getText();
        in.getLong(); // The repeat count and the setting only tell requests apart.
        in.getLong();
        cells = in.getLongs();
    }

    void run(Linker linker, Invoker invoker, TransferPolicy policy, RequestGraph.EarlierCalls earlier) throws Throwable {
        request = new RequestGraph(in, linker, policy, earlier);
        Class<?> type = linker.type(owner.startsWith("[") ? owner : "L" + owner + ";");
        boolean primitive = descriptor.length() - descriptor.lastIndexOf(')') == 2 && !name.equals("<init>");
        Object result = null;
        try {
            if (action == Action.INITIALIZE || action == Action.READ_STATIC) {
                Layout.UNSAFE.ensureClassInitialized(type);
                field = action == Action.INITIALIZE ? null : Layout.setAccessible(type.getDeclaredField(name), true);
                result = field == null ? null : field.get(null);
                varies = field != null && (VARYING.contains(owner + "." + name)
                        || ClewEnvironment.hasVaryingStatics(owner) && isData(field.getType()));
            } else {
                result = invoke(linker, invoker, policy, type);
            }
        } catch (InvocationTargetException e) {
            if (Outcomes.isFailure(e.getCause()) && !(e.getCause() instanceof UnsatisfiedLinkError)
                    || e.getCause() instanceof VirtualMachineError) {
                throw e.getCause();
            }
            ending = Ending.THREW;
            result = e.getCause();
            primitive = false;
        }
        varies |= ClewEnvironment.varies();
        policy.indexConstants(type);
        try {
            reply = new ReplyGraph(request, policy, field, false);
            reply.write(result, primitive);
        } catch (ReplyGraph.Overflow e) {
            reply = new ReplyGraph(request, policy, field, true);
            reply.write(result, primitive);
        }
    }

    /** Reports whether a type is for data, and not for a collaborator such as a logger. */
    private static boolean isData(Class<?> type) {
        return type.isPrimitive() || type.isArray() || type.isEnum() || type.getModule() == Object.class.getModule();
    }

    /** Reports whether the call was given, or made, an object that stays on this JVM. */
    boolean touchesHandles() {
        return request.hasHandles || reply.referable.size() > request.objects.length;
    }

    private Object invoke(Linker linker, Invoker invoker, TransferPolicy policy, Class<?> type) throws Throwable {
        Class<?> from = caller.isEmpty() ? null : linker.type("L" + caller + ";");
        Invoker.Target target = invoker.link(type, name, descriptor, from, action == Action.INVOKE_EXACTLY);
        Object[] args = new Object[cells.length];
        for (int i = 0; i < args.length; i++) {
            Class<?> parameter = target.parameters[i];
            args[i] = parameter.isPrimitive() ? Boxes.box(parameter.descriptorString().charAt(0), cells[i]) : request.at(cells[i]);
        }
        varies = VARYING.contains(owner) || VARYING.contains(owner + "." + name) || dependsOnSurroundings(args);
        Object result = target.call(args);
        varies |= name.equals("hashCode") && args.length == 1 && Integer.valueOf(System.identityHashCode(args[0])).equals(result);
        varies |= args.length > 0 && (args[0] instanceof File || args[0] instanceof Path)
                && result instanceof String text && text.contains(File.separator);
        if (args.length > 0 && args[0] instanceof Member member) {
            policy.indexConstants(member.getDeclaringClass());
        }
        return name.equals("getResourceAsStream") || name.equals("getSystemResourceAsStream") ? inMemory(result) : result;
    }

    private boolean dependsOnSurroundings(Object[] args) {
        Object first = args.length == 0 ? null : args[0];
        if (owner.equals("java/lang/System") && name.equals("getProperty")) {
            return first instanceof String key && !key.equals(REPLAYED_PROPERTY)
                    && (System.getProperties().containsKey(key) || PLATFORM_PROPERTIES.contains(key.split("[.]", 2)[0]));
        }
        if (first instanceof Field read && args.length > 1 && !name.equals("setAccessible") && !name.equals("equals")) {
            // This JVM's mutable static fields do not have the values that the interpreter's have.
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
