package clew.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The configuration of one execution of a plugin. */
final class Settings {
    private final MavenProject project;
    private final Xpp3Dom configuration;

    /** Maven has merged the plugin's own configuration into that of each execution. The plugin may be null. */
    Settings(MavenProject project, Plugin plugin, String executionId) {
        this.project = project;
        PluginExecution execution = plugin == null ? null : plugin.getExecutionsAsMap().get(executionId);
        Object given = execution != null ? execution.getConfiguration() : plugin != null ? plugin.getConfiguration() : null;
        configuration = given == null ? new Xpp3Dom("configuration") : (Xpp3Dom) given;
    }

    /** Returns the first of some settings that has a value, as an element or as the compiler plugin's property, or else "". */
    String get(String... names) {
        for (String name : names) {
            Xpp3Dom element = configuration.getChild(name);
            String value = element != null ? element.getValue() : project.getProperties().getProperty("maven.compiler." + name);
            if (value != null && !value.trim().isEmpty()) {
                return value.trim().replaceAll("\\s+", " ");
            }
        }
        return "";
    }

    List<String> list(String name) {
        List<String> values = new ArrayList<>();
        Xpp3Dom element = configuration.getChild(name);
        for (Xpp3Dom item : element == null ? new Xpp3Dom[0] : element.getChildren()) {
            values.add(String.valueOf(item.getValue()).replaceAll("\\s+", " "));
        }
        return values;
    }
}
