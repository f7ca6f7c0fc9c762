package clew.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.CoverageBuilder;
import org.jacoco.cli.internal.core.analysis.IBundleCoverage;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;

/**
 * Lists the top-level classes of JARs that have code, with what the judge would count for each. It loads none of them.
 * A line is the position of the JAR among the arguments, the class, whether it is public, and its branches.
 */
public final class Census {
    private Census() {}

    /** Takes the paths of the JARs. */
    public static void main(String[] args) throws IOException {
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        for (int i = 0; i < args.length; i++) {
            try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[i]));
                    Stream<Path> files = Files.walk(jar.getPath("/"))) {
                for (Path file : files.filter(Census::isClass).sorted().toList()) {
                    print(i, file, out);
                }
            }
        }
    }

    private static boolean isClass(Path file) {
        return file.toString().endsWith(".class") && !file.startsWith("/META-INF");
    }

    private static void print(int jar, Path file, PrintStream out) throws IOException {
        ClassReader type = new ClassReader(Files.readAllBytes(file));
        if (isNested(type)) {
            return;
        }
        CoverageBuilder coverage = new CoverageBuilder();
        Coverage.analyzeNest(file, new Analyzer(new ExecutionDataStore(), coverage));
        IBundleCoverage all = coverage.getBundle(type.getClassName());
        if (all.containsCode()) {
            boolean isPublic = (type.getAccess() & Opcodes.ACC_PUBLIC) != 0;
            String name = type.getClassName().replace('/', '.');
            out.println(jar + " " + name + " " + isPublic + " " + all.getBranchCounter().getTotalCount());
        }
    }

    /** A nested class lists itself (JVMS 4.7.6). A $ in the name proves nothing. */
    private static boolean isNested(ClassReader type) {
        Set<String> nested = new HashSet<>();
        type.accept(new ClassVisitor(Opcodes.ASM9) {
            @Override
            public void visitInnerClass(String name, String outer, String simpleName, int access) {
                nested.add(name);
            }
        }, ClassReader.SKIP_CODE);
        return nested.contains(type.getClassName());
    }
}
