package properties;

import java.util.*;
import net.jqwik.api.*;
import net.jqwik.api.lifecycle.*;

interface Unimplemented {
    @Property default boolean holdsWhereItRuns(@ForAll String s) { return s.length() >= 0; }

    static void holdsUnlessVerified(String s) { s.length(); }
}

class Lifecycle {
    interface Contract {
        int twice(int x);

        @Property default boolean holdsEven(@ForAll int x) { return twice(x) % 2 == 0; }
    }

    private int limit, tries;
    private List<Integer> seen;

    @BeforeProperty void chooseLimit() { limit = 900_001; }

    @BeforeTry void forget() { seen = new ArrayList<>(); }

    @Property boolean failsAtLimit(@ForAll int x) { return x != limit; }
    @Property boolean holdsFresh(@ForAll int x) { seen.add(x); return seen.size() == 1; }
    @Property boolean hidesSecondTry(@ForAll int x) { return ++tries < 2; }

    @Group
    class Inner implements Contract {
        @Override public int twice(int x) { return x + x; }

        @Property boolean failsInGroup(@ForAll int x) { return twice(x) != limit + 1; }
    }
}
