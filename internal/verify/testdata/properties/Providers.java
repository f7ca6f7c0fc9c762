package properties;

import java.util.*;
import net.jqwik.api.*;

class Providers {
    record Range(int low, int high) {}

    @Provide Arbitrary<Integer> years() { return Arbitraries.integers().between(1900, 2100); }
    @Provide Arbitrary<Integer> evens() { return years().filter(y -> y % 4 == 0).map(y -> y / 2); }
    @Provide("codes") Arbitrary<String> anyCode() { return Arbitraries.oneOf(Arbitraries.of("EUR", "USD"), Arbitraries.strings().numeric().ofLength(3)); }
    @Provide Arbitrary<Range> ranges() { return Combinators.combine(years(), years()).as(Range::new).filter(r -> r.low <= r.high); }
    @Provide Arbitrary<List<Integer>> lists() { return Arbitraries.integers().between(1, 3).flatMap(n -> years().list().ofSize(n)); }
    @Provide Arbitrary<StringBuilder> builders() { return Arbitraries.strings().map(StringBuilder::new); }
    @Provide Arbitrary<Integer> lazy() { return Arbitraries.lazy(this::years); }

    @Property boolean holdsBetween(@ForAll("years") int y) { return y >= 1900; }
    @Property boolean failsBetween(@ForAll("years") int y) { return y % 400 != 0; }
    @Property boolean holdsMapped(@ForAll("evens") int n) { return n % 2 == 0; }
    @Property boolean holdsOneOf(@ForAll("codes") String code) { return code.length() == 3; }
    @Property boolean failsOneOf(@ForAll List<@From("codes") String> codes) { return !codes.contains("978"); }
    @Property boolean holdsCombined(@ForAll("ranges") Range r) { return r.high - r.low >= 0; }
    @Property boolean failsCombined(@ForAll("ranges") Range r) { return r.high - r.low != 199; }
    @Property boolean holdsDependent(@ForAll("lists") List<Integer> list) { return list.get(0) > 0 && list.size() < 4; }
    @Property boolean hidesUnwritable(@ForAll("builders") StringBuilder text) { return text.length() != 1; }
    @Property boolean openUnknownCall(@ForAll("lazy") int y) { return y >= 1900; }
}
