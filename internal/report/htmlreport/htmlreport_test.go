package htmlreport

import (
	"os"
	"regexp"
	"testing"

	"clew/internal/report"
)

func TestClassesAreRankedByTheirSurvivors(t *testing.T) {
	survivors := []report.Survivor{{Method: "Hollow.add", Line: 7, Change: "an operator changes"}, {Method: "Hollow.pay", Line: 9, Change: "a call is left out"}}
	var pages []report.Page
	for _, c := range []report.Class{
		{Name: "Done", Tests: 1, Branches: 2, BranchesCovered: 2, Mutants: 3, MutantsKilled: 3},
		{Name: "Half", Tests: 1, Branches: 2, BranchesCovered: 1, Mutants: 2, MutantsKilled: 2},
		{Name: "Hollow", Tests: 4, Branches: 2, BranchesCovered: 2, Mutants: 5, MutantsKilled: 3, Survivors: survivors, TestsThatCheckNothing: 2},
	} {
		pages = append(pages, report.Page{Class: c})
	}
	file, err := Write(t.TempDir(), pages, "1", nil)
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`8/10 mutants killed \(80%\) in 3 classes, by 6 tests. 2 tests check nothing`,
		`>Hollow</a>.*>3/5<td class="number">2<.*\n.*>Half</a>.*\n.*>Done</a>`,
		`href="#c1-7">7</a>.*Hollow.add<td>an operator changes\n.*href="#c1-9">9</a>.*Hollow.pay<td>a call is left out`,
	} {
		if !regexp.MustCompile(want).Match(page) {
			t.Errorf("no match for %s in\n%s", want, page)
		}
	}
}
