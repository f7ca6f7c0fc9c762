package cli

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"clew/internal/java/javatest"
	"clew/internal/pipeline"
)

type options = pipeline.Options

func parse(t *testing.T, args []string) options {
	t.Helper()
	var parsed options
	got := invoke(t.Context(), args, func(_ context.Context, opts options) error {
		parsed = opts
		return nil
	})
	if got != (outcome{}) {
		t.Fatalf("%q: %#v", args, got)
	}
	parsed.Log, parsed.Report, parsed.Version = nil, nil, ""
	return parsed
}

func maze(flags ...string) []string {
	return append([]string{"-c", "cp", "-n", "a.B", "-o", "out"}, flags...)
}

func generateOptions() options {
	return options{
		Classpath: "cp", Targets: []string{"a.B"}, Output: "out", Incremental: true, LastCheck: true, MaxArraySize: 20,
		SearchOptions: pipeline.SearchOptions{PluginTimeout: 10 * time.Second},
		Workers:       runtime.GOMAXPROCS(0), MaxMemory: int64(max(256, 128*runtime.GOMAXPROCS(0))) << 20,
		Strategy: "auto", Budget: 10 * time.Second, Patience: 4 * time.Second, Minimize: true, CheckDivisionByZero: true,
	}
}

func mazeOptions() options {
	return options{
		Classpath: "cp", Targets: []string{"a.B"}, Output: "out", JUnit: 5, MaxArraySize: 20,
		SearchOptions: pipeline.SearchOptions{PluginTimeout: 10 * time.Second},
		Workers:       runtime.GOMAXPROCS(0), MaxMemory: int64(max(256, 128*runtime.GOMAXPROCS(0))) << 20,
		Strategy: "DFS", MaxDepth: 200, Package: new(""), Conventions: mazeDefaults().Conventions,
	}
}

func TestFlagsOfBothForms(t *testing.T) {
	// A "|" separates arguments.
	tests := map[string]func(*options){
		"-ea":                                    func(*options) {},
		"-m|add":                                 func(o *options) { o.Method = "add" },
		"-m=add":                                 func(o *options) { o.Method = "add" },
		"--method-name|true":                     func(o *options) { o.Method = "true" },
		"-p|é.b_1":                               func(o *options) { o.Package = new("é.b_1") },
		"-p=":                                    func(o *options) { o.Package = new("") },
		"-p|no package":                          func(o *options) { o.Package = new("") },
		"-j|junit4":                              func(o *options) { o.JUnit = 4 },
		"-j4":                                    func(o *options) { o.JUnit = 4 },
		"--junit-version=JUnit5":                 func(o *options) { o.JUnit = 5 },
		"-j|6":                                   func(o *options) { o.JUnit = 5 },
		"-l|all|--do-not-close-z3-context=true":  func(*options) {},
		"-sBFS|-Cb|1":                            func(o *options) { o.Strategy, o.Concrete, o.Budget = "BFS", true, time.Second },
		"-Cs=BFS":                                func(o *options) { o.Strategy, o.Concrete = "BFS", true },
		"-sPS|-u|RCH,RecentCoverageHeuristic":    func(o *options) { o.Strategy, o.Heuristics = "PS", []string{"RCH", "RecentCoverageHeuristic"} },
		"-t|1.1":                                 func(o *options) { o.TestTimeout = 1100 * time.Millisecond },
		"-t|no timeout":                          func(*options) {},
		"-b|0":                                   func(o *options) { o.Budget = 0 },
		"-b|no budget":                           func(o *options) { o.Budget = 0 },
		"-b|1e-12":                               func(o *options) { o.Budget = 1 },
		"-b|1|-b30":                              func(o *options) { o.Budget = 30 * time.Second },
		"-d|010":                                 func(o *options) { o.MaxDepth = 10 },
		"-s|breadthfirst":                        func(o *options) { o.Strategy = "BFS" },
		"-s|dfs":                                 func(o *options) { o.Strategy = "DFS" },
		"-s|AUTO":                                func(o *options) { o.Strategy = "auto" },
		"--minimization":                         func(o *options) { o.Minimize = true },
		"--minimization=true":                    func(o *options) { o.Minimize = true },
		"--minimization|TRUE":                    func(o *options) { o.Minimize = true },
		"--minimization=false":                   func(o *options) { o.Minimize = false },
		"--minimization|false":                   func(o *options) { o.Minimize = false },
		"--suppress-regression-oracles":          func(o *options) { o.SuppressOracles = true },
		"--propagate-unexpected-exceptions|-j|4": func(o *options) { o.PropagateUnexpected, o.JUnit = true, 4 },
		"--check-division-by-zero|false":         func(o *options) { o.CheckDivisionByZero = false },
		"--check-divbyZero":                      func(o *options) { o.CheckDivisionByZero = true },
		"--constrain-fp-params-to-normal-numbers=true": func(o *options) { o.NormalFloats = true },
		"--max-array-size|0":                           func(o *options) { o.MaxArraySize, o.ArraySizeGiven = 0, true },
		"--seed|-1":                                    func(o *options) { o.Seed = math.MaxUint64 },
		"--workers|3":                                  func(o *options) { o.Workers = 3 },
		"--max-steps|0":                                func(*options) {},
		"--max-steps|500|--workers|3":                  func(o *options) { o.MaxSteps, o.Budget, o.Workers = 500, 0, 3 },
		"--max-steps|500|-b|10":                        func(o *options) { o.MaxSteps, o.Budget = 500, 10*time.Second },
		"--max-memory|32":                              func(o *options) { o.MaxMemory = 32 << 20 },
		"--max-memory|512m":                            func(o *options) { o.MaxMemory = 512 << 20 },
		"--max-memory|1.5GB":                           func(o *options) { o.MaxMemory = 3 << 29 },
		"--solver|none":                                func(o *options) { o.Solver = "none" },
		"-o=a=b c":                                     func(o *options) { o.Output = "a=b c" },
	}
	for flags, change := range tests {
		for _, form := range []struct {
			args func(...string) []string
			want options
		}{{generate, generateOptions()}, {maze, mazeOptions()}} {
			args := form.args(strings.Split(flags, "|")...)
			change(&form.want)
			if strings.Contains(flags, "b|") || form.want.MaxSteps > 0 { // A search uses all of a limit that the user gives.
				form.want.Patience = 0
			}
			if diff := cmp.Diff(form.want, parse(t, args)); diff != "" {
				t.Errorf("%q (-want +got):\n%s", args, diff)
			}
		}
	}
}

