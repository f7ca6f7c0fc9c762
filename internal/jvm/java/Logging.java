package clew.worker;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Logger;
import jdk.internal.event.ClewGuard;

/** The guard's rule for java.util.logging: a static initializer may configure a named logger, and no code the root. */
final class Logging implements BiPredicate<Object, Boolean> {
    private final List<Logger> configured = new ArrayList<>();

    @Override
    public synchronized boolean test(Object changed, Boolean byInitializer) {
        if (!(changed instanceof Logger logger)) {
            return !Arrays.asList(Logger.getLogger("").getHandlers()).contains(changed);
        }
        // No other code can find an anonymous logger, or one that the subject has constructed.
        if (!Travel.inJDK(logger.getClass()) || logger.getName() == null) {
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

    /** Closes a log, which deletes its lock file. That is the end of the initializer's work, so its rules hold. */
    private static void release(Handler handler) {
        ClewGuard.standsInForInitializer = true;
        try {
            handler.close();
        } catch (RuntimeException | Error stopped) {
            // The next handler takes another lock file.
        } finally {
            ClewGuard.standsInForInitializer = false;
        }
    }
}
