package clew.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.CoverageBuilder;
import org.jacoco.cli.internal.core.analysis.IBundleCoverage;
import org.jacoco.cli.internal.core.analysis.ICounter;
import org.jacoco.cli.internal.core.analysis.ISourceFileCoverage;
import org.jacoco.cli.internal.core.tools.ExecFileLoader;

/**
 * Has JaCoCo count the coverage of a class and the classes nested in it. The packages are JaCoCo's public API,
 * under the prefix that its command-line jar gives them; calling that command would cost a JVM for each suite.
 */
final class Coverage {
    private Coverage() {}

    /** Prints the "coverage" and "missed" lines of the judge's reply. */
    static void print(String className, List<Path> classpath, byte[] executionData, PrintStream reply)
            throws IOException, ClassNotFoundException {
        ExecFileLoader data = new ExecFileLoader();
        data.load(new ByteArrayInputStream(executionData));
        CoverageBuilder coverage = new CoverageBuilder();
        analyze(className, classpath, new Analyzer(data.getExecutionDataStore(), coverage));
        if (!coverage.getNoMatchClasses().isEmpty()) {
            reply.println("fault the tests ran another version of the class");
        }

        IBundleCoverage all = coverage.getBundle(className);
        reply.println("coverage " + format(all.getBranchCounter()) + " " + format(all.getInstructionCounter()));
        for (ISourceFileCoverage file : coverage.getSourceFiles()) {
            String path = file.getPackageName().isEmpty() ? file.getName() : file.getPackageName() + "/" + file.getName();
            for (int line = file.getFirstLine(); line <= file.getLastLine(); line++) {
                ICounter branches = file.getLine(line).getBranchCounter();
                if (branches.getMissedCount() > 0) {
                    reply.println("missed " + line + " " + format(branches) + " " + path);
                }
            }
        }
    }

    private static void analyze(String className, List<Path> classpath, Analyzer analyzer)
            throws IOException, ClassNotFoundException {
        for (Path entry : classpath) {
            try (FileSystem jar = Files.isRegularFile(entry) ? FileSystems.newFileSystem(entry) : null) {
                Path file = (jar == null ? entry : jar.getPath("/")).resolve(className.replace('.', '/') + ".class");
                if (Files.isRegularFile(file)) {
                    analyzeNest(file, analyzer);
                    return;
                }
            }
        }
        throw new ClassNotFoundException(className);
    }

    /** Analyzes a class file and those of the classes nested in it. */
    static void analyzeNest(Path outer, Analyzer analyzer) throws IOException {
        String nested = outer.getFileName().toString().replaceFirst("\\.class$", "\\$");
        try (Stream<Path> siblings = Files.list(outer.getParent())) {
            for (Path file : siblings.toList()) {
                String name = file.getFileName().toString();
                if (file.equals(outer) || name.startsWith(nested) && name.endsWith(".class")) {
                    analyzer.analyzeClass(Files.readAllBytes(file), name);
                }
            }
        }
    }

    private static String format(ICounter counter) {
        return counter.getCoveredCount() + " " + counter.getTotalCount();
    }
}
