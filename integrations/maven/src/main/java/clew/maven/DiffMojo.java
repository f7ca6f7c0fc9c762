package clew.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Compiles the project, and fails if a method behaves otherwise than in a Git revision. It runs once for all modules. */
@Mojo(name = "diff", aggregator = true, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class DiffMojo extends ClewMojo {
    /** The revision to compare the working tree with. */
    @Parameter(property = "clew.revision", defaultValue = "HEAD")
    private String revision;

    @Override
    List<String> arguments() {
        return List.of("diff", revision);
    }

    @Override
    String finding() {
        return "a change of behaviour";
    }
}
