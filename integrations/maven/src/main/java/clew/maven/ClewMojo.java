package clew.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/** Runs one command of Clew on the classes of a module. */
abstract class ClewMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    /** The Clew program. */
    @Parameter(property = "clew.executable", defaultValue = "clew")
    private String executable;

    /** Further flags, as on a command line. */
    @Parameter(property = "clew.args")
    private String args;

    /** Whether to leave this module out. */
    @Parameter(property = "clew.skip", defaultValue = "false")
    private boolean skip;

    /** Returns the command and its own flags, or none if the module is not for it. */
    abstract List<String> command();

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        try {
            Path classes = Path.of(project.getBuild().getOutputDirectory());
            List<String> line = new ArrayList<>(skip || !hasClasses(classes) ? List.of() : command());
            if (line.isEmpty()) {
                return;
            }
            line.add(0, executable);
            line.addAll(List.of("--classpath=@" + writeClasspath(), classes.toString()));
            line.addAll(flags());
            int code = run(line);
            if (code != 0) {
                throw new MojoFailureException(code == 10 ? "Clew found a violation" : "Clew ended with exit code " + code);
            }
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.getMessage() + "; is Clew on PATH, or named by -Dclew.executable?", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("interrupted", e);
        }
    }

    private static boolean hasClasses(Path directory) throws IOException {
        try (Stream<Path> files = Files.isDirectory(directory) ? Files.walk(directory) : Stream.empty()) {
            return files.map(Path::toString).anyMatch(name -> name.endsWith(".class") && !name.endsWith("-info.class"));
        }
    }

    private List<String> flags() throws MojoExecutionException {
        try {
            return List.of(CommandLineUtils.translateCommandline(args));
        } catch (Exception e) {
            throw new MojoExecutionException("clew.args: " + e.getMessage(), e);
        }
    }

    /** A file spares the command line, which Windows keeps short. */
    private Path writeClasspath() throws IOException, DependencyResolutionRequiredException {
        List<String> entries = new ArrayList<>(project.getTestClasspathElements());
        entries.removeIf(entry -> entry.equals(project.getBuild().getTestOutputDirectory()) || !new File(entry).exists());
        return Files.write(Path.of(project.getBuild().getDirectory(), "clew-classpath.txt"), entries, UTF_8);
    }

    private int run(List<String> line) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(line).directory(project.getBasedir()).redirectErrorStream(true).start();
        try (BufferedReader output = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            output.lines().forEach(getLog()::info);
            return process.waitFor();
        } finally {
            process.destroy();
        }
    }
}
