package clew.maven;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.codehaus.plexus.util.SelectorUtils;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/**
 * Makes Maven run some formatters of one module, on Clew's files alone, and nothing else. The request comes from maven.go.
 *
 * <p>A plugin may have its style in its executions, and not in its own configuration. So each execution gets a copy, in
 * which the parameters that select files are replaced.
 */
public final class Confine extends AbstractMavenLifecycleParticipant {
    /** Starts the id of each execution that a request adds. */
    private static final String ID_PREFIX = "clew-confined-";

    /** Set by Maven's container. */
    private PlexusContainer container;

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        String request = session.getUserProperties().getProperty("clew.format");
        try {
            if (request.equals("-")) {
                serve(session);
            } else {
                confine(session, session.getProjects(), request);
            }
        } catch (IOException | XmlPullParserException | ComponentLookupException e) {
            throw new MavenExecutionException("cannot confine the formatters: " + e, e);
        }
    }

    /** Carries out the request in each file that standard input names, and ends Maven when that ends or one fails; see resident.go. */
    private void serve(MavenSession session) throws IOException, XmlPullParserException, ComponentLookupException {
        List<MavenProject> projects = session.getProjects();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String request = in.readLine(); request != null; request = in.readLine()) {
            confine(session, projects, request);
            container.lookup(LifecycleExecutor.class).execute(session);
            if (session.getResult().hasExceptions()) {
                break;
            }
            // Maven may have replaced System.out with its log, which is quiet.
            System.out.flush();
            new FileOutputStream(FileDescriptor.out).write("clew-format: done\n".getBytes(StandardCharsets.UTF_8));
        }
        System.exit(0);
    }

    private static void confine(MavenSession session, List<MavenProject> projects, String file) throws IOException, XmlPullParserException {
        try (InputStream in = Files.newInputStream(Paths.get(file))) {
            Xpp3Dom request = Xpp3DomBuilder.build(in, "UTF-8");
            MavenProject project = find(projects, new File(request.getChild("module").getValue()));
            List<String> goals = new ArrayList<>();
            for (Xpp3Dom step : request.getChildren("step")) {
                addExecutions(project, step, request.getChildren("file"), goals);
            }
            session.setProjects(new ArrayList<>(Collections.singletonList(project)));
            session.getRequest().setGoals(goals);
        }
    }

    private static MavenProject find(List<MavenProject> projects, File directory) throws IOException {
        for (MavenProject project : projects) {
            if (project.getBasedir().getCanonicalFile().equals(directory.getCanonicalFile())) {
                return project;
            }
        }
        throw new IOException("no module in " + directory);
    }

    private static void addExecutions(MavenProject project, Xpp3Dom step, Xpp3Dom[] files, List<String> goals) throws IOException {
        for (Plugin plugin : project.getBuildPlugins()) {
            if (!plugin.getKey().equals(step.getAttribute("plugin"))) {
                continue;
            }
            List<PluginExecution> ofPom = new ArrayList<>(plugin.getExecutions());
            ofPom.removeIf(execution -> execution.getId().startsWith(ID_PREFIX));
            plugin.setExecutions(ofPom);
            for (Xpp3Dom configuration : configurations(plugin)) {
                for (Xpp3Dom parameter : step.getChildren()) {
                    put(configuration, new Xpp3Dom(parameter));
                }
                if (step.getAttribute("sets") != null) {
                    narrowSets(project, configuration, step.getAttribute("sets"), files);
                }
                PluginExecution execution = new PluginExecution();
                execution.setId(ID_PREFIX + goals.size());
                execution.setConfiguration(configuration);
                plugin.addExecution(execution);
                goals.add(plugin.getKey() + ":" + step.getAttribute("goal") + "@" + execution.getId());
            }
            plugin.flushExecutionMap();
        }
    }

    /** Returns copies of the distinct configurations of a plugin's executions, into which Maven has merged its own. */
    private static List<Xpp3Dom> configurations(Plugin plugin) {
        Map<String, Xpp3Dom> distinct = new LinkedHashMap<>();
        for (PluginExecution execution : plugin.getExecutions()) {
            Xpp3Dom configuration = copy((Xpp3Dom) execution.getConfiguration());
            distinct.put(configuration.toString(), configuration);
        }
        return distinct.isEmpty() ? Collections.singletonList(copy((Xpp3Dom) plugin.getConfiguration())) : new ArrayList<>(distinct.values());
    }

    private static Xpp3Dom copy(Xpp3Dom configuration) {
        return configuration == null ? new Xpp3Dom("configuration") : new Xpp3Dom(configuration);
    }

    private static void put(Xpp3Dom parent, Xpp3Dom child) {
        for (int i = parent.getChildCount() - 1; i >= 0; i--) {
            if (parent.getChild(i).getName().equals(child.getName())) {
                parent.removeChild(i);
            }
        }
        parent.addChild(child);
    }

    /** Narrows the includes of each set, and the plugin's own, which the licence plugin calls legacy and may prohibit. */
    private static void narrowSets(MavenProject project, Xpp3Dom configuration, String name, Xpp3Dom[] files) throws IOException {
        String base = valueOf(configuration, "basedir", valueOf(configuration, "defaultBasedir", "."));
        Xpp3Dom sets = configuration.getChild(name);
        for (Xpp3Dom set : sets == null ? new Xpp3Dom[0] : sets.getChildren()) {
            narrow(set, project.getBasedir().toPath().resolve(valueOf(set, "basedir", base)), files);
        }
        if (!valueOf(configuration, "prohibitLegacyUse", project.getProperties().getProperty("license.prohibitLegacyUse", "")).equals("true")) {
            narrow(configuration, project.getBasedir().toPath().resolve(base), files);
        }
    }

    private static void narrow(Xpp3Dom set, Path base, Xpp3Dom[] files) throws IOException {
        Path directory = base.toFile().getCanonicalFile().toPath();
        Xpp3Dom includes = new Xpp3Dom("includes");
        // An empty list would include everything.
        includes.addChild(include("no file of Clew's"));
        for (Xpp3Dom file : files) {
            Path path = Paths.get(file.getValue());
            if (path.startsWith(directory) && isIncluded(set.getChild("includes"), directory.relativize(path).toString())) {
                includes.addChild(include(directory.relativize(path).toString()));
            }
        }
        put(set, includes);
    }

    private static boolean isIncluded(Xpp3Dom includes, String path) {
        if (includes == null || includes.getChildCount() == 0) {
            return true;
        }
        for (Xpp3Dom include : includes.getChildren()) {
            String pattern = String.valueOf(include.getValue());
            if (SelectorUtils.matchPath((pattern.endsWith("/") ? pattern + "**" : pattern).replace('/', File.separatorChar), path)) {
                return true;
            }
        }
        return false;
    }

    private static Xpp3Dom include(String pattern) {
        Xpp3Dom include = new Xpp3Dom("include");
        include.setValue(pattern);
        return include;
    }

    private static String valueOf(Xpp3Dom parent, String name, String otherwise) {
        Xpp3Dom child = parent.getChild(name);
        return child == null || child.getValue() == null ? otherwise : child.getValue();
    }
}
