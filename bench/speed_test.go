package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"clew/internal/report"
)

func TestPrintsRatesAndShares(t *testing.T) {
	trialOf := func(class string, paths int64) trial {
		r := trial{class: class, tool: clewName, reported: &report.Class{Stats: &report.Stats{
			Paths: paths, Steps: 6e6, Queries: 10,
			Phases:   []report.Phase{{Name: report.StartUp, Seconds: 1}, {Name: report.Searching, Seconds: 1.5}, {Name: report.Solving, Seconds: 0.5}},
			Stages:   []report.Phase{{Name: "cache", Seconds: 0.1, Answered: 6}, {Name: "external", Seconds: 0.4, Answered: 3}},
			Timeline: []report.Sample{{Seconds: 0.1, Branches: 7}, {Seconds: 0.2, Branches: 8}, {Seconds: 0.5, Branches: 9}},
		}}}
		r.wall, r.branches.total = 4*time.Second, 10
		return r
	}
	var out strings.Builder
	printSpeed(&out, []trial{trialOf("A", 20), trialOf("B", 2000), {class: "A", tool: "peer"}}, []tool{{name: clewName}, {name: "peer"}})
	wantMatches(t, regexp.MustCompile(" +").ReplaceAllString(out.String(), " "),
		`^ A clew 1.200 s 1.500 s - 20 10 3.0 M 10$`,
		`^clew: 100 paths/s`,
		`wall time: start-up 25.0%, search 37.5%, solving 12.5%, process start and exit 25.0%$`,
		`solving: cache 2.5%, external 10.0%$`,
		`20 queries: cache 60.0%, external 30.0%, undecided 10.0%$`)
	if strings.Contains(out.String(), "peer") {
		t.Errorf("a tool with no statistics is listed:\n%s", &out)
	}
}

func TestReadsStatisticsOfTheRealProgram(t *testing.T) {
	var out strings.Builder
	if code := run(t.Context(), []string{"-speed", "-grace", "1h", "-budget", "60", "-args", "-s BFS", "-classpath", signClasses(t), "p.Twin"}, &out, io.Discard); code != 0 {
		t.Fatalf("exit %d\n%s", code, &out)
	}
	wantMatches(t, out.String(), `p.Twin +clew +\S+ s +\S+ s +\S+ s +2 `, `answers to 1 queries: \w+ 100.0%`)
}

func TestInterpretersAgreeOnEveryKernel(t *testing.T) {
	var out, errs strings.Builder
	if code := run(t.Context(), []string{"-suite", "interpreter", "-runs", "1"}, &out, &errs); code != 0 {
		t.Fatalf("exit %d\n%s", code, &errs)
	}
	for _, kernel := range regexp.MustCompile(`public static int (\w+)\(\)`).FindAllStringSubmatch(kernelsSource, -1) {
		wantMatches(t, out.String(), `^ *`+kernel[1]+` +\d+ M .* ms .* ms +\d`)
	}
}
