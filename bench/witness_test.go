package main

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"clew/internal/java/javatest"
)

// The benchmark's denominator counts only feasible branches if some caller can take them all. JaCoCo's own
// command line shows that here, and so also checks the totals that the judge gets from JaCoCo's API.
func TestWitnessTakesEveryBranch(t *testing.T) {
	for _, jdk := range javatest.JDKs(t) {
		t.Run(jdk.String(), func(t *testing.T) {
			s, err := sourceSubjects(jdk, defaultSuite)
			if err != nil || len(s.classes) != 20 {
				t.Fatalf("want 20 subjects, got %v, %v", s.classes, err)
			}
			witness := jdk.CompileDir(t, "witness", "-cp", s.classpath)
			dir := t.TempDir()
			for _, args := range [][]string{
				{"-javaagent:" + javatest.Jar(t, "jacoco-agent") + "=includes=subjects.*", "-cp", witness + listSeparator + s.classpath, "witness.Witness"},
				{"-jar", javatest.Jar(t, "jacoco-cli"), "report", "jacoco.exec", "--classfiles", s.classpath, "--csv", "report.csv"},
			} {
				java := exec.Command(jdk.Tool("java"), append([]string{"-XX:TieredStopAtLevel=1"}, args...)...)
				java.Dir = dir
				if out, err := java.CombinedOutput(); err != nil {
					t.Fatalf("%v: %v\n%s", args, err, out)
				}
			}
			branches := readBranches(t, filepath.Join(dir, "report.csv"))

			j, err := newJudge(t.Context(), jdk, s, 1, 1, dir)
			if err != nil {
				t.Fatal(err)
			}
			defer j.stop()
			for _, class := range s.classes {
				got := branches[class]
				if got.total < 20 || got.covered != got.total {
					t.Errorf("%s: the witness takes %v of the branches; want all, and at least 20", class, got)
				}
				if total := j.untested[class].branches.total; total != got.total {
					t.Errorf("%s: the judge counts %d branches, JaCoCo's report %d", class, total, got.total)
				}
			}
		})
	}
}

// readBranches sums a JaCoCo report by top-level class.
func readBranches(t *testing.T, report string) map[string]counter {
	t.Helper()
	file, err := os.Open(report)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if header := strings.Join(rows[0][5:7], " "); header != "BRANCH_MISSED BRANCH_COVERED" {
		t.Fatalf("unexpected columns %s", header)
	}
	branches := map[string]counter{}
	for _, row := range rows[1:] {
		outer, _, _ := strings.Cut(row[2], ".")
		missed, _ := strconv.Atoi(row[5])
		covered, _ := strconv.Atoi(row[6])
		sum := branches[row[1]+"."+outer]
		sum.add(counter{covered, covered + missed})
		branches[row[1]+"."+outer] = sum
	}
	return branches
}
