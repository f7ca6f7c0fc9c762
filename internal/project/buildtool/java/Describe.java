package clew.maven;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.PlexusContainer;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** A Maven extension that describes each module for Clew, and ends Maven before it builds anything, unless it is to compile. */
public final class Describe extends AbstractMavenLifecycleParticipant {
    /** Set by Maven's container. */
    private ProjectDependenciesResolver resolver;
    private RepositorySystem repositories;
    private PlexusContainer container;

    private final Map<String, MavenProject> reactor = new HashMap<>();
    /** The versions of the dependencies of the module that is being described. */
    private final Map<String, String> versions = new HashMap<>();
    private final Description out = new Description();

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        if (!session.getUserProperties().containsKey("clew.compiles")) {
            describeAll(session);
            System.exit(0);
        }
    }

    /** By now, plugins have added their directories of sources. */
    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (!session.getResult().hasExceptions()) {
            describeAll(session);
        }
    }

    private void describeAll(MavenSession session) throws MavenExecutionException {
        for (MavenProject project : session.getAllProjects()) {
            reactor.put(project.getGroupId() + ":" + project.getArtifactId() + ":" + project.getVersion(), project);
        }
        try {
            for (MavenProject project : session.getProjects()) {
                describe(session, project);
            }
            String directory = session.getUserProperties().getProperty("clew.description");
            Files.write(Paths.get(directory, "modules"), out.lines, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new MavenExecutionException(e.getMessage(), e);
        }
    }

    private void describe(MavenSession session, MavenProject project) throws IOException {
        out.add("module", project.getArtifactId());
        out.addFile("directory", project.getBasedir().getPath());
        if (project.getPackaging().equals("pom")) {
            return;
        }
        Build build = project.getBuild();
        out.addFile("classes", build.getOutputDirectory());
        out.addFile("fixtures", build.getTestOutputDirectory());
        out.addFile("script", project.getFile().getPath());
        // Maven 4's <sources> override the older element.
        out.addFile("tests", project.getTestCompileSourceRoots().stream().findFirst().orElse(build.getTestSourceDirectory()));
        for (String root : project.getCompileSourceRoots()) {
            out.addFile("sources", root);
        }
        for (String language : new String[] {"kotlin", "scala"}) {
            out.addFile("sources", new File(project.getBasedir(), "src/main/" + language).getPath());
        }
        for (Plugin plugin : project.getBuildPlugins()) {
            out.add("plugin", plugin.getKey());
        }
        Properties properties = new Properties();
        project.getProperties().stringPropertyNames().forEach(name -> properties.put(name, project.getProperties().getProperty(name)));
        properties.putAll(session.getUserProperties());
        Settings compiler = new Settings(project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin"), "default-testCompile", properties, "maven.compiler.");
        describeCompiler(project, compiler);
        Surefire surefire = new Surefire(session, project, properties, out);
        surefire.describe();
        try {
            Toolchains toolchains = new Toolchains(session, container);
            out.add("java", toolchains.ofTests(project, surefire.settings));
            out.add("compiler-java", toolchains.namedBy(compiler));
        } catch (Exception e) {
            out.add("no-toolchain", String.valueOf(e.getMessage()));
        }

        out.addFile("classpath", build.getOutputDirectory());
        versions.clear();
        DefaultDependencyResolutionRequest request = new DefaultDependencyResolutionRequest(project, session.getRepositorySession());
        // The other modules have no JAR yet.
        request.setResolutionFilter((node, parents) -> node.getDependency() == null || moduleOf(node) == null);
        try {
            addDependencies(resolver.resolve(request).getDependencyGraph());
        } catch (DependencyResolutionException e) {
            out.add("unresolved", e.getMessage()); // The run may not need this module.
        }
        addLauncher(session, project);
    }

    /** Surefire fetches the parts of JUnit 5 that run tests, in the versions of the project's API. So does this, for the last check. */
    private void addLauncher(MavenSession session, MavenProject project) {
        String[][] parts = {
            {"org.junit.jupiter", "junit-jupiter-api", "junit-jupiter-engine"},
            {"org.junit.platform", "junit-platform-commons", "junit-platform-engine"},
            {"org.junit.platform", "junit-platform-commons", "junit-platform-launcher"},
        };
        for (String[] part : parts) {
            String version = versions.get(part[0] + ":" + part[1]);
            if (version != null && !versions.containsKey(part[0] + ":" + part[2])) {
                Artifact wanted = new DefaultArtifact(part[0], part[2], "jar", version);
                try {
                    ArtifactRequest request = new ArtifactRequest(wanted, project.getRemoteProjectRepositories(), null);
                    out.add("runtime", repositories.resolveArtifact(session.getRepositorySession(), request).getArtifact().getFile().getPath());
                } catch (ArtifactResolutionException offline) {
                    return; // Clew has a launcher of its own.
                }
            }
        }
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
                out.addFile("classpath", isTests ? module.getBuild().getTestOutputDirectory() : module.getBuild().getOutputDirectory());
            } else if (artifact.getFile() != null && artifact.getExtension().equals("jar")) {
                out.add("classpath", artifact.getFile().getPath());
                versions.put(artifact.getGroupId() + ":" + artifact.getArtifactId(), artifact.getVersion());
            }
            addDependencies(node);
        }
    }

    /** Follows the compiler plugin's own order of settings. */
    private void describeCompiler(MavenProject project, Settings compiler) throws IOException {
        String release = compiler.get("testRelease", "release");
        String source = compiler.get("testSource", "source");
        out.add("release", release.isEmpty() ? source : release);
        if (!release.isEmpty() || !source.isEmpty()) {
            out.add("javac", release.isEmpty() ? "--source=" + source : "--release=" + release);
        }
        List<String> flags = compiler.list("compilerArgs");
        flags.add(compiler.get("testCompilerArgument", "compilerArgument"));
        flags.add(compiler.get("failOnWarning").equals("true") ? "-Werror" : "");
        flags.add(compiler.get("showDeprecation").equals("true") ? "-deprecation" : "");
        flags.add(compiler.get("showWarnings").equals("false") ? "-nowarn" : "");
        flags.add(compiler.get("enablePreview").equals("true") ? "--enable-preview" : "");
        for (String flag : flags) {
            out.add("javac", flag);
        }
        String classes = project.getBuild().getOutputDirectory();
        if (new File(classes, "module-info.class").isFile() && !compiler.get("useModulePath").equals("false")) {
            out.addFile("patched", classes);
        }
    }
}
