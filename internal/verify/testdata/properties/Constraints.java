package properties;

import java.lang.annotation.*;
import java.math.*;
import java.util.*;
import net.jqwik.api.*;
import net.jqwik.api.constraints.*;

/** Each domain is no wider than jqwik's, or a "holds" would fail, and no narrower, or a "fails" would hold. */
class Constraints {
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.PARAMETER, ElementType.TYPE_USE})
    @NumericChars @StringLength(3)
    @interface Code {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Odd {}

    enum Suit { CLUBS, HEARTS, SPADES }

    @Property boolean failsOnce(@ForAll int x) { return x * 31 + 7 != 1_000_000_007; }
    @Property Boolean failsBoxed(@ForAll Long x) { return x != 123_456_789_012L; }
    @Property void failsDeclared(@ForAll int x) throws Exception { if (x == 77_777) throw new IllegalArgumentException(); }
    @Property boolean holdsAssumed(@ForAll int x) { Assume.that(x != Integer.MIN_VALUE); return Math.abs(x) >= 0; }

    @Property boolean holdsRange(@ForAll @IntRange(min = 5, max = 1000) int x) { return x >= 5 && x * x <= 1_000_000; }
    @Property boolean failsRange(@ForAll @IntRange(min = 5, max = 1000) int x) { return x < 1000; }
    @Property boolean holdsFromZero(@ForAll @LongRange(max = 9) long x, @ForAll @ByteRange byte b) { return x >= 0 && b >= 0; }
    @Property boolean holdsSigns(@ForAll @Positive short p, @ForAll @Negative Integer n) { return p > 0 && n < 0; }
    @Property boolean failsOverridden(@ForAll @IntRange(min = 5, max = 9) @Positive int x) { return x >= 5; }

    @Property boolean holdsFinite(@ForAll double x, @ForAll float y) { return x == x && !Float.isInfinite(y); }
    @Property boolean holdsTwoDecimals(@ForAll @DoubleRange(min = 0, max = 1, maxIncluded = false) double x) { return x <= 0.99; }
    @Property boolean failsDecimal(@ForAll double x) { return x <= 1234.561 || x >= 1234.579; }
    @Property boolean failsScale(@ForAll @Scale(3) @FloatRange(max = 1) float x) { return x <= 0.991f || x == 1; }
    @Property boolean holdsBig(@ForAll @BigRange(min = "1", max = "99") BigInteger n) { return n.signum() > 0; }
    @Property boolean failsBig(@ForAll @BigRange(min = "0", max = "1000") BigDecimal n) { return n.compareTo(new BigDecimal("123.45")) != 0; }

    @Property boolean holdsNoNull(@ForAll String s, @ForAll Integer i) { return s != null && i != null && s.length() <= 255; }
    @Property boolean failsWithNull(@ForAll @WithNull String s) { return s.length() >= 0; }
    @Property boolean failsLong(@ForAll String s) { return s.length() < 255; }
    @Property boolean failsWord(@ForAll @AlphaChars String s) { return !s.equals("Sesame"); }
    @Property boolean holdsAlpha(@ForAll @AlphaChars @NotEmpty String s) { return s.charAt(0) >= 'A' && s.charAt(0) != '_'; }
    @Property boolean holdsNoSurrogate(@ForAll char c, @ForAll @NotEmpty String s) { return !Character.isSurrogate(c) && s.charAt(0) != '\ufffe'; }
    @Property boolean holdsNotBlank(@ForAll @NotBlank @StringLength(max = 3) String s) { return !s.trim().isEmpty(); }
    @Property boolean holdsMeta(@ForAll @Code String s) { return Integer.parseInt(s) <= 999; }
    @Property boolean failsMeta(@ForAll @Code String s) { return Integer.parseInt(s) != 42; }
    @Property boolean failsRepeated(@ForAll @CharRange(from = 'a', to = 'c') @CharRange(from = 'x', to = 'z') @Chars('-') String s) { return !s.equals("b-y"); }
    @Property boolean holdsRepeated(@ForAll @CharRange(from = 'a', to = 'c') @CharRange(from = 'x', to = 'z') char c) { return c != 'd'; }

    @Property boolean holdsElements(@ForAll @Size(min = 1, max = 3) List<@IntRange(max = 9) Integer> list) { return list.get(list.size() - 1) < 10; }
    @Property boolean failsSum(@ForAll List<@Positive Integer> list) { return list.size() < 2 || list.get(0) + list.get(1) > 0; }
    @Property boolean holdsUnique(@ForAll @Size(2) @UniqueElements List<Integer> list, @ForAll @Size(min = 2, max = 4) @UniqueElements int[] array) {
        return !list.get(0).equals(list.get(1)) && array[0] != array[1];
    }
    @Property boolean failsArrayElement(@ForAll @IntRange(max = 9) int[] array) { return array.length == 0 || array[0] <= 9; }
    @Property boolean failsShortened(@ForAll @NotEmpty @Size(3) int[] array) { return array.length == 3; }
    @Property boolean failsStrings(@ForAll String[] words) { return words.length != 2 || !words[1].equals("x"); }
    @Property boolean holdsSet(@ForAll @Size(2) Set<Boolean> set) { return set.contains(true); }
    @Property boolean failsMap(@ForAll Map<@AlphaChars String, Integer> map) { return map.getOrDefault("k", 0) != 31_337; }
    @Property boolean failsOptional(@ForAll Optional<Suit> suit) { return suit.orElse(Suit.CLUBS) != Suit.SPADES; }

    @Property boolean openOwnAnnotation(@ForAll @Odd int x) { return x == x; }
    @Property boolean openHuge(@ForAll @BigRange(min = "1e30", max = "2e30") BigInteger n) { return n.bitLength() > 64; }
    @Property boolean openRandom(@ForAll Random random) { return random != null; }
    @Property @Disabled boolean holdsUnlessRun(@ForAll int x) { return false; }
}
