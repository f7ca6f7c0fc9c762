package clew.maven;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The configuration of one execution of a plugin. */
final class Settings {
    private final Properties properties;
    private final String prefix;
    private final Xpp3Dom configuration;

    /**
     * Maven has merged the plugin's own configuration into that of each execution. The plugin may be null.
     * A setting that has no element takes the property whose name is the prefix and its own.
     */
    Settings(Plugin plugin, String executionId, Properties properties, String prefix) {
        this.properties = properties;
        this.prefix = prefix;
        PluginExecution execution = plugin == null ? null : plugin.getExecutionsAsMap().get(executionId);
        Object given = execution != null ? execution.getConfiguration() : plugin != null ? plugin.getConfiguration() : null;
        configuration = given == null ? new Xpp3Dom("configuration") : (Xpp3Dom) given;
    }

    /** Returns the first of some settings that has a value, or else "". */
    String get(String... names) {
        for (String name : names) {
            Xpp3Dom element = configuration.getChild(name);
            String value = element != null ? element.getValue() : properties.getProperty(prefix + name);
            // Maven gives a plugin no value for a lone reference to a property that is not defined.
            if (value != null && !value.trim().isEmpty() && !value.trim().matches("\\$\\{[^}]*}")) {
                return value.trim().replaceAll("\\s", " ");
            }
        }
        return "";
    }

    List<String> list(String name) {
        List<String> values = new ArrayList<>();
        for (Xpp3Dom item : children(name)) {
            values.add(valueOf(item).replaceAll("\\s+", " "));
        }
        return values;
    }

    /** Reads both of Maven's forms: an element for each key, and elements "property" with a name and a value. */
    Map<String, String> map(String name) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Xpp3Dom item : children(name)) {
            if (item.getChild("name") != null) {
                values.put(valueOf(item.getChild("name")), valueOf(item.getChild("value")));
            } else {
                values.put(item.getName(), valueOf(item));
            }
        }
        return values;
    }

    private Xpp3Dom[] children(String name) {
        Xpp3Dom element = configuration.getChild(name);
        return element == null ? new Xpp3Dom[0] : element.getChildren();
    }

    private static String valueOf(Xpp3Dom element) {
        return element == null || element.getValue() == null ? "" : element.getValue();
    }
}
