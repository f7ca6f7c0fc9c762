package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"clew/internal/java/javatest"
)

// forest has a method for each thing that a strategy may be drawn to: many cheap forks,
// costly ones, nested calls, and a long chain of code that no other path covers.
func forest() string {
	var chain strings.Builder
	for i := range chainLength {
		fmt.Fprintf(&chain, "if (x == %d) return %[1]d;\n", i)
	}
	return `public class Forest {
		public static int wide(int[] a) { int n = 0; for (int x : a) { switch (x) { case 1: n++; break; case 2: n--; break; case 3: n += 2; } } return n; }
		public static int costly(int[] a) { int n = 0; for (int x : a) { if (x * x * 3 > 5000) n++; } return n; }
		public static int nested(int[] a) { return from(a, 0); }
		private static int from(int[] a, int i) { return i == a.length ? 0 : (a[i] > 0 ? 1 : 0) + from(a, i + 1); }
		public static int chain(int x) { ` + chain.String() + ` return -1; }
	}`
}

// crossroads has one fork between two of those things in each method.
const crossroads = `public class Crossroads {
	public static int fresh(int[] a, int x) { return x < 0 ? Forest.wide(a) : Forest.chain(x); }
	public static int tall(int[] a, int x) { return below(a, x < 0 ? 0 : 20); }
	private static int below(int[] a, int calls) { return calls == 0 ? Forest.wide(a) : below(a, calls - 1); }
}`

const chainLength, picks = 30, 400

// A profile sums up the first picks of a search: the means of what the log says of them, and the share of the chain.
type profile map[string]float64

var pickLine = regexp.MustCompile(`trace: pick target=(\S+) depth=(?P<depth>\d+) calls=(?P<calls>\d+) waited=(?P<waited>\d+) cost=(?P<cost>\d+) finds=(?P<finds>\d+)`)

// TestStrategiesAndHeuristicsSteerTheSearch has a row for each in MAZE's tables. Each must differ from uniform
// search in what it is named for. Package strategy tests the exact orders and distributions.
func TestStrategiesAndHeuristicsSteerTheSearch(t *testing.T) {
	t.Parallel()
	java := javatest.Default(t)
	classes := java.Compile(t, map[string]string{"Forest.java": forest(), "Crossroads.java": crossroads})
	environment := append(os.Environ(), "JAVA_HOME="+java.Home)
	run := func(flags string) profile {
		common := []string{"-c", classes, "-o", t.TempDir(), "-l", "TRACE", "--workers", "1", "--max-steps", "25000", "--minimization", "--solver", "none"}
		clew := exec.Command("clew", append(common, strings.Fields(flags)...)...)
		clew.Env = environment
		log, err := clew.CombinedOutput()
		lines := pickLine.FindAllStringSubmatch(string(log), picks)
		if err != nil || len(lines) < picks/4 {
			t.Fatalf("%s: %v, after %d picks\n%s", flags, err, len(lines), log)
		}
		p := profile{}
		for _, line := range lines {
			if line[1] == "Forest.chain" {
				p["chain"] += 1.0 / (2*chainLength + 1)
			}
			for i, name := range pickLine.SubexpNames() {
				if n, err := strconv.ParseFloat(line[i], 64); err == nil && name != "" {
					p[name] += n / float64(len(lines))
				}
			}
		}
		return p
	}
	const (
		all   = " -n Forest"
		fresh = " -n Crossroads -m fresh --indirect-target Forest"
		tall  = " -n Crossroads -m tall"
	)
	uniform := map[string]profile{}
	for _, subject := range []string{all, fresh, tall} {
		uniform[subject] = run("-s Probabilistic -u Uniform" + subject)
	}
	if got, want := run("-s UniformRandom" + all)["depth"], uniform[all]["depth"]; got != want {
		t.Errorf("URS has a mean depth of %v, and PS with Uniform one of %v", got, want)
	}
	// Uniform search soon has all its states on one side of a single fork, so there it is no yardstick.
	yardstick := map[string]profile{all: uniform[all], fresh: uniform[fresh], tall: run("-s BFS" + tall)}
	// A factor above 1 is the least that the measure must rise by, and one below 1 the least that it must fall.
	for _, row := range []struct {
		flags, subject, measure string
		factor                  float64
	}{
		{"-s DepthFirst", all, "depth", 2},
		{"-s BreadthFirst", all, "depth", 0.85},
		{"-s RandomPath", all, "chain", 3},
		{"-s SubpathGuided", all, "chain", 3},
		{"-s PathCoverSearch --path-length-coverage 1", all, "chain", 3},
		{"-s CoverageOptimized", all, "chain", 3},
		{"-s FeasibilityOptimized", all, "cost", 0.6},
		{"-s PS -u DistanceToUncovered", all, "chain", 3},
		{"-s PS -u RecentCoverageDensity", fresh, "finds", 1.1},
		{"-s PS -u RecentCoverageProximity", fresh, "finds", 1.1},
		{"-s PS -u QueryCost", all, "cost", 0.6},
		{"-s PS -u SmallestDepth", all, "depth", 0.85},
		{"-s PS -u GreatestDepth", all, "depth", 1.5},
		{"-s PS -u SmallestCallDepth", tall, "calls", 0.7},
		{"-s PS -u GreatestCallDepth", tall, "calls", 1.2},
		{"-s PS -u ShortestWaitingTime", all, "waited", 0.2},
		{"-s PS -u LongestWaitingTime", all, "waited", 1.2},
		{"-s PS -u SDH,GDH -w 1,20", all, "depth", 1.5},
		{"-s PS -u SDH,GDH -w 20,1", all, "depth", 0.85},
	} {
		got, base := run(row.flags + row.subject)[row.measure], yardstick[row.subject][row.measure]
		if (got > base*row.factor) != (row.factor > 1) || got == uniform[row.subject][row.measure] {
			t.Errorf("%s: %s is %.2f, want it to differ from %.2f by a factor of %v", row.flags, row.measure, got, base, row.factor)
		}
	}
}
