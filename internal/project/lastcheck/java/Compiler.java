package clew.check;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The JDK's compiler, kept warm. */
final class Compiler {
    record Problem(long line, String message) {}

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();

    /** A file manager keeps the JARs open, but also remembers the options, so it lasts as long as they do. */
    private StandardJavaFileManager files;
    private List<String> options = List.of();

    /**
     * Compiles a file, and returns its errors.
     * If a module's classes are given, the file becomes a part of that module.
     */
    List<Problem> compile(Path source, String classpath, String module, List<String> flags) throws IOException {
        List<String> wanted = new ArrayList<>(flags);
        // Only the warnings about the file count. Those about the classpath are there without it.
        boolean strict = wanted.removeAll(List.of("-Werror"));
        wanted.addAll(module.isEmpty() ? List.of("-classpath", classpath) : patch(Path.of(module), source.getParent(), classpath));
        if (!wanted.equals(options) || !module.isEmpty()) {
            if (files != null) {
                files.close();
            }
            files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
            options = wanted;
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavaFileObject file = files.getJavaFileObjects(source).iterator().next();
        javac.getTask(Writer.nullWriter(), files, diagnostics, options, null, List.of(file)).call();

        List<Problem> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> d : diagnostics.getDiagnostics()) {
            long line = file.equals(d.getSource()) ? d.getLineNumber() : Diagnostic.NOPOS;
            if (d.getKind() == Diagnostic.Kind.ERROR || strict && line > 0 && d.getKind() != Diagnostic.Kind.NOTE) {
                errors.add(new Problem(line > 0 ? line : Protocol.NO_LINE, d.getMessage(Locale.ROOT)));
            }
        }
        return errors;
    }

    /** Returns Maven's options for a module's tests: what the module requires is on the module path, and the rest on the classpath. */
    private static List<String> patch(Path module, Path sources, String classpath) {
        Map<String, ModuleReference> modules = new HashMap<>();
        List<String> plain = new ArrayList<>(List.of(classpath.split(File.pathSeparator)));
        for (String entry : plain) {
            try {
                for (ModuleReference found : ModuleFinder.of(Path.of(entry)).findAll()) {
                    modules.putIfAbsent(found.descriptor().name(), found);
                }
            } catch (FindException noModule) {
                continue;
            }
        }
        String name = ModuleFinder.of(module).findAll().iterator().next().descriptor().name();
        List<String> modulePath = new ArrayList<>();
        List<String> required = new ArrayList<>(List.of(name));
        for (int i = 0; i < required.size(); i++) {
            ModuleReference found = modules.remove(required.get(i));
            if (found != null) {
                modulePath.add(Path.of(found.location().orElseThrow()).toString());
                for (ModuleDescriptor.Requires other : found.descriptor().requires()) {
                    required.add(other.name());
                }
            }
        }
        plain.removeAll(modulePath);
        return List.of("--module-path", String.join(File.pathSeparator, modulePath), "-classpath", String.join(File.pathSeparator, plain),
                "--patch-module", name + "=" + module + File.pathSeparator + sources, "--add-reads", name + "=ALL-UNNAMED");
    }
}
