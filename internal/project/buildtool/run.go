package buildtool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"clew/internal/jvm/child"
	"clew/internal/project"
)

// toolTimeout leaves time to download a large project's dependencies.
const toolTimeout = 15 * time.Minute

// Program returns the project's wrapper, or else the tool on PATH.
func (b *Build) Program() (string, error) {
	for _, dir := range project.CheckoutAbove(b.Root) {
		wrapper := filepath.Join(dir, b.wrapper)
		if path, err := exec.LookPath(wrapper); err == nil {
			return path, nil
		} else if errors.Is(err, os.ErrPermission) {
			return wrapper, nil
		}
	}
	path, err := exec.LookPath(b.program)
	if err != nil {
		return "", fmt.Errorf("%s is a %s project, but %s is not on PATH and there is no %s to run\n  install %[2]s, or give --classpath and --output-path",
			b.Root, b.Name, b.program, b.wrapper)
	}
	return path, nil
}

// commandLine returns the words that start a program. A wrapper that has passed through Windows or a ZIP file
// may have lost its execute bit or gained carriage returns. Then its shell is given the text, and the file stays as it is.
func (b *Build) commandLine(program string) []string {
	if filepath.Base(program) != b.wrapper {
		return []string{program}
	}
	saved, _ := os.ReadFile(program) // Starting it reports the same error.
	text := strings.ReplaceAll(string(saved), "\r\n", "\n")
	if _, err := exec.LookPath(program); saved == nil || err == nil && len(text) == len(saved) {
		return []string{program}
	}
	shell := []string{"/bin/sh"}
	if first, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, "#!") {
		shell = strings.Fields(first[len("#!"):])
	}
	return append(shell, "-c", text, program)
}

// run runs the tool at the top of the build with the user's arguments, and returns what it printed, even if it fails.
func (q query) run(ctx context.Context, args ...string) ([]byte, error) {
	program, err := q.Program()
	if err != nil {
		return nil, err
	}
	q.log.Debug("running", "program", program, "arguments", args) // The user's may hold a password.
	return q.runIn(ctx, q.Root, program, q.afterUsers(args)...)
}

// prepare returns the command that run would run.
func (q query) prepare(ctx context.Context, args ...string) (*exec.Cmd, error) {
	program, err := q.Program()
	if err != nil {
		return nil, err
	}
	return q.prepareIn(ctx, q.Root, program, q.afterUsers(args)), nil
}

func (q query) afterUsers(args []string) []string {
	return slices.Concat(strings.Fields(os.Getenv(q.argsVariable)), q.args, args)
}

// Maven prints these even in batch mode.
var escapeCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

func (q query) prepareIn(ctx context.Context, dir, program string, args []string) *exec.Cmd {
	line := append(q.commandLine(program), args...)
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	// Only some versions of the tool read the variable, so run has put its words on the command line.
	env := slices.DeleteFunc(project.WithoutRepository(os.Environ()), func(variable string) bool {
		return q.argsVariable != "" && strings.HasPrefix(variable, q.argsVariable+"=")
	})
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, child.WithLocaleFor(env, q.Root, q.scratch), time.Second
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	}
	return cmd
}

func (q query) runIn(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, toolTimeout)
	defer cancel()
	output, err := q.prepareIn(limited, dir, program, args).CombinedOutput()
	output = escapeCode.ReplaceAll(output, nil)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		err = fmt.Errorf("no answer in %v", toolTimeout)
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // A daemon may keep the pipe open.
		return output, nil
	}
	return output, fmt.Errorf("%s failed in %s (%w)\n%s%s", q.Name, q.Root, err, excerpt(output), q.remedy(q.compile))
}

// remedy is the advice for a build that fails at some goal.
func (b *Build) remedy(goal string) string {
	if b.compiles {
		return fmt.Sprintf("if it needs arguments, give each to Clew too, as in --build-arg=%s", b.sampleArg)
	}
	return fmt.Sprintf("get %s to work, or give --classpath and --output-path\nif it needs arguments, give each to Clew too, as in --build-arg=%s", b.command(goal), b.sampleArg)
}

// command returns, in quotes, what a user would type to reach a goal, and where.
func (b *Build) command(goal string) string {
	words := []string{b.program}
	if script, err := os.ReadFile(filepath.Join(b.Root, b.wrapper)); err == nil && !bytes.Contains(script, []byte("\r\n")) {
		words = []string{"./" + b.wrapper}
		if _, err := exec.LookPath(filepath.Join(b.Root, b.wrapper)); err != nil {
			words = []string{"sh", b.wrapper}
		}
	}
	if os.Getenv(b.argsVariable) != "" {
		words = append(words, "$"+b.argsVariable)
	}
	for _, arg := range b.args {
		words = append(words, project.ShellWord(arg))
	}
	command := `"` + strings.Join(append(words, goal), " ") + `"`
	if project.FromHere(b.Root) != "." {
		command += " in " + b.Root
	}
	return command
}

// fileOption matches the options of either tool whose value is a file.
var fileOption = regexp.MustCompile(`^(-s|-gs|-t|-gt|-I|--(global-)?(settings|toolchains)|--init-script)(?:$|[= ])`)

// withAbsoluteFiles makes the files among a user's arguments independent of where the tool runs.
// It also takes an option and its file as one argument.
func withAbsoluteFiles(args []string) (absolute []string) {
	isFile := false
	for _, arg := range args {
		if option := fileOption.FindStringSubmatch(arg); option != nil {
			absolute, arg, isFile = append(absolute, option[1]), arg[len(option[0]):], true
		}
		if arg == "" {
			continue
		}
		if file, err := filepath.Abs(arg); isFile && err == nil && hasAny(file, ".") {
			arg = file
		}
		absolute, isFile = append(absolute, arg), false
	}
	return absolute
}

// Warnings of the JVM, downloads and the build's own messages may come before the complaint.
var complaint = regexp.MustCompile(`(?m)^(\[ERROR\]|\[FATAL\]|FAILURE)`)

// excerpt quotes the first lines of a tool's complaint. The later ones are advice on the tool's own flags.
func excerpt(output []byte) string {
	const maxLines = 8
	if at := complaint.FindIndex(output); at != nil {
		output = output[at[0]:]
	}
	var lines []string
	for line := range bytes.Lines(output) {
		text := strings.TrimSpace(strings.ReplaceAll(string(line), "[ERROR]", ""))
		if len(lines) == maxLines || strings.HasPrefix(text, "* Try:") || strings.HasPrefix(text, "To see the full stack") {
			break
		}
		if text != "" {
			lines = append(lines, "| "+shorten(text)+"\n")
		}
	}
	return strings.Join(lines, "")
}

func shorten(line string) string {
	const maxWidth = 400
	chars := []rune(strings.Join(strings.Fields(line), " "))
	return string(chars[:min(len(chars), maxWidth)])
}
