package clew.maven;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.DependencyNode;

/** A Maven extension that describes each module for Clew, and ends Maven before it builds anything. */
public final class Describe extends AbstractMavenLifecycleParticipant {
    /** Set by Maven's container. */
    private ProjectDependenciesResolver resolver;

    private final Map<String, MavenProject> reactor = new HashMap<>();
    private final List<String> lines = new ArrayList<>();

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            reactor.put(project.getGroupId() + ":" + project.getArtifactId() + ":" + project.getVersion(), project);
        }
        try {
            for (MavenProject project : session.getProjects()) {
                describe(session, project);
            }
            String directory = session.getUserProperties().getProperty("clew.description");
            Files.write(Paths.get(directory, "modules"), lines, StandardCharsets.UTF_8);
        } catch (DependencyResolutionException | IOException e) {
            throw new MavenExecutionException(e.getMessage(), e);
        }
        System.exit(0);
    }

    private void describe(MavenSession session, MavenProject project) throws DependencyResolutionException, IOException {
        add("module", project.getArtifactId());
        addFile("directory", project.getBasedir().getPath());
        if (project.getPackaging().equals("pom")) {
            return;
        }
        Build build = project.getBuild();
        addFile("classes", build.getOutputDirectory());
        addFile("fixtures", build.getTestOutputDirectory());
        addFile("tests", build.getTestSourceDirectory());
        for (String root : project.getCompileSourceRoots()) {
            addFile("sources", root);
        }
        for (String language : new String[] {"kotlin", "scala"}) {
            addFile("sources", new File(project.getBasedir(), "src/main/" + language).getPath());
        }
        add("release", release(project));

        addFile("classpath", build.getOutputDirectory());
        DefaultDependencyResolutionRequest request = new DefaultDependencyResolutionRequest(project, session.getRepositorySession());
        // The other modules have no JAR yet.
        request.setResolutionFilter((node, parents) -> node.getDependency() == null || moduleOf(node) == null);
        addDependencies(resolver.resolve(request).getDependencyGraph());
    }

    private MavenProject moduleOf(DependencyNode node) {
        Artifact artifact = node.getArtifact();
        return reactor.get(artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getBaseVersion());
    }

    private void addDependencies(DependencyNode parent) throws IOException {
        for (DependencyNode node : parent.getChildren()) {
            MavenProject module = moduleOf(node);
            Artifact artifact = node.getArtifact();
            if (module != null) {
                boolean isTests = artifact.getClassifier().equals("tests");
                addFile("classpath", isTests ? module.getBuild().getTestOutputDirectory() : module.getBuild().getOutputDirectory());
            } else if (artifact.getFile() != null && artifact.getExtension().equals("jar")) {
                add("classpath", artifact.getFile().getPath());
            }
            addDependencies(node);
        }
    }

    /** Follows the compiler plugin's own order of settings. */
    private static String release(MavenProject project) {
        Plugin compiler = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
        Xpp3Dom configuration = compiler == null ? null : (Xpp3Dom) compiler.getConfiguration();
        for (String setting : new String[] {"testRelease", "release", "testSource", "source"}) {
            Xpp3Dom element = configuration == null ? null : configuration.getChild(setting);
            String value = element != null ? element.getValue() : project.getProperties().getProperty("maven.compiler." + setting);
            if (value != null && !value.trim().isEmpty()) {
                return value.trim();
            }
        }
        return "";
    }

    private void addFile(String key, String path) throws IOException {
        add(key, new File(path).getCanonicalPath());
    }

    private void add(String key, String value) {
        lines.add(key + "\t" + value);
    }
}
