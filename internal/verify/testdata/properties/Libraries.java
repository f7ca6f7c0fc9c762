package properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.CoreMatchers.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import net.jqwik.api.*;
import net.jqwik.api.constraints.*;
import org.hamcrest.MatcherAssert;

class Libraries {
    @Property void holdsJupiter(@ForAll int a, @ForAll int b) { assertEquals(a + b, b + a, "sum of " + a); assertTrue((a & 1) < 2); assertNotNull(a); }
    @Property void holdsThrows(@ForAll int a) { assertThrows(ArithmeticException.class, () -> Math.floorDiv(a, 0)); }
    @Property void failsJupiter(@ForAll int a) { assertEquals(1, Integer.signum(a ^ 0x5eed_1234) | 1 | a >> 31 >>> 31 & 0, "sign"); }
    @Property void failsAll(@ForAll int a) { assertAll(() -> assertNotEquals(424_242, a), () -> assertTrue(true)); }

    @Property void holdsAssertJ(@ForAll int a, @ForAll @AlphaChars @StringLength(max = 2) String s) {
        assertThat(a & 7).as("masked").isBetween(0, 7).isNotEqualTo(8).isEqualTo(a << 29 >>> 29);
        assertThat(s + "!").isNotEmpty().endsWith("!");
        assertThat(a < 0 || a >= 0).isTrue();
    }
    @Property void holdsAssertJList(@ForAll @Size(2) List<Integer> list) { assertThat(list).hasSize(2).contains(list.get(1)); }
    @Property void holdsSoftly(@ForAll int a) { org.assertj.core.api.SoftAssertions.assertSoftly(softly -> softly.assertThat(a | 1).isNotZero()); }
    @Property boolean holdsWithStatistics(@ForAll int a) { net.jqwik.api.statistics.Statistics.label("sign").collect(a > 0); return true; }
    @Property void failsAssertJ(@ForAll int a) { assertThat(Math.abs(a)).isGreaterThanOrEqualTo(0); }
    @Property void failsAssertJText(@ForAll String s) { assertThat(s.replace("ab", "b")).isEqualTo(s); }

    @Property void holdsHamcrest(@ForAll int a, @ForAll @StringLength(max = 2) String s) {
        MatcherAssert.assertThat(a - a, is(0));
        MatcherAssert.assertThat("x" + s, both(startsWith("x")).and(notNullValue(String.class)));
    }
    @Property void failsHamcrest(@ForAll long a) { MatcherAssert.assertThat(a * 3, not(equalTo(3_000_000_003L))); }
}
