package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks Clew what harm some code could do that has not run. Clew reads the bytecode; see guard/harm.go. */
final class HarmAnalysis {
    private static final int MAX_KNOWN = 1000;

    private final Wire wire;
    private final Map<List<List<String>>, String> known = new HashMap<>();
    private String answer;

    HarmAnalysis(Wire wire) {
        this.wire = wire;
    }

    /** Returns a phrase such as "delete a file", or null for harmless code. The parameters are the fields of Go's guard.Code. */
    synchronized String harmOf(List<String> methods, List<String> tasks, List<String> lambdaHosts, List<String> ifReads) {
        List<List<String>> question = List.of(methods, tasks, lambdaHosts, ifReads);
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
        Wire.Writer frame = Wire.tagged(Reply.HARM_QUESTION);
        for (List<String> part : question) {
            frame.putTexts(part);
        }
        answer = null;
        wire.send(frame);
        while (answer == null) {
            try {
                wait();
            } catch (InterruptedException causedBySubject) {
                continue;
            }
        }
        return answer;
    }

    synchronized void receiveAnswer(String harm) {
        answer = harm;
        notifyAll();
    }
}
