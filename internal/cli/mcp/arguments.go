package mcp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"clew/internal/java/classfile"
	"clew/internal/pipeline"
	"clew/internal/project"
)

// A selection is the arguments that choose classes, and the time for them.
type selection struct {
	Targets []string `json:"targets,omitempty" jsonschema:"Source files such as src/main/java/shop/Cart.java, qualified classes, packages, or globs such as shop.*Service. Default: the whole project."`
	Method  string   `json:"method,omitempty" jsonschema:"Only these methods: names joined by commas, or a signature such as add(int, String)."`
	Seconds float64  `json:"seconds,omitempty" jsonschema:"The time for the whole call. Default: up to 10 for each class, or 45 for the whole project."`
}

// projectBudget ends a call on a whole project before most clients give up on it, which is after a minute.
const projectBudget = 45 * time.Second

func (a selection) apply(opts *pipeline.Options) error {
	for _, target := range a.Targets {
		if err := checkTarget(target); err != nil {
			return err
		}
	}
	if a.Method != "" && slices.Contains(classfile.SplitSelectors(a.Method), "") {
		return errors.New("method lacks a name\n  put single commas between the names")
	}
	total, err := budgetOf(a.Seconds)
	if total > 0 {
		opts.TotalBudget, opts.Budget, opts.Patience = total, 0, 0
	}
	opts.Targets, opts.Method = a.Targets, a.Method
	return err
}

// limitProject gives a budget to a call that has neither targets nor one of its own.
func limitProject(opts *pipeline.Options) {
	if len(opts.Targets) == 0 && opts.TotalBudget == 0 {
		opts.TotalBudget = projectBudget
	}
}

// budgetOf returns 0 for an argument that is left out.
func budgetOf(seconds float64) (time.Duration, error) {
	const least, most = 0.1, 3600
	if seconds != 0 && (seconds < least || seconds > most) {
		return 0, fmt.Errorf("seconds is %v\n  give a number from %v to %v, or leave it out", seconds, least, most)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

// freshness is the argument of the tools that read the build's own classes.
type freshness struct {
	AssumeCompiled bool `json:"assumeCompiled,omitempty" jsonschema:"Go on though a source is newer than the classes. Only for when the build says that they are up to date."`
}

// ifUpToDate is for a source that was touched and not changed, which Gradle does not compile again.
const ifUpToDate = "if the build finds nothing to compile, call again with assumeCompiled set to true"

func (a freshness) apply(opts *pipeline.Options) { opts.RefuseStale = !a.AssumeCompiled }

// checkTarget refuses what could be taken for an option, a file of arguments or a list of paths, and files outside the project.
func checkTarget(target string) error {
	const remedy = "\n  name one source file, class or package of the project"
	file := target
	if before, line, found := strings.Cut(target[len(filepath.VolumeName(target)):], ":"); found && strings.Trim(line, "0123456789") == "" {
		file = filepath.VolumeName(target) + before
	}
	if strings.TrimSpace(file) == "" || strings.ContainsAny(file[:1], "-@") || strings.ContainsFunc(file, isSeparator) {
		return fmt.Errorf("%q is not a target"+remedy, clip(target, maxWidth))
	}
	checkout := project.CheckoutAbove(project.RealPath("."))
	root := checkout[len(checkout)-1]
	if _, err := os.Lstat(filepath.Join(root, ".git")); err != nil {
		root = checkout[0]
	}
	if _, err := os.Stat(file); err == nil && !project.Within(project.RealPath(file), root) {
		return fmt.Errorf("%s lies outside %s"+remedy, file, root)
	}
	return nil
}

func isSeparator(char rune) bool { return unicode.IsControl(char) || char == filepath.ListSeparator }
