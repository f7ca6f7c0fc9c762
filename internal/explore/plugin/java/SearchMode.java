package clew.search;

/** A way to drive the search. */
public enum SearchMode {
    /** All methods are explored together. Each side of a fork is a target. */
    SYMBOLIC,
    /** One method is explored at a time. An input runs to its end, and each side that it did not take is a target. */
    CONCRETE
}
