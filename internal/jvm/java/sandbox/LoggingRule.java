package clew.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Logger;
import jdk.internal.event.ClewGuard;

/** The guard's rule for java.util.logging: only a static initializer may configure a named logger, and nothing may change the root. */
final class LoggingRule implements BiPredicate<Object, Boolean> {
    private final List<Logger> configured = new ArrayList<>();

    @Override
    public synchronized boolean test(Object changed, Boolean byInitializer) {
        if (!(changed instanceof Logger logger)) {
            return !Arrays.asList(Logger.getLogger("").getHandlers()).contains(changed);
        }
        // No other code can find an anonymous logger, or one that the subject has constructed.
        if (!Linker.inJDK(logger.getClass()) || logger.getName() == null) {
            return true;
        }
        if (!byInitializer || logger.getName().isEmpty()) {
            return false;
        }
        if (!configured.contains(logger)) {
            configured.add(logger);
        }
        return true;
    }

    /** Gives the loggers that initializers have configured their defaults again. */
    synchronized void undo() {
        for (Logger logger : configured) {
            logger.setLevel(null);
            logger.setFilter(null);
            logger.setUseParentHandlers(true);
            for (Handler handler : logger.getHandlers()) {
                logger.removeHandler(handler);
                if (handler.getClass() == FileHandler.class) {
                    release(handler);
                }
            }
        }
        configured.clear();
    }

    /** Closes a log, which deletes its lock file. An initializer made that file, so the guard treats this as its work. */
    private static void release(Handler handler) {
        ClewGuard.callsForInitializer = true;
        try {
            handler.close();
        } catch (RuntimeException | Error stopped) {
            // The next handler takes another lock file.
        } finally {
            ClewGuard.callsForInitializer = false;
        }
    }
}
