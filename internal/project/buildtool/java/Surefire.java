package clew.maven;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;

/** Describes how a module's tests are run. */
final class Surefire {
    private static final String ARTIFACT = "maven-surefire-plugin";
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"']+)+");

    /** Those of the first execution that runs tests. */
    final Settings settings;

    private final MavenSession session;
    private final MavenProject project;
    private final Properties properties;
    private final Plugin plugin;
    private final Description out;
    private final List<Settings> running = new ArrayList<>();

    Surefire(MavenSession session, MavenProject project, Properties properties, Description out) {
        this.session = session;
        this.project = project;
        this.properties = properties;
        this.out = out;
        plugin = project.getPlugin("org.apache.maven.plugins:" + ARTIFACT);
        for (PluginExecution execution : plugin == null ? new ArrayList<PluginExecution>() : plugin.getExecutions()) {
            Settings own = new Settings(plugin, execution.getId(), properties, "");
            boolean skips = own.get("skipTests").equals("true") || own.get("skip", "maven.test.skip").equals("true");
            if (execution.getGoals().contains("test") && !"none".equals(execution.getPhase()) && !skips) {
                running.add(own);
            }
        }
        settings = running.isEmpty() ? new Settings(plugin, "default-test", properties, "") : running.get(0);
    }

    void describe() throws IOException {
        out.addFile("workdir", project.getBasedir().toPath().resolve(settings.get("workingDirectory")).toString());
        out.add("runner", "surefire");
        if (plugin == null) {
            return;
        }
        out.add("runner-version", String.valueOf(plugin.getVersion()));
        for (Dependency dependency : plugin.getDependencies()) {
            out.add("runner-dependency", dependency.getArtifactId());
        }
        settings.list("includeJUnit5Engines").forEach(engine -> out.add("include-engine", engine));
        settings.list("excludeJUnit5Engines").forEach(engine -> out.add("exclude-engine", engine));
        if (running.isEmpty()) {
            out.add("skipped", "true");
        } else if (running.size() == 1) { // With several, one may run what another leaves out.
            settings.list("includes").forEach(pattern -> out.add("include", pattern));
            settings.list("excludes").forEach(pattern -> out.add("exclude", pattern));
            settings.list("suiteXmlFiles").forEach(file -> out.add("suite", file));
            out.add("include-tag", settings.get("groups"));
        }
        describeJvm();
    }

    /** A value that may be a secret does not leave Maven. */
    private void describeJvm() throws IOException {
        PomText poms = new PomText(session, project);
        if (settings.get("enableAssertions").equals("false")) {
            out.add("jvm", "-da");
        }
        Set<String> ownWords = new HashSet<>();
        poms.values(ARTIFACT, "argLine").forEach(line -> ownWords.addAll(words(line)));
        for (String word : words(PomText.expand(settings.get("argLine"), properties))) {
            String name = word.split("=", 2)[0];
            if (isOwn(word, ownWords)) {
                out.add("jvm", word);
            } else if (word.startsWith("-D")) {
                out.add("withheld", name);
            }
        }
        for (String name : usersProperties()) {
            out.add("withheld", "-D" + name);
        }
        for (String setting : Arrays.asList("systemProperties", "systemPropertyVariables", "environmentVariables")) {
            Set<String> own = poms.values(ARTIFACT, setting);
            boolean isVariable = setting.equals("environmentVariables");
            for (Map.Entry<String, String> entry : settings.map(setting).entrySet()) {
                if (!isOwn(entry.getValue(), own)) {
                    out.add("withheld", (isVariable ? "" : "-D") + entry.getKey());
                } else {
                    out.add(isVariable ? "variable" : "jvm", (isVariable ? "" : "-D") + entry.getKey() + "=" + entry.getValue());
                }
            }
        }
    }

    /** Returns the names of the properties that Surefire takes from the command line or from a file, less Maven's own. */
    private Set<String> usersProperties() throws IOException {
        Properties inFile = new Properties();
        Path file = project.getBasedir().toPath().resolve(settings.get("systemPropertiesFile"));
        if (Files.isRegularFile(file)) {
            inFile.load(new ByteArrayInputStream(Files.readAllBytes(file)));
        }
        Set<String> names = new HashSet<>(inFile.stringPropertyNames());
        names.addAll(session.getUserProperties().stringPropertyNames());
        names.removeIf(name -> name.matches("(clew|maven|aether|session|style)\\..*"));
        return names;
    }

    private static boolean isOwn(String value, Set<String> own) {
        return own.contains(value) && !PomText.hasReference(value) && !value.contains("\n");
    }

    /** Splits a command line, and takes off the quotes. */
    private static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(line); word.find(); ) {
            words.add(word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
        }
        return words;
    }
}
