package verify

import (
	"context"
	"embed"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"clew/internal/explore/budget"
	"clew/internal/explore/worker"
	"clew/internal/input/program"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/testcase"
	"clew/internal/vm"
)

//go:embed java/*.java
var launcherSource embed.FS

const launcher = "clew/verify/Launcher"

// Stubs returns a JAR with both Verifier classes, which replay the values in [program.Properties].
// Unless the cache has it, it is built in dir.
func Stubs(ctx context.Context, jdk classpath.JDK, dir string, log *slog.Logger) ([]byte, error) {
	stubs := program.Stubs()
	jar := jvm.Program{Name: "verifier", Sources: launcherSource}
	for _, name := range slices.Sorted(maps.Keys(stubs)) {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return nil, err
		}
		if err := os.WriteFile(file, []byte(stubs[name]), 0o666); err != nil {
			return nil, err
		}
		jar.Flags, jar.Key = append(jar.Flags, filepath.FromSlash(name)), append(jar.Key, stubs[name]...)
	}
	return jar.Jar(ctx, jdk, dir, log)
}

// A programReproducer replays a program through the Launcher, which gives the stubs their values and reports what main throws.
type programReproducer struct{ *programRunner }

func (rep *programReproducer) isSelfContained(ctx context.Context, p point, f finding) bool {
	return rep.run(ctx, p, f.auditLimits()).failure == f.failure && rep.Machine.IsSelfContained()
}

// drawn returns the values that a program draws, as far as the interpreter can follow it.
func (rep *programReproducer) drawn(ctx context.Context, p point) []program.Value {
	rep.run(ctx, p, vm.Limits{Steps: firstSteps << maxLevel})
	return slices.Clone(rep.last.Drawn)
}

func (rep *programReproducer) shrink(ctx context.Context, f finding) point {
	best, effort := rep.drawn(ctx, f.point), budget.StartShrinking(nil, 0)
	try := func(i int, v program.Value) bool {
		mayRun := effort.TakeRun()
		if !mayRun {
			return false
		}
		values := slices.Clone(best)
		values[i] = v
		result := rep.run(ctx, programPoint(program.Model(values)), worker.RerunLimits(f.steps))
		effort.Charge(result.Steps)
		if result.failure == f.failure {
			best = values
		}
		return result.failure == f.failure
	}
	// A second round, since one change often allows another.
	for n := range 2 * len(best) {
		i := n % len(best)
		if v := best[i]; v.Kind == program.String {
			shrink.Text(v.Text, func(text []uint16) bool { return try(i, program.Value{Draw: v.Draw, Text: text}) })
		} else {
			shrink.Number(v.Kind.Descriptor()[0], v.Bits, func(bits uint64) bool { return try(i, program.Value{Draw: v.Draw, Bits: bits}) })
		}
	}
	return programPoint(program.Model(best))
}

func (rep *programReproducer) replay(ctx context.Context, on replayFunc, points []point, timeout time.Duration) ([]observation, error) {
	const strings = "[" + testcase.StringType
	tests, drawn := make([]testcase.Test, len(points)), make([][]program.Value, len(points))
	for i, p := range points {
		drawn[i] = rep.drawn(ctx, p)
		properties := testcase.Value{Kind: testcase.Array, Type: strings}
		for _, property := range program.Properties(drawn[i]) {
			properties.Elems = append(properties.Elems, testcase.Text(property))
		}
		tests[i].Steps = []testcase.Step{{
			Kind: testcase.Call, Member: testcase.Member{Class: launcher, Name: "run", Desc: "(" + testcase.StringType + strings + ")" + strings, Static: true},
			Args: []testcase.Value{testcase.Text(classfile.JavaName(rep.main)), properties},
		}}
	}
	outcomes, err := on(ctx, tests, jvm.ReplayOptions{Timeout: timeout, Isolate: true})
	seen := make([]observation, len(outcomes))
	for i, o := range outcomes {
		var parts []string
		for _, part := range o.Value.Elems {
			parts = append(parts, part.Name())
		}
		// For an exception, the launcher returns the class, file and line of its place, and then its class and superclasses.
		const placeParts = 3
		seen[i].timedOut = o.Kind == testcase.TimedOut
		seen[i].ended, seen[i].threw = o.Kind == testcase.Returned, len(parts) > placeParts
		if !seen[i].threw {
			continue
		}
		// A class or a method that is missing here is a fault of the classpath or of the stubs.
		lineage := parts[placeParts:]
		isUnlinked := slices.Contains(lineage, "java/lang/LinkageError") && lineage[0] != "java/lang/ExceptionInInitializerError"
		if rep.property.forbids(lineage, false) && !isUnlinked {
			line, _ := strconv.Atoi(parts[2]) // The launcher has printed it.
			seen[i].violation = &Violation{Exception: lineage, Place: Place{parts[0], parts[1], line}, Drawn: drawn[i]}
		}
	}
	return seen, err
}
