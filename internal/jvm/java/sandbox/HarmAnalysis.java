package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.Reply;
import java.util.List;

/** Asks Clew what harm some code could do that has not run. Clew reads the bytecode; see guard/harm.go. */
final class HarmAnalysis {
    private final Wire wire;
    private String answer;

    HarmAnalysis(Wire wire) {
        this.wire = wire;
    }

    /** Returns a phrase such as "delete a file", or null for harmless code. The parameters are the fields of Go's guard.Code. */
    synchronized String harmOf(List<String> methods, List<String> tasks, List<String> lambdaHosts, List<String> ifReads) {
        Wire.Writer frame = Wire.tagged(Reply.HARM_QUESTION);
        for (List<String> part : List.of(methods, tasks, lambdaHosts, ifReads)) {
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
        return answer.isEmpty() ? null : answer;
    }

    synchronized void receiveAnswer(String harm) {
        answer = harm;
        notifyAll();
    }
}
