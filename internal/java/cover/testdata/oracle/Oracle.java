import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.internal.data.CRC64;

/**
 * Asks JaCoCo for its counters. Each input line holds a class's name, its bytes in base 64, and probe arrays written as
 * "p" and then a 0 or 1 for each probe. Each probe array gets one line of output.
 */
public final class Oracle {
    private Oracle() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        StringBuilder out = new StringBuilder();
        for (String line; (line = in.readLine()) != null; ) {
            String[] words = line.split(" ");
            byte[] bytes = Base64.getDecoder().decode(words[1]);
            for (int i = 2; i < words.length; i++) {
                out.append(count(words[0], bytes, words[i].substring(1))).append('\n');
            }
        }
        System.out.print(out);
    }

    private static String count(String name, byte[] bytes, String bits) {
        boolean[] probes = new boolean[bits.length()];
        for (int i = 0; i < probes.length; i++) {
            probes[i] = bits.charAt(i) == '1';
        }
        ExecutionDataStore store = new ExecutionDataStore();
        store.put(new ExecutionData(CRC64.classId(bytes), name, probes));
        String[] counts = {"0 0 0 0"};
        try {
            new Analyzer(store, c -> counts[0] =
                    c.getBranchCounter().getTotalCount() + " " + c.getBranchCounter().getCoveredCount() + " "
                    + c.getInstructionCounter().getTotalCount() + " " + c.getInstructionCounter().getCoveredCount())
                    .analyzeClass(bytes, name);
        } catch (IOException tooFewProbes) {
            return "-1 -1 -1 -1";
        }
        return counts[0];
    }
}
