package shard

import (
	"slices"
	"testing"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/format"
	"clew/internal/report"
)

// formatted returns a file of Clew's as a formatter has left it.
func formatted(tests ...string) string {
	text := testfile.Marker + "\npackage shop;\nimport org.junit.Test;\nclass CartTest {"
	for _, name := range tests {
		text += " @Test void " + name + "() { Cart." + name + "(); }"
	}
	return testfile.Parse(testfile.Parse(text + " }\n").Stamped("shop.Cart")).WithHeader("/* MIT */\n").Text
}

func TestMergingKeepsTheFormatOrSaysThatItCannot(t *testing.T) {
	dir := t.TempDir()
	merge := func(text string) (*project.TestSource, []string) {
		entries := []Entry{{Directory: ".", Page: report.Page{Class: report.Class{Name: "shop.Cart", TestClass: "shop.CartTest"}, TestText: text}}}
		if err := Write(dir, entries, func(report.Page) {}); err != nil {
			t.Fatal(err)
		}
		return project.ReadTests(project.TestFile(dir, "shop.CartTest")), entries[0].Unformatted
	}
	for _, text := range []string{formatted("b"), formatted("a", "b")} {
		if file, unformatted := merge(text); file.Text != text || unformatted != nil {
			t.Errorf("%v are unformatted, and the file is\n%s", unformatted, file.Text)
		}
	}
	file, unformatted := merge(formatted("b", "c"))
	marked, err := format.Pending(dir).Classes()
	if err != nil || len(file.Tests) != 3 || file.Author != project.ByClew || len(unformatted) != 1 || !slices.Equal(marked, []string{"shop.CartTest"}) {
		t.Errorf("%v: %v are unformatted, %v are marked, and the file is\n%s", err, unformatted, marked, file.Text)
	}
}
