package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"clew/internal/input/program"
	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/verify"
)

// stubsFile is the name of the JAR whose Verifier classes replay a counterexample.
const stubsFile = "verifier.jar"

// verifyProgram gives a main method its verdict, and writes each counterexample.
func (r *run) verifyProgram(ctx context.Context, target project.Target, summary *report.Class) error {
	scratch, err := os.MkdirTemp("", "clew-")
	if err != nil {
		return fmt.Errorf("cannot make a scratch directory: %w; set TMPDIR to a writable directory", err)
	}
	defer os.RemoveAll(scratch)
	stubs, err := verify.Stubs(ctx, r.path.JDK(), scratch, r.Log)
	if err != nil {
		return err
	}
	if err := project.WriteFile(filepath.Join(scratch, stubsFile), stubs); err != nil {
		return err
	}
	// The run's own JVM serves the fallback. This one has the stubs in front of any Verifier of the user's.
	stubbed, err := classpath.Open(r.path.JDK(), r.classpathAfter(filepath.Join(scratch, stubsFile)))
	if err != nil {
		return err
	}
	defer stubbed.Close()
	args, _ := r.Steering.Options()
	replayer := jvm.Start(jvm.Options{Path: stubbed, Args: args, Forbidden: r.steering.Guarded, Log: r.Log})
	defer replayer.Close()

	opts := r.verifyOptions()
	opts.JVM = replayer
	claim, err := verify.Program(ctx, program.Options{Classes: r.path, Fallback: r.fallback, Main: target.Class.Name}, opts)
	if err != nil {
		return err
	}
	summary.Stop = "verification has ended"
	verdict := r.verdictOf(claim, summary)
	summary.Verdicts, summary.Explored = []report.Verdict{verdict}, claim.Paths
	for i, v := range claim.Violations {
		verdict.Violations[i].Input = describeDrawn(v.Drawn)
		file, err := r.writeCounterexample(target, i, v.Drawn, stubs)
		if err != nil {
			return err
		}
		verdict.Violations[i].Replay, summary.File = "java "+project.ShellWord("@"+file), filepath.Dir(file)
	}
	return nil
}

func (r *run) classpathAfter(first string) string {
	return strings.Join(append([]string{first}, r.path.Entries()...), string(filepath.ListSeparator))
}

func describeDrawn(drawn []program.Value) []string {
	if len(drawn) == 0 {
		return []string{"(it draws no input)"}
	}
	lines := make([]string, len(drawn))
	for i, v := range drawn {
		lines[i] = v.Kind.Method() + "() = " + v.Literal()
	}
	return lines
}

// argumentEscaper quotes for an argument file of the java launcher.
var argumentEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// writeCounterexample writes the stubs, and a file of arguments that makes a plain JVM fail. It returns that file.
func (r *run) writeCounterexample(target project.Target, index int, drawn []program.Value, stubs []byte) (string, error) {
	dir := filepath.Join(cmp.Or(r.module.Tests, "."), target.Name+"-counterexample")
	jar, err := filepath.Abs(filepath.Join(dir, stubsFile))
	if err != nil {
		return "", err
	}
	arguments := []string{"-ea", "-cp", r.classpathAfter(jar)}
	for _, property := range program.Properties(drawn) {
		if !strings.HasSuffix(property, "s=") || strings.Count(property, "=") > 1 {
			arguments = append(arguments, "-D"+property)
		}
	}
	text := "# A counterexample from Clew, format 1. Run it with: java @FILE\n"
	for _, argument := range append(arguments, target.Name) {
		text += `"` + argumentEscaper.Replace(argument) + "\"\n"
	}
	file := filepath.Join(dir, fmt.Sprintf("%d.args", index+1))
	if err := project.WriteFile(jar, stubs); err != nil {
		return "", err
	}
	return file, project.WriteFile(file, []byte(text))
}
