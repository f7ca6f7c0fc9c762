package clew.maven;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.BuildBase;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * What a module's POMs say by themselves, without the user's environment, settings or command line.
 * A value that Maven worked out is no secret if the POMs alone give the same.
 */
final class PomText {
    /** Surefire fills in the form with an at sign itself. */
    private static final Pattern REFERENCE = Pattern.compile("[$@]\\{([^}]+)}");
    private static final int MAX_NESTING = 10;

    private final Properties properties = new Properties();
    private final List<Plugin> plugins = new ArrayList<>();

    PomText(MavenSession session, MavenProject project) {
        read(project);
        // Maven 4 copies the user's properties into the original model.
        properties.keySet().removeAll(session.getUserProperties().keySet());
        properties.put("project.groupId", project.getGroupId());
        properties.put("project.artifactId", project.getArtifactId());
        properties.put("basedir", project.getBasedir().getPath());
        properties.put("project.basedir", project.getBasedir().getPath());
        properties.put("project.build.directory", project.getBuild().getDirectory());
        properties.put("project.build.outputDirectory", project.getBuild().getOutputDirectory());
        properties.put("project.build.testOutputDirectory", project.getBuild().getTestOutputDirectory());
    }

    /** Reads the parents first, since a child overrides them. */
    private void read(MavenProject project) {
        if (project.getParent() != null) {
            read(project.getParent());
        }
        Model model = project.getOriginalModel();
        if (model.getVersion() != null) {
            properties.put("project.version", model.getVersion());
        }
        read(model.getProperties(), model.getBuild());
        for (Profile profile : model.getProfiles()) {
            if (project.getActiveProfiles().stream().anyMatch(active -> active.getId().equals(profile.getId()))) {
                read(profile.getProperties(), profile.getBuild());
            }
        }
    }

    private void read(Properties own, BuildBase build) {
        for (String name : own.stringPropertyNames()) {
            properties.put(name, own.getProperty(name));
        }
        if (build != null) {
            plugins.addAll(build.getPlugins());
        }
        if (build != null && build.getPluginManagement() != null) {
            plugins.addAll(build.getPluginManagement().getPlugins());
        }
    }

    /** Returns every text at or below one setting of a plugin, and that of the property with the setting's name. */
    Set<String> values(String artifactId, String setting) {
        Set<String> values = new HashSet<>();
        values.add(expand(properties.getProperty(setting, ""), properties));
        for (Plugin plugin : plugins) {
            if (artifactId.equals(plugin.getArtifactId())) {
                collect(plugin.getConfiguration(), setting, values);
                for (PluginExecution execution : plugin.getExecutions()) {
                    collect(execution.getConfiguration(), setting, values);
                }
            }
        }
        return values;
    }

    private void collect(Object configuration, String setting, Set<String> values) {
        Xpp3Dom element = configuration == null ? null : ((Xpp3Dom) configuration).getChild(setting);
        if (element != null) {
            collect(element, values);
        }
    }

    private void collect(Xpp3Dom element, Set<String> values) {
        if (element.getValue() != null) {
            values.add(expand(element.getValue(), properties));
        }
        for (Xpp3Dom child : element.getChildren()) {
            collect(child, values);
        }
    }

    /** Replaces the references to the given properties, and leaves the others. */
    static String expand(String text, Properties properties) {
        for (int i = 0; i < MAX_NESTING; i++) {
            StringBuffer expanded = new StringBuffer();
            Matcher reference = REFERENCE.matcher(text);
            while (reference.find()) {
                reference.appendReplacement(expanded, Matcher.quoteReplacement(properties.getProperty(reference.group(1), reference.group())));
            }
            text = reference.appendTail(expanded).toString();
        }
        return text;
    }

    static boolean hasReference(String text) {
        return REFERENCE.matcher(text).find();
    }
}
