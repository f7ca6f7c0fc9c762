package main

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/report"
)

func TestWholeJar(t *testing.T) {
	jar := pack(t, signClasses(t))
	out, _ := bench(t, 0, "-suite", "jar", "-jar", jar)
	wantMatches(t, out, `^p.Sign clew 5/6 .* 2 ok$`, `^p.Twin clew 0/2 `, `^total clew 5/8 `, `^mean clew 41.6% `,
		`^exit code 0$`, `^classes 2, of which 0 failed and 1 got no tests$`, `^disagreements 2, 200.000% of`, `^suites 1 of 1 `)

	out, errs := bench(t, 1, "-suite", "jar", "-jar", jar, "-args", "fails")
	wantMatches(t, out, `^p.Sign clew .* FAIL: tests fail$`, `^p.Twin clew .* FAIL: failed$`, `^other clew 0/0 .* FAIL: does not compile$`,
		`^exit code 1$`, `^classes 2, of which 1 failed`, `^suites 0 of 2 `)
	wantMatches(t, errs, "p.Twin: failed: out of luck")

	out, _ = bench(t, 0, "-suite", "jar", "-jar", jar, "-list")
	wantMatches(t, out, `\Ap.Sign\np.Twin\n.*classes.jar\n\z`)
}

func TestOutermostPackages(t *testing.T) {
	got := outermostPackages([]string{"a.b.c.D", "a.bc.E", "a.b.F", "a.b.G", "H"})
	if want := []string{"H", "a.b", "a.bc"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReadsWhatClewPrints(t *testing.T) {
	var out strings.Builder
	summary := report.NewSummary(&out)
	summary.Add(report.Class{Name: "p.A", Tests: 1, File: "a b/ATest.java", Disagreements: 1, Displaced: "Old.java"})
	summary.Add(report.Class{Name: "p.B", Skipped: "no code"})
	summary.Add(report.Class{Name: "p.C", Err: errors.New("full disk"), Tests: 2, File: "CTest.java"})
	summary.Add(report.Class{Name: "p.D", Disagreements: 12, Rejected: []report.Dropped{{Test: "f", Reason: "fails"}}})
	if err := summary.Finish(0); err != nil {
		t.Fatal(err)
	}
	want := map[string]*claim{
		"p.A": {file: "a b/ATest.java", disagreements: 1},
		"p.B": {},
		"p.C": {file: "CTest.java", failure: "p.C: failed: full disk"},
		"p.D": {disagreements: 12, rejections: "  rejected by the last check: f: fails\n"},
	}
	if diff := cmp.Diff(want, readSummary(out.String()), cmp.AllowUnexported(claim{})); diff != "" {
		t.Errorf("%s\nin\n%s", diff, &out)
	}
}
