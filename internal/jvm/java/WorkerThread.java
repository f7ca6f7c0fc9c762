package clew.worker;

/** A thread of the worker's own, which is never taken for one that a subject leaked. */
abstract class WorkerThread extends Thread {
    WorkerThread(String name) {
        super(name);
    }
}
