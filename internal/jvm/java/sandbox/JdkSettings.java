package clew.worker;

import clew.worker.Protocol.Settings;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import jdk.internal.event.ClewEnvironment;
import jdk.internal.event.ClewGuard;

/** The JDK's global settings for a batch of tests. */
final class JdkSettings {
    /** The JDK sets this property itself, when it first needs the default zone. */
    private static final String ZONE_KEY = "user.timezone";

    private static final Properties FIRST_PROPERTIES = (Properties) System.getProperties().clone();
    private static final Locale FIRST_LOCALE = Locale.getDefault();

    /** Unlike TimeZone.getDefault, reading this field loads no zone. */
    private static final Field ZONE = ClewGuard.accessibleField(TimeZone.class, "defaultTimeZone");

    private final Properties properties = (Properties) FIRST_PROPERTIES.clone();
    private final Locale locale;
    private Object zone;

    /** Whether the tests run as on another machine. Those with a locale of their own do. */
    final boolean imitatesOtherMachine;

    /** An empty language tag or zone stands for the one that the JVM started with. */
    JdkSettings(String languageTag, String zoneId) {
        locale = languageTag.isEmpty() ? FIRST_LOCALE : Locale.forLanguageTag(languageTag);
        imitatesOtherMachine = !languageTag.isEmpty();
        if (!zoneId.isEmpty()) {
            properties.setProperty(ZONE_KEY, zoneId);
        }
    }

    void apply() {
        ClewEnvironment.imitateOtherMachine(imitatesOtherMachine);
        if (imitatesOtherMachine) {
            properties.setProperty("line.separator", System.lineSeparator());
            properties.setProperty("file.encoding", Charset.defaultCharset().name());
        }
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        zone = null;
    }

    /** Undoes what a test changed, and returns the bits of those settings. */
    int restore() {
        int changed = 0;
        Properties now = System.getProperties();
        if (!properties.containsKey(ZONE_KEY)) {
            now.remove(ZONE_KEY);
        }
        if (!now.equals(properties)) {
            System.setProperties((Properties) properties.clone());
            changed |= Settings.SYSTEM_PROPERTIES;
        }
        if (!locale.equals(Locale.getDefault()) || !locale.equals(Locale.getDefault(Locale.Category.FORMAT))
                || !locale.equals(Locale.getDefault(Locale.Category.DISPLAY))) {
            Locale.setDefault(locale);
            changed |= Settings.DEFAULT_LOCALE;
        }
        Object after = currentZone();
        if (after != zone && after != null) {
            TimeZone.setDefault(null);
            changed |= after.equals(TimeZone.getDefault()) ? 0 : Settings.DEFAULT_TIME_ZONE;
            zone = currentZone();
        }
        return changed;
    }

    private static Object currentZone() {
        try {
            return ZONE.get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
