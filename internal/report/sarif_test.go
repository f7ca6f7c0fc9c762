package report

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The wanted hashes are those that the algorithm of GitHub's upload-sarif action gives.
func TestLineHashesAreGitHubs(t *testing.T) {
	got := lineHashes([]byte("\ufeffa b\r\n\t😀\xe9\r" + strings.Repeat(strings.Repeat("x", 100)+"\n", 2)))
	if diff := cmp.Diff([]string{"1c78102eb6227174:1", "75432fe9bfbaf844:1", "52b56201ffb58620:1", "52b56201ffb58620:2", "c129715d7a2bc9a3:1"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const cart = `package shop;
/** class Cart has add(int n) { */
public class Cart {
    class Line {
        void add(int n) {}
    }
    Cart() { add(1); }
    int add(@Min(1) final int n)
            throws Exception { return 1; }
    <T> void add(java.util.Map<String, T> all) {}
    void add(String... names) {}
    void add(String name) {}
}`

func TestDeclarationLine(t *testing.T) {
	for method, want := range map[string]int{
		"shop.Cart$Line.add": 5, "shop.Cart.<init>": 7, "shop.Cart.add(int)": 8, "shop.Cart.add(java.util.Map)": 10,
		"shop.Cart.add(java.lang.String[])": 11, "shop.Cart.add(String)": 12, "shop.Cart.generated": 3, "shop.Other.run": 1,
	} {
		if got := declarationLine(cart, method); got != want {
			t.Errorf("%s: line %d, want %d", method, got, want)
		}
	}
}

func TestAResultStandsOnALineOfTheRepository(t *testing.T) {
	read := func(path string) (string, []byte) {
		if path != "Cart.java" {
			return path, nil
		}
		return "my app/Cart.java", []byte(cart)
	}
	for _, thrower := range []Source{{Path: "Cart.java"}, {Path: "org/Library.java", Line: 90}, {Path: "Cart.java", Line: 7}} {
		verdict := Verdict{Method: "shop.Cart.<init>", Source: Source{Path: "Cart.java"}, Violations: []Violation{{Source: thrower}}}
		file, err := SARIF{Verdicts: []Verdict{verdict}, Read: read}.JSON()
		for _, want := range []string{
			`"uri": "my%20app/Cart.java"`, `"startLine": 7`, `"startColumn": 5`, `"endLine": 7`, `"endColumn": 23`,
			`"primaryLocationLineHash": "` + lineHashes([]byte(cart))[6],
		} {
			if err != nil || !strings.Contains(string(file), want) {
				t.Fatalf("thrown at %v: no %s (%v) in:\n%s", thrower, want, err, file)
			}
		}
	}
}
