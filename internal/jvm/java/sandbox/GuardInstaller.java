package clew.worker;

import clew.wire.Wire;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.ZipFile;

/** Installs the guard's classes and the patched classes of the JDK: some at once, and the rest when a subject names their triggers. */
final class GuardInstaller implements Consumer<String> {
    private static final String GUARD_PACKAGE = "jdk.internal.event";

    private record Patch(String name, String trigger, byte[] bytes) {}

    private final Instrumentation instrumentation;
    private final ClassLoader platform = ClassLoader.getPlatformClassLoader();
    private final Map<String, Patch> waiting = new HashMap<>();
    private final Set<String> named = new HashSet<>();

    GuardInstaller(Instrumentation instrumentation, File home) throws IOException, ReflectiveOperationException {
        this.instrumentation = instrumentation;
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"));
                InputStream in = jar.getInputStream(jar.getEntry(Protocol.GUARD_FILE))) {
            Wire.Reader data = new Wire.Reader(in.readAllBytes());
            MethodHandles.Lookup inside = MethodHandles.privateLookupIn(Class.forName(GUARD_PACKAGE + ".Event"), MethodHandles.lookup());
            for (int count = data.getInt(); count > 0; count--) {
                inside.defineClass(data.getBytes());
            }
            readPatches(data);
        }
        try (InputStream in = new FileInputStream(new File(home, Protocol.FORBIDDEN_FILE))) {
            readPatches(new Wire.Reader(in.readAllBytes()));
        }
        // Initialize these before the hooks exist: their initializers call hooked methods, which would call them back.
        Class.forName(GUARD_PACKAGE + ".ClewGuard");
        Class.forName(GUARD_PACKAGE + ".ClewEnvironment");
        Class.forName(GUARD_PACKAGE + ".ClewFiles");
        Class.forName(GUARD_PACKAGE + ".ClewTempDirs");
        install("");
    }

    private void readPatches(Wire.Reader data) {
        for (int count = data.getInt(); count > 0; count--) {
            Patch patch = new Patch(data.getText(), data.getText(), data.getBytes());
            waiting.put(patch.name, patch);
        }
    }

    /** Installs the patches that a class or its supertypes trigger. The guard calls it before a subject uses that class. */
    @Override
    public synchronized void accept(String name) {
        if (named.contains(name)) {
            return;
        }
        try {
            installFor(Class.forName(name, false, platform));
        } catch (ClassNotFoundException notInJDK) {
            named.add(name);
        }
    }

    private void installFor(Class<?> type) throws ClassNotFoundException {
        if (type == null || named.contains(type.getName())) {
            return;
        }
        install(type.getName());
        installFor(type.getSuperclass());
        for (Class<?> parent : type.getInterfaces()) {
            installFor(parent);
        }
        named.add(type.getName());
    }

    private void install(String trigger) throws ClassNotFoundException {
        List<ClassDefinition> due = new ArrayList<>();
        for (Patch patch : waiting.values()) {
            if (patch.trigger.equals(trigger)) {
                Class<?> type = Class.forName(patch.name, false, platform);
                showGuardTo(type.getModule());
                due.add(new ClassDefinition(type, patch.bytes));
            }
        }
        try {
            instrumentation.redefineClasses(due.toArray(new ClassDefinition[0]));
        } catch (UnmodifiableClassException e) {
            throw new LinkageError("this JVM cannot be guarded", e);
        }
        for (ClassDefinition done : due) {
            waiting.remove(done.getDefinitionClass().getName());
        }
    }

    private void showGuardTo(Module module) {
        Module base = Object.class.getModule();
        if (module != base) {
            instrumentation.redefineModule(base, Set.of(), Map.of(GUARD_PACKAGE, Set.of(module)), Map.of(), Set.of(), Map.of());
        }
    }
}
