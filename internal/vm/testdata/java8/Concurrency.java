import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** What java.util.concurrent does on one thread. */
public class Concurrency {
    private static final class Counter {
        static final AtomicIntegerFieldUpdater<Counter> SMALL = AtomicIntegerFieldUpdater.newUpdater(Counter.class, "small");
        static final AtomicLongFieldUpdater<Counter> LARGE = AtomicLongFieldUpdater.newUpdater(Counter.class, "large");
        static final AtomicReferenceFieldUpdater<Counter, String> NAME = AtomicReferenceFieldUpdater.newUpdater(Counter.class, String.class, "name");
        volatile int small;
        volatile long large;
        volatile String name;
    }

    public static long atomics(int a, long b, boolean z, int i) {
        AtomicInteger n = new AtomicInteger(a);
        AtomicLongArray cells = new AtomicLongArray(3);
        AtomicReferenceArray<String> names = new AtomicReferenceArray<>(3);
        LongAdder sum = new LongAdder();
        sum.add(b);
        cells.addAndGet(i, b);
        names.compareAndSet(1, null, "x");
        return (n.compareAndSet(1, 9) ? 1 : 0) + n.incrementAndGet() + cells.get(1) + sum.sum() + (new AtomicBoolean(z).compareAndSet(true, false) ? 5 : 6)
            + new AtomicReference<>(names.get(i)).updateAndGet(s -> s + "y").length();
    }
    public static String updaters(int a, long b, String s) {
        Counter c = new Counter();
        Counter.NAME.compareAndSet(c, null, s);
        return Counter.SMALL.addAndGet(c, a) + Counter.LARGE.getAndSet(c, b) + c.large > 0 ? c.name : "";
    }
    public static int futures(int a) throws Exception {
        FutureTask<Integer> task = new FutureTask<>(() -> a + 1);
        task.run();
        return CompletableFuture.completedFuture(a).thenApply(x -> 10 / x).exceptionally(e -> -1).thenCombine(CompletableFuture.completedFuture(task.get()), Integer::sum).join();
    }
    public static Object[] queues(int a, int b) throws InterruptedException {
        Queue<Integer> linked = new ConcurrentLinkedQueue<>(Arrays.asList(a, b));
        BlockingQueue<Integer> bounded = new ArrayBlockingQueue<>(1), blocking = new LinkedBlockingQueue<>(linked);
        return new Object[] {linked.poll(), bounded.offer(a), bounded.offer(b), blocking.take(), new ConcurrentSkipListSet<>(linked).first(),
            new CopyOnWriteArrayList<>(blocking).addIfAbsent(a), new ConcurrentLinkedDeque<>(linked).peekLast()};
    }
    public static int locks(boolean twice, byte permits) throws InterruptedException {
        ReentrantLock lock = new ReentrantLock();
        ReadWriteLock shared = new ReentrantReadWriteLock();
        CountDownLatch latch = new CountDownLatch(1);
        StampedLock stamped = new StampedLock();
        stamped.unlockWrite(stamped.writeLock());
        lock.lockInterruptibly();
        if (twice) lock.lock();
        lock.newCondition().signalAll();
        shared.readLock().lock();
        latch.countDown();
        latch.await();
        lock.unlock();
        return lock.getHoldCount() + (shared.writeLock().tryLock() ? 10 : 20) + (new Semaphore(permits).tryAcquire(2) ? 100 : 200);
    }
    public static int locals(int a) {
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> a);
        ClassValue<Integer> lengths = new ClassValue<Integer>() {
            @Override protected Integer computeValue(Class<?> type) { return type.getName().length(); }
        };
        local.set(local.get() + lengths.get(String.class));
        int kept = local.get();
        local.remove();
        Thread.currentThread().interrupt();
        return kept + local.get() + (Thread.interrupted() ? 1 : 0);
    }
    public static long seeded(long seed) { return new Random(seed).nextInt(16) + new SplittableRandom(seed).nextLong(); }
    public static boolean unseeded() {
        return new Random().nextInt(5) < 5 && ThreadLocalRandom.current().nextInt(5) < 5 && new java.security.SecureRandom().nextInt(5) < 5
            && UUID.randomUUID().version() == 4 && Math.random() < 1;
    }
}
