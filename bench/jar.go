package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clew/internal/report"
)

// otherFiles names the row of the tests that belong to no class of the JAR. A dependency may share its packages.
const otherFiles = "other"

// wholeJar gives all the classes to one Clew process, and then judges the suite of each alone.
func (s *session) wholeJar(ctx context.Context, table table, stderr io.Writer) error {
	n := len(s.subjects.classes)
	limit := limitsFor(n*s.opts.budget, time.Duration(n)*s.opts.grace)
	limit.kill = 2 * limit.late
	dir, u, err := s.generate(ctx, s.tools[0], outermostPackages(s.subjects.classes), s.opts.budget, limit)
	if err != nil {
		return err
	}
	files, output, err := readOutput(dir)
	if err != nil {
		return err
	}
	if err := s.keep(filepath.Join(clewName, filepath.Base(s.opts.jar)), files, output); err != nil {
		return err
	}

	records := readRecords(filepath.Join(dir, testsDir))
	var trials []trial
	for _, class := range s.subjects.classes {
		t := trial{class: class, tool: clewName, reported: records[class]}
		suite := map[string]string{}
		if t.reported != nil {
			name := strings.TrimPrefix(filepath.ToSlash(t.reported.File), filepath.ToSlash(filepath.Join(dir, testsDir))+"/")
			if text, ok := files[name]; ok {
				suite[name] = text
				delete(files, name)
			}
			if t.reported.Err != nil {
				t.problems, t.log = []string{"failed"}, t.reported.Err.Error()+"\n"
			}
			t.noteRejections()
			delete(records, class)
		}
		if err := s.judgePart(ctx, &t, class, suite); err != nil {
			return err
		}
		trials = append(trials, t)
		table.printTrial(t)
		if s.opts.missed {
			table.printMissed(t, s.subjects)
		}
	}
	if len(files) > 0 {
		t := trial{class: otherFiles, tool: clewName, reported: &report.Class{}}
		for _, c := range records {
			t.reported.Disagreements += c.Disagreements
		}
		if err := s.judgePart(ctx, &t, s.subjects.classes[0], files); err != nil {
			return err
		}
		t.branches, t.instructions = counter{}, counter{}
		trials = append(trials, t)
		table.printTrial(t)
	}
	table.printTotals(trials, s.tools)
	printJarFigures(table.out, u, trials)

	trials = append(trials, trial{class: s.opts.jar, tool: clewName, usage: u, log: lastLines(output, logLines)})
	printProblems(stderr, trials)
	if slices.ContainsFunc(trials, func(t trial) bool { return len(t.problems) > 0 }) {
		return errors.New("the run had a problem")
	}
	return nil
}

// judgePart judges some of a run's files. To have none is no problem here: not every class of a JAR can be called.
func (s *session) judgePart(ctx context.Context, t *trial, class string, files map[string]string) error {
	if len(files) == 0 {
		t.verdict = s.judge.untested[class]
		return nil
	}
	dir, err := os.MkdirTemp(s.scratch, "part")
	if err != nil {
		return err
	}
	if err := writeFiles(dir, files); err != nil {
		return err
	}
	return s.judgeSuite(ctx, t, class, dir, files)
}

// outermostPackages returns the fewest names that stand for all the classes, given that a package includes its
// subpackages. A class of the default package stands for itself.
func outermostPackages(classes []string) []string {
	var names []string
	for _, class := range classes {
		names = append(names, cmp.Or(strings.TrimSuffix(class[:len(class)-len(simpleName(class))], "."), class))
	}
	slices.Sort(names)
	var outermost []string
	for _, name := range slices.Compact(names) {
		if !slices.ContainsFunc(outermost, func(outer string) bool { return strings.HasPrefix(name, outer+".") }) {
			outermost = append(outermost, name)
		}
	}
	return outermost
}

func printJarFigures(out io.Writer, u usage, trials []trial) {
	var classes, failed, untested, suites, faulty, tests, disagreements int
	for _, t := range trials {
		if t.class != otherFiles {
			classes++
		}
		if t.reported != nil {
			disagreements += t.reported.Disagreements
			if t.reported.Err != nil {
				failed++
			}
		}
		if t.lines == 0 {
			untested++
		} else {
			suites++
		}
		if t.fault != "" {
			faulty++
		}
		tests += t.passed + t.failed
	}
	share := ""
	if tests > 0 {
		share = fmt.Sprintf(", %.3f%% of the tests", 100*float64(disagreements)/float64(tests))
	}
	fmt.Fprintf(out, `
exit code      %d
wall time      %s
peak memory    %s
classes        %d, of which %d failed and %d got no tests
tests          %d
disagreements  %d%s
suites         %d of %d compile and pass
process        %s
`, u.exitCode, u.formatWall(), u.formatMemory(), classes, failed, untested, tests, disagreements, share, suites-faulty, suites, u.status())
}
