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
	"clew/internal/verify"
)

// stubsFile is the name of the JAR whose Verifier classes replay a counterexample.
const stubsFile = "verifier.jar"

// verifyProgram gives a main method its verdict, and writes each counterexample.
func (c *class) verifyProgram(ctx context.Context) error {
	m := c.module
	scratch, err := jvm.ScratchDir()
	if err != nil {
		return fmt.Errorf("cannot make a scratch directory: %w; set TMPDIR to a writable directory", err)
	}
	defer os.RemoveAll(scratch)
	stubs, err := verify.Stubs(ctx, m.path.JDK(), scratch, c.opts.Log)
	if err != nil {
		return err
	}
	if err := project.WriteFile(filepath.Join(scratch, stubsFile), stubs); err != nil {
		return err
	}
	// The module's own JVM serves the fallback. The one that replays has the stubs in front of any Verifier of the user's.
	stubbed, err := classpath.Open(m.path.JDK(), m.classpathAfter(filepath.Join(scratch, stubsFile)))
	if err != nil {
		return err
	}
	defer stubbed.Close()
	replayer := m.startJVM(stubbed)
	defer replayer.Close()

	opts := c.verifyOptions()
	opts.JVM = replayer
	claim, err := verify.Program(ctx, program.Options{Classes: m.path, Fallback: m.jvms.fallback, Main: c.target.Class.Name}, opts)
	if err != nil {
		return err
	}
	c.summary.Stop, c.summary.Explored = "verification has ended", claim.Paths
	violations := c.addVerdict(claim)
	for i, v := range claim.Violations {
		violations[i].Input = describeDrawn(v.Drawn)
		file, err := c.writeCounterexample(i, v.Drawn, stubs)
		if err != nil {
			return err
		}
		violations[i].Replay, c.summary.File = "java "+project.ShellWord("@"+file), filepath.Dir(file)
	}
	return nil
}

// classpathAfter returns the classpath with one more entry in front.
func (m *module) classpathAfter(first string) string {
	return strings.Join(append([]string{first}, m.path.Entries()...), string(filepath.ListSeparator))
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
func (c *class) writeCounterexample(index int, drawn []program.Value, stubs []byte) (string, error) {
	dir := filepath.Join(cmp.Or(c.module.Tests, "."), c.target.Name+"-counterexample")
	jar, err := filepath.Abs(filepath.Join(dir, stubsFile))
	if err != nil {
		return "", err
	}
	arguments := []string{"-ea", "-cp", c.module.classpathAfter(jar)}
	for _, property := range program.Properties(drawn) {
		// A kind of value that the program does not draw has an empty list, such as "concolic.ints=".
		if !strings.HasSuffix(property, "s=") || strings.Count(property, "=") > 1 {
			arguments = append(arguments, "-D"+property)
		}
	}
	text := "# A counterexample from Clew, format 1. Run it with: java @FILE\n"
	for _, argument := range append(arguments, c.target.Name) {
		text += `"` + argumentEscaper.Replace(argument) + "\"\n"
	}
	file := filepath.Join(dir, fmt.Sprintf("%d.args", index+1))
	if err := project.WriteFile(jar, stubs); err != nil {
		return "", err
	}
	return file, project.WriteFile(file, []byte(text))
}
