package clew.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks Clew what some code could do that has not run. Clew reads the bytecode; see reach.go. */
final class Reach {
    /** The first byte of a question, and of its answer. */
    static final byte MARK = -2;

    private static final int MAX_KNOWN = 1000;

    private final OutputStream replies;
    private final Map<List<List<String>>, String> known = new HashMap<>();
    private String answer;

    Reach(OutputStream replies) {
        this.replies = replies;
    }

    /**
     * Returns a phrase such as "delete a file", or null for harmless code. The code is some methods, some classes of
     * tasks, and the lambdas of some classes. If there are conditions, it must also read a static field of one of those classes.
     */
    synchronized String harmOf(List<String> methods, List<String> tasks, List<String> lambdaHosts, List<String> conditions) {
        List<List<String>> question = List.of(methods, tasks, lambdaHosts, conditions);
        String harm = known.get(question);
        if (harm == null) {
            harm = ask(question);
            if (known.size() == MAX_KNOWN) {
                known.clear();
            }
            known.put(question, harm);
        }
        return harm.isEmpty() ? null : harm;
    }

    private String ask(List<List<String>> question) {
        Wire frame = new Wire().putByte(MARK);
        for (List<String> part : question) {
            frame.putTexts(part);
        }
        answer = null;
        try {
            frame.send(replies);
        } catch (IOException clewIsGone) {
            throw new UncheckedIOException(clewIsGone);
        }
        while (answer == null) {
            try {
                wait();
            } catch (InterruptedException causedBySubject) {
                continue;
            }
        }
        return answer;
    }

    synchronized void hear(ByteBuffer frame) {
        frame.get();
        answer = Wire.text(frame);
        notifyAll();
    }
}
