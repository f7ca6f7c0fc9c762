package jdk.internal.event;

import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * The guard's rules for the JDK's global settings that no fixture restores. A change is stopped before it is made.
 * A static initializer may still add something, such as a provider or a driver, since that takes nothing from other code.
 */
public final class ClewSettings {
    /**
     * Tells whether a logger or a handler may be changed, given whether an initializer does it. The worker
     * sets this, because java.base cannot see the classes of java.logging.
     */
    public static volatile BiPredicate<Object, Boolean> loggingRule;

    /** The names of the security providers that initializers have added as they ran on this JVM. */
    private static final List<String> PROVIDERS = new ArrayList<>();

    /** The same for initializers that run in the interpreter, and call the JVM. */
    private static final List<String> FALLBACK_PROVIDERS = new ArrayList<>();

    private ClewSettings() {}

    public static void change() {
        refuse(directCaller());
    }

    /** For DriverManager.registerDriver, whose effect only the classes of the same loader can see. */
    public static void register() {
        ClewStack stack = directCaller();
        if (stack != null && !stack.isForInitializer()) {
            refuse(stack);
        }
    }

    public static synchronized void addProvider(Object provider) {
        ClewStack stack = directCaller();
        if (stack == null || !(provider instanceof Provider added) || isInstalled(added.getName())) {
            return;
        }
        if (!stack.isForInitializer()) {
            refuse(stack);
        }
        (stack.isInitializing() ? PROVIDERS : FALLBACK_PROVIDERS).add(added.getName());
    }

    private static boolean isInstalled(String provider) {
        return Security.getProvider(provider) != null;
    }

    public static void changeProvider(Object provider) {
        if (provider.getClass().getModule().isNamed()) {
            change();
        }
    }

    public static void changeLogging(Object loggerOrHandler) {
        ClewStack stack = directCaller();
        if (stack != null && !loggingRule.test(loggerOrHandler, stack.isForInitializer())) {
            refuse(stack);
        }
    }

    /** Removes the providers that the interpreter's initializers have added, and if asked, those of this JVM's too. */
    public static synchronized void removeProviders(boolean all) {
        if (all) {
            FALLBACK_PROVIDERS.addAll(PROVIDERS);
            PROVIDERS.clear();
        }
        for (String name : FALLBACK_PROVIDERS) {
            Security.removeProvider(name);
        }
        FALLBACK_PROVIDERS.clear();
    }

    /** Returns the stack if the subject itself called the hooked method, or else null. */
    private static ClewStack directCaller() {
        if (!ClewGuard.enter()) {
            return null;
        }
        try {
            ClewStack stack = new ClewStack();
            return stack.isDirect() ? stack : null;
        } finally {
            ClewGuard.leave();
        }
    }

    /** Stops the test, unless the stack is null. */
    private static void refuse(ClewStack stack) {
        if (stack != null) {
            ClewGuard.stop("changes a setting of the JDK, with " + stack.callee());
        }
    }
}
