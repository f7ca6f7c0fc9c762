package clew.maven;

import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/** Notes which JDK a goal has selected. Maven 4 tells that only while a goal runs. */
public final class Selection implements MojoExecutionListener {
    /** Set by Maven's container. */
    private ToolchainManager toolchains;

    /** The java program of the last goal's module, or "". */
    String java = "";

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
        Toolchain selected = toolchains.getToolchainFromBuildContext("jdk", event.getSession());
        java = selected == null ? "" : selected.findTool("java");
    }

    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}
}
