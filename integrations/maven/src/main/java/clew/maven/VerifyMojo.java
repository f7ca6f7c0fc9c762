package clew.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles the module, and fails if an input breaks an assertion or throws an unexpected exception. */
@Mojo(name = "verify", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class VerifyMojo extends ModuleMojo {
    @Override
    List<String> command() {
        return List.of("verify");
    }

    @Override
    String finding() {
        return "a violation";
    }
}
