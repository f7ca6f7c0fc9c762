package clew.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles the module, and writes JUnit tests for its classes. */
@Mojo(name = "generate", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class GenerateMojo extends ModuleMojo {
    @Override
    List<String> command() {
        if (project.getArtifacts().stream().noneMatch(a -> List.of("junit", "junit-jupiter-api").contains(a.getArtifactId()))) {
            getLog().warn("No tests for this module, because it has neither JUnit 5 nor JUnit 4");
            return List.of();
        }
        return List.of("generate", "--output-path=" + project.getBuild().getTestSourceDirectory());
    }

    @Override
    String finding() {
        return "a change of behaviour";
    }
}