func TestTargets(t *testing.T) {
	got := parse(t, strings.Fields("-ea -c cp generate --minimization A -o out -n C -- -B")).Targets
	if diff := cmp.Diff([]string{"A", "-B", "C"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestMethodAllMeansEveryMethodOnlyToMAZE(t *testing.T) {
	if got := parse(t, maze("-m", "all")).Method; got != "" {
		t.Errorf("MAZE's form: Method = %q", got)
	}
	if got := parse(t, generate("-m", "all")).Method; got != "all" {
		t.Errorf("generate: Method = %q", got)
	}
}

func TestUsageErrors(t *testing.T) {
	tests := map[string]string{
		"-b -1":                      "0 for no budget",
		"-b NaN":                     "number of seconds",
		"-b Inf":                     "number of seconds",
		"-b 1e30":                    "number of seconds",
		"-t 5s":                      "0 for no timeout",
		"-b":                         "--time-budget (-b) needs a value",
		"-m -b 2":                    "--method-name (-m) needs a value",
		"-m --minimisation":          "--method-name (-m) needs a value",
		"-m=":                        "cannot be empty",
		"-d 0":                       "from 1 to",
		"-j 7":                       "use JUnit4, JUnit5 or JUnit6",
		"-Cx":                        "unknown flag -Cx",
		"-Cb":                        "--time-budget (-b) needs a value",
		"-help":                      "did you mean --help?",
		"-l DEBGU":                   "did you mean DEBUG?",
		"-s BreathFirst":             "did you mean BreadthFirst?",
		"-c other":                   "given twice",
		"-p a..b":                    "Java package name",
		"-p 1a":                      "Java package name",
		"-p a;b":                     "Java package name",
		"-p ../up":                   "Java package name",
		"-p a.int":                   `"int" is a Java keyword`,
		"-p java.util":               "only its own classes",
		"--minimization=yes":         "use true or false",
		"--minimisation":             "did you mean --minimization?",
		"-minimization":              "did you mean --minimization?",
		"-seed 3":                    "did you mean --seed?",
		"-cp x":                      "did you mean --classpath?",
		"--output x":                 "did you mean --output-path?",
		"--b 2":                      "did you mean --time-budget?",
		"-é":                         "unknown flag -é",
		"---":                        "unknown flag ---",
		"-=":                         "unknown flag -",
		"--seed 9223372036854775808": "Java long",
		"--workers 0":                "from 1 to",
		"--max-steps -5":             "from 0 to",
		"--max-array-size 1001":      "from 0 to 1000",
		"--max-memory 31m":           "at least 32m",
		"--max-memory lots":          "such as 512m",
		"--max-memory 99999999999t":  "such as 512m",
	}
	for flags, want := range tests {
		for _, args := range [][]string{generate(strings.Fields(flags)...), maze(strings.Fields(flags)...)} {
			got := invoke(t.Context(), args, func(context.Context, options) error { return nil })
			if got.code != 2 || got.stdout != "" || !strings.Contains(got.stderr, want) {
				t.Errorf("%q: got %#v, want exit 2 and %q", args, got, want)
			}
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(javatest.Root(), "docs", "flags.md"))
	if err != nil {
		t.Fatal(err)
	}
	newGenerate(nil).Flags().VisitAll(func(flag *pflag.Flag) {
		row := "\n| `--" + flag.Name + "`"
		if flag.Shorthand != "" {
			row += ", `-" + flag.Shorthand + "`"
		}
		if !strings.Contains(string(page), row) {
			t.Errorf("docs/flags.md has no row %q", row)
		}
	})
}

func TestEveryFlagIsInAHelpGroup(t *testing.T) {
	commands := []*pflag.FlagSet{newGenerate(nil).Flags(), newVerify(nil).Flags(), newDiff().Flags()}
	for _, flags := range commands {
		if _, others, _ := strings.Cut(flagsHelp(flags), "Other flags:"); strings.Count(others, " --") != 2 {
			t.Errorf("only --help and --version may be in no group, but these are:%s", others)
		}
	}
	if help := flagsHelp(commands[0]); !strings.HasPrefix(help, "\nMost used:\n  -c, --classpath") {
		t.Errorf("the help does not lead with the flags that most people need:%s", help)
	}
}
