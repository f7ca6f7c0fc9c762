package clew.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/** Runs one command of Clew. */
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

    /** Returns the command and its arguments, or none if there is nothing to do. */
    abstract List<String> arguments() throws IOException, DependencyResolutionRequiredException;

    /** Returns what the exit code 10 stands for. */
    abstract String finding();

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        try {
            List<String> line = new ArrayList<>(skip ? List.of() : arguments());
            if (line.isEmpty()) {
                return;
            }
            line.add(0, executable);
            line.addAll(flags());
            int code = run(line);
            if (code != 0) {
                throw new MojoFailureException(code == 10 ? "Clew found " + finding() : "Clew ended with exit code " + code);
            }
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.getMessage() + "; is Clew on PATH, or named by -Dclew.executable?", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("interrupted", e);
        }
    }

    private List<String> flags() throws MojoExecutionException {
        try {
            return List.of(CommandLineUtils.translateCommandline(args));
        } catch (Exception e) {
            throw new MojoExecutionException("clew.args: " + e.getMessage(), e);
        }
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
