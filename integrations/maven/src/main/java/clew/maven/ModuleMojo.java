package clew.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.DependencyResolutionRequiredException;

/** Runs one command of Clew on the classes of a module. */
abstract class ModuleMojo extends ClewMojo {
    /** Returns the command and its own flags, or none if the module is not for it. */
    abstract List<String> command();

    @Override
    List<String> arguments() throws IOException, DependencyResolutionRequiredException {
        Path classes = Path.of(project.getBuild().getOutputDirectory());
        List<String> line = new ArrayList<>(hasClasses(classes) ? command() : List.of());
        if (!line.isEmpty()) {
            line.addAll(List.of("--classpath=@" + writeClasspath(), classes.toString()));
        }
        return line;
    }

    private static boolean hasClasses(Path directory) throws IOException {
        try (Stream<Path> files = Files.isDirectory(directory) ? Files.walk(directory) : Stream.empty()) {
            return files.map(Path::toString).anyMatch(name -> name.endsWith(".class") && !name.endsWith("-info.class"));
        }
    }

    /** A file spares the command line, which Windows keeps short. */
    private Path writeClasspath() throws IOException, DependencyResolutionRequiredException {
        List<String> entries = new ArrayList<>(project.getTestClasspathElements());
        entries.removeIf(entry -> entry.equals(project.getBuild().getTestOutputDirectory()) || !new File(entry).exists());
        return Files.write(Path.of(project.getBuild().getDirectory(), "clew-classpath.txt"), entries, UTF_8);
    }
}
