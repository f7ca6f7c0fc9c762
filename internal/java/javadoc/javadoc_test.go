package javadoc

import (
	"fmt"
	"strings"
	"testing"
)

const source = `package shop;

/** A shelf. */
@Path("/api/**")
public final class Shelf<T> {
    /** A field. */
    private final int size = max(1, 2);

    /**
     * @throws IndexOutOfBoundsException if there is none
     */
    @SuppressWarnings({"a)", "b"}) // why (not)
    public <K extends Map<K, T>> List<T> get(@Min(value = 1, message = ",") int index, Map<String, List<Map<K, T>>> more) { return null; }

    /** Nothing. */
    Shelf( ) {}

    /** A pair. */
    record Pair(int a, int b) {}
}
`

func TestReadFindsWhatEachCommentDocuments(t *testing.T) {
	for _, text := range []string{source, strings.ReplaceAll(source, "\n", "\r\n")} {
		var got []string
		for _, c := range Read(text) {
			got = append(got, fmt.Sprint(c.Name, " ", c.Params, " ", c.Names("IndexOutOfBoundsException"), " ", c.Names("BoundsException")))
		}
		if want := "Shelf -1 false false; get 2 true false; Shelf 0 false false; Pair -1 false false"; strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
