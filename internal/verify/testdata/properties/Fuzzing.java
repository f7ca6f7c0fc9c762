package properties;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.*;
import java.util.*;
import org.junit.jupiter.api.*;

class Fuzzing {
    record Point(@InRange(min = 0, max = 99) int x, @NotNull String label) {}

    private int magic;

    @BeforeEach void setUp() { magic = 0xcafe; }

    @FuzzTest void failsHeader(byte[] data) { assert data.length < 3 || (data[0] << 8 & 0xff00 | data[2] & 0xff) != magic; }
    @FuzzTest void holdsNotNull(byte[] data) { assert data.length >= 0; }

    @FuzzTest void failsConsumed(FuzzedDataProvider data) {
        int n = data.consumeInt(10, 1_000_000);
        assert n != 987_654 || !data.consumeString(8).equals("key") || data.consumeBytes(2)[1] != 7 || !data.consumeBoolean();
    }
    @FuzzTest void holdsBounds(FuzzedDataProvider data) {
        int n = data.consumeInt(1, 9);
        assert data.consumeInt(0, n) < 10 && data.consumeAsciiString(n).length() < 10 && data.consumeProbabilityDouble() <= 1;
        assert data.pickValue(new int[] {2, 4}) % 2 == 0;
    }
    @FuzzTest void holdsExhausted(FuzzedDataProvider data) { data.consumeRemainingAsBytes(); assert data.consumeInt(3, 9) == 3 && data.remainingBytes() == 0; }
    @FuzzTest void failsInLoop(FuzzedDataProvider data) {
        for (int sum = 0; data.remainingBytes() > 0; sum += data.consumeByte()) assert sum != 200;
    }
    @FuzzTest void openCounted(FuzzedDataProvider data) { if (data.remainingBytes() == 4) { data.consumeInt(); assert data.consumeLong() == 0; } }

    @FuzzTest void failsNullable(String s) { s.length(); }
    @FuzzTest void holdsAnnotated(@InRange(min = -5, max = 5) long n, @NotNull @Ascii @WithUtf8Length(min = 1, max = 4) String s, byte @NotNull @WithLength(max = 2) [] b) {
        assert n * n <= 25 && s.charAt(0) < 128 && b.length < 3;
    }
    @FuzzTest void holdsWellFormed(@NotNull @WithUtf8Length(max = 3) String s) { assert s.isEmpty() || !Character.isSurrogate(s.charAt(0)); }
    @FuzzTest void failsNaN(@DoubleInRange(min = 0, max = 1) double x) { assert x >= 0; }
    @FuzzTest void holdsAssumption(int x) { Assumptions.assumeTrue(x > 0); assert -x < 0; }

    @Nested
    class Records {
        @FuzzTest void failsRecord(@NotNull List<@NotNull Point> points) { assert points.isEmpty() || points.get(0).x != 99 || points.get(0).label.isEmpty(); }
    }
}
