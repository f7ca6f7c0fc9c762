package main

import (
	"errors"
	"slices"
	"strings"
	"testing"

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

func TestReadsRunRecords(t *testing.T) {
	output, files := t.TempDir(), map[string]string{"Other-run-status.json": `{"target": "Other"}`}
	add := func(dir string, c report.Class, failure error) {
		record := report.NewRecord("", c.Name)
		record.Finish(c, failure)
		text, err := record.JSON()
		if err != nil {
			t.Fatal(err)
		}
		files[dir+c.Name+"-run-status.json"] = string(text)
	}
	add(".clew/", report.Class{Name: "p.A", Disagreements: 12, Rejected: []report.Dropped{{Test: "f", Reason: "fails"}}}, nil)
	add("", report.Class{Name: "p.B", File: "BTest.java"}, errors.New("full disk"))
	if err := writeFiles(output, files); err != nil {
		t.Fatal(err)
	}
	got := readRecords(output)
	if len(got) != 2 || got["p.A"].Disagreements != 12 || got["p.B"].File != "BTest.java" || got["p.B"].Err.Error() != "p.B: failed: full disk" {
		t.Fatalf("got %+v", got)
	}
	a := trial{reported: got["p.A"]}
	a.noteRejections()
	if !slices.Equal(a.problems, []string{"tests rejected"}) || !strings.Contains(a.log, "f: fails") {
		t.Errorf("got the problems %q and the log %q", a.problems, a.log)
	}
}
