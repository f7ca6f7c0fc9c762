package clew.worker;

import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import jdk.internal.event.ClewGuard;
import jdk.internal.event.ClewMachine;

/** The JDK's global settings for a batch of tests. The constants mirror those of package testcase. */
final class Settings {
    static final int DEFAULT_LOCALE = 1;
    static final int DEFAULT_TIME_ZONE = 2;
    static final int SYSTEM_PROPERTIES = 4;
    static final int STANDARD_STREAMS = 8;
    static final int INTERRUPT_FLAG = 16;

    /** The JDK sets this property itself, when it first needs the default zone. */
    private static final String ZONE_KEY = "user.timezone";

    private static final Properties FIRST_PROPERTIES = (Properties) System.getProperties().clone();
    private static final Locale FIRST_LOCALE = Locale.getDefault();
    private static final Field ZONE = ClewGuard.defaultTimeZone();

    private final Properties properties = (Properties) FIRST_PROPERTIES.clone();
    private final Locale locale;
    private Object zone;

    /** Whether the tests run as on another machine. Those with a locale of their own do. */
    final boolean unusual;

    /** An empty language tag or zone stands for the one that the JVM started with. */
    Settings(String languageTag, String zoneId) {
        locale = languageTag.isEmpty() ? FIRST_LOCALE : Locale.forLanguageTag(languageTag);
        unusual = !languageTag.isEmpty();
        if (!zoneId.isEmpty()) {
            properties.setProperty(ZONE_KEY, zoneId);
        }
    }

    void apply() {
        ClewMachine.pretend(unusual);
        if (unusual) {
            properties.setProperty("line.separator", System.lineSeparator());
            properties.setProperty("file.encoding", Charset.defaultCharset().name());
        }
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        zone = null;
    }

    /** Undoes what a test changed, and returns the set of that. */
    int restore() {
        int changed = 0;
        Properties now = System.getProperties();
        if (!properties.containsKey(ZONE_KEY)) {
            now.remove(ZONE_KEY);
        }
        if (!now.equals(properties)) {
            System.setProperties((Properties) properties.clone());
            changed |= SYSTEM_PROPERTIES;
        }
        if (!locale.equals(Locale.getDefault()) || !locale.equals(Locale.getDefault(Locale.Category.FORMAT))
                || !locale.equals(Locale.getDefault(Locale.Category.DISPLAY))) {
            Locale.setDefault(locale);
            changed |= DEFAULT_LOCALE;
        }
        Object left = currentZone();
        if (left != zone && left != null) {
            TimeZone.setDefault(null);
            changed |= left.equals(TimeZone.getDefault()) ? 0 : DEFAULT_TIME_ZONE;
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
