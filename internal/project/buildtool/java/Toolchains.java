package clew.maven;

import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.PlexusContainer;

/** Finds the JDKs that a build names. Each method returns the path of a java program, or "" for Maven's own. */
final class Toolchains {
    private final MavenSession session;
    private final PlexusContainer container;

    Toolchains(MavenSession session, PlexusContainer container) {
        this.session = session;
        this.container = container;
    }

    /** Follows Surefire's order of settings. */
    String ofTests(MavenProject project, Settings surefire) throws Exception {
        String java = surefire.get("jvm");
        if (java.isEmpty()) {
            java = namedBy(surefire);
        }
        return java.isEmpty() ? selectedFor(project) : java;
    }

    String namedBy(Settings plugin) throws Exception {
        Map<String, String> wanted = plugin.map("jdkToolchain");
        if (wanted.isEmpty()) {
            return "";
        }
        List<Toolchain> found = container.lookup(ToolchainManager.class).getToolchains(session, "jdk", wanted);
        if (found.isEmpty()) {
            throw new IllegalStateException("toolchains.xml has no JDK with " + wanted);
        }
        return found.get(0).findTool("java");
    }

    /** Runs the goals with which the toolchains plugin selects a JDK, since one of them searches the machine. They build nothing. */
    private String selectedFor(MavenProject project) throws Exception {
        Plugin plugin = project.getPlugin("org.apache.maven.plugins:maven-toolchains-plugin");
        if (plugin == null) {
            return "";
        }
        session.setCurrentProject(project);
        Selection selection = (Selection) container.lookup(MojoExecutionListener.class, "clew");
        selection.java = "";
        for (PluginExecution execution : plugin.getExecutions()) {
            for (String goal : execution.getGoals()) {
                if (goal.endsWith("toolchain") && !"none".equals(execution.getPhase())) {
                    run(plugin.getKey() + ":" + goal + "@" + execution.getId());
                }
            }
        }
        return selection.java;
    }

    private void run(String goal) throws Exception {
        for (MojoExecution mojo : container.lookup(LifecycleExecutor.class).calculateExecutionPlan(session, goal).getMojoExecutions()) {
            container.lookup(BuildPluginManager.class).executeMojo(session, mojo);
        }
    }
}
