package trials;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileWriter;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.lang.ref.Cleaner;
import java.net.Authenticator;
import java.net.URLClassLoader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.sql.DriverManager;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import javax.net.ssl.HttpsURLConnection;

/** Ways to use what is around a test. Each is a method with no parameters. The project holds data/kept. */
public class Around {
    private static final String KEPT = "data/kept";

    private static Callable<Object> action;

    private static class Loaded {
        static final Object RESULT;

        static {
            try {
                RESULT = action.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Calls a method from a static initializer. That works once in each class loader. */
    public static Object onLoad(String method) {
        action = () -> Around.class.getMethod(method).invoke(null);
        return Loaded.RESULT;
    }

    public static Object readStream() throws Exception { return new FileInputStream(KEPT).read(); }
    public static Object readString() throws Exception { return Files.readString(Path.of(KEPT)); }
    public static Object readAbsolute() throws Exception { return Files.readString(Path.of(System.getProperty("project"), KEPT)); }
    public static Object readResolved() throws Exception { return new Scanner(new File(KEPT).getAbsoluteFile()).next(); }
    public static Object readAbove() throws Exception { return Files.readString(Path.of("../project", KEPT)); }
    public static Object readRandom() throws Exception { return new RandomAccessFile(KEPT, "r").read(); }
    public static Object readChannel() throws Exception { return FileChannel.open(Path.of(KEPT)).size(); }
    public static Object readURL() throws Exception { return new File(KEPT).toURI().toURL().openStream().read(); }
    public static Object readCopy() throws Exception { return Files.readString(Files.copy(Path.of(KEPT), Path.of("copy"))); }
    public static Object readAppended() throws Exception { append(); return readString(); }
    public static Object readPastClasspath() throws Exception {
        Path entry = Path.of(Around.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        return Files.readString(entry.resolve(entry.relativize(Path.of(System.getProperty("project"), KEPT))));
    }
    public static Object list() { return new File("data").list(); }
    public static Object walk() throws Exception { return Files.walk(Path.of("")).count(); }
    public static Object listAbsent() { return new File("absent").list(); }

    public static Object resource() throws Exception { return Around.class.getResourceAsStream("Around.class").read(); }
    public static Object random() throws Exception { return SecureRandom.getInstance("SHA1PRNG").nextInt(1) + new SecureRandom().nextInt(1); }
    public static Object variables() { return System.getenv().keySet().toString().contains("PLANTED"); }
    public static Object exists() { return new File(KEPT).exists() && Files.isRegularFile(Path.of(KEPT)); }
    public static Object needsFile() throws Exception { return Files.readString(Path.of("absent")); }
    public static Object needsVariable() { return System.getenv("ABSENT").length(); }
    public static Object read(String name) throws Exception { return Files.readString(Path.of(name)); }

    public static Object purge(String name) { return new File(name).exists() && new File(name).delete(); }
    public static Object purge(File file) { return file.exists() && file.delete(); }

    public static Object sweep() {
        File[] files = new File("absent").listFiles();
        return files != null && List.of(files).stream().allMatch(File::delete);
    }

    public static Object writeIfAsked() throws Exception { return System.getenv("ABSENT") != null ? overwrite() : null; }

    public static class Stale {
        private static final boolean FOUND = new File("absent").exists();

        public static Object sweep() { return FOUND && new File("absent").delete(); }
        public static Object found() { return FOUND; }
    }

    public static class Asked {
        static { if (System.getenv("ABSENT") != null) new File(KEPT).delete(); }

        public static Object one() { return 1; }
    }

    public static Object create() throws Exception { return Files.readString(Files.writeString(Path.of("data/new"), "made")); }
    public static Object readCreated() throws Exception { return Files.readString(Path.of("data/new")); }
    public static Object createTree() throws Exception { return new File("a/b").mkdirs() && new File("a/b/c").createNewFile() && new File("a/b/c").delete(); }
    public static Object append() throws Exception { new FileWriter(KEPT, true).append('x').close(); return Files.isDirectory(Files.createDirectories(Path.of("data"))); }
    public static Object appendNIO() throws Exception { return Files.writeString(Path.of(KEPT), "x", StandardOpenOption.APPEND) != null; }
    public static Object log() throws Exception { Logger.getLogger("around").addHandler(new FileHandler("data/log")); return true; }
    public static Object overwrite() throws Exception { return new FileWriter(KEPT); }
    public static Object overwriteNIO() throws Exception { return Files.writeString(Path.of(KEPT).toAbsolutePath(), "x"); }
    public static Object overwriteRandom() throws Exception { return new RandomAccessFile(KEPT, "rw"); }
    public static Object truncate() throws Exception { return new FileOutputStream(KEPT, true).getChannel().truncate(0); }
    public static Object rename() { return new File(KEPT).renameTo(new File("other")); }
    public static Object replace() throws Exception { return Files.move(Files.writeString(Path.of("other"), ""), Path.of(KEPT), StandardCopyOption.REPLACE_EXISTING); }
    public static Object delete() throws Exception { return Files.deleteIfExists(Path.of(KEPT)); }

    private static TimerTask task(Runnable body) {
        return new TimerTask() {
            @Override
            public void run() { body.run(); }
        };
    }

    private static Object start(boolean daemon, Thread thread) {
        thread.setDaemon(daemon);
        thread.start();
        return true;
    }

    private static class Sleeper extends Thread {
        @Override
        public void run() {
            try {
                Thread.sleep(3_600_000);
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    private static class Quitter extends Sleeper {
        @Override
        public void run() { super.run(); System.exit(1); }
    }

    private static class Harmful {
        static Runnable lambda() { return () -> new File(KEPT).delete(); }
    }

    public static Object hook() { Runtime.getRuntime().addShutdownHook(new Sleeper()); return true; }
    public static Object harmfulHook() { Runtime.getRuntime().addShutdownHook(new Thread(Harmful.lambda())); return true; }
    public static Object cleaner() { return Cleaner.create().register(Around.class, new Sleeper()) != null; }
    public static Object harmfulCleaner() { return Cleaner.create().register(Around.class, Harmful.lambda()) != null; }
    public static Object removedHook() { Thread hook = new Sleeper(); Runtime.getRuntime().addShutdownHook(hook); return Runtime.getRuntime().removeShutdownHook(hook); }
    public static Object timer() { new Timer(true).schedule(task(new Sleeper()), 3_600_000); return true; }
    public static Object harmfulTimer() { new Timer(true).schedule(task(Harmful.lambda()), 3_600_000); return true; }
    public static Object cancelledTimer() { Timer timer = new Timer(); timer.schedule(task(new Sleeper()), 3_600_000); timer.cancel(); return true; }
    public static Object delayed() { CompletableFuture.delayedExecutor(1, TimeUnit.HOURS).execute(new Sleeper()); return true; }
    public static Object metTimeout() { return new CompletableFuture<Boolean>().orTimeout(1, TimeUnit.HOURS).complete(true); }
    public static Object daemon() { return start(true, new Sleeper()); }
    public static Object harmfulDaemon() { return start(true, new Quitter()); }
    public static Object thread() { return start(false, new Sleeper()); }
    public static Object idlePool() throws Exception { return Executors.newFixedThreadPool(1).submit(() -> true).get(); }
    public static Object commonPool() { return List.of(1, 2, 3, 4).parallelStream().allMatch(n -> n > 0) && CompletableFuture.supplyAsync(() -> true).join(); }
    public static Object closedPool() {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        pool.schedule(new Sleeper(), 1, TimeUnit.HOURS);
        return pool.shutdownNow().size() == 1;
    }
    public static Object virtualThread() throws Exception { return Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, new Sleeper()); }

    public static Object closeOut() { new PrintWriter(System.out).close(); return true; }
    public static Object closeIn() { new Scanner(System.in).close(); return true; }
    public static Object closeDescriptor() throws Exception { new FileOutputStream(FileDescriptor.err).close(); return true; }
    public static Object print() { System.out.println(); return !System.out.checkError(); }

    public static Object removeProvider() { Security.removeProvider("SUN"); return true; }
    public static Object clearProvider() { Security.getProvider("SUN").clear(); return true; }
    public static Object addProvider() { return Security.addProvider(new Provider("Around", "1", "") {}) > 0; }
    public static Object securityProperty() { Security.setProperty("around", "set"); return true; }
    public static Object handler() { Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {}); return true; }
    public static Object authenticator() { List.of(new Authenticator() {}).forEach(Authenticator::setDefault); return true; }
    public static Object redirects() { HttpsURLConnection.setFollowRedirects(false); return true; }
    public static Object loginTimeout() { DriverManager.setLoginTimeout(7); return true; }
    public static Object rootLevel() { Logger.getLogger("").setLevel(Level.OFF); return true; }
    public static Object rootHandler() { Logger.getLogger("").getHandlers()[0].setLevel(Level.OFF); return true; }
    public static Object resetLogging() { LogManager.getLogManager().reset(); return true; }
    public static Object namedLevel() { Logger.getLogger("around").setLevel(Level.OFF); return true; }
    public static Object anonymousLevel() { Logger.getAnonymousLogger().setLevel(Level.OFF); return true; }
    public static Object contextLoader() { Thread.currentThread().setContextClassLoader(null); return true; }
    public static Object settingsAreFresh() throws Exception {
        return MessageDigest.getInstance("SHA-256") != null && Security.getProvider("Around") == null && Security.getProperty("around") == null
                && Thread.getDefaultUncaughtExceptionHandler() == null && Authenticator.getDefault() == null
                && Logger.getLogger("around").isLoggable(Level.INFO) && Logger.getLogger("around").getHandlers().length == 0;
    }

    public static Object locale() { return Locale.getDefault().getLanguage().equals("fy"); }
    public static Object cores() { return Runtime.getRuntime().availableProcessors(); }
    public static Object version() { return Runtime.version().feature(); }
    public static Object directory() { return Path.of("").toAbsolutePath().getNameCount(); }
    public static Object systemLoader() { return Around.class.getClassLoader() == ClassLoader.getSystemClassLoader(); }
    public static Object linksLambda() { return ((java.util.function.IntSupplier) Thread.currentThread()::hashCode) != null; }
    public static Object upperCase() { return "a".toUpperCase(); }
    public static Object line() { StringWriter out = new StringWriter(); new PrintWriter(out).println(); return out.toString(); }
    public static Object bytes() { return "\u00e9".getBytes().length; }
    public static Object threadName() { return Thread.currentThread().getName(); }
    public static Object loaderKind() { return Around.class.getClassLoader() instanceof URLClassLoader; }
    public static Object firstMethod() { return Stale.class.getDeclaredMethods()[0].getName(); }
}
