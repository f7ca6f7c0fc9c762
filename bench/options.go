package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The suites that are not directories of testdata/subjects.
const (
	defaultSuite     = "subjects"
	librarySuite     = "library"
	jarSuite         = "jar"
	interpreterSuite = "interpreter"
)

func defaultBudget(suite string) int {
	switch suite {
	case "guards":
		return 5
	case "everyday", librarySuite:
		return 10
	}
	return 2
}

type options struct {
	suite     string
	sample    int64
	jar       string
	list      bool
	classpath string
	classes   []string
	budget    int // seconds
	grace     time.Duration
	seed      int64
	jdk       string
	clew      string
	clewArgs  string
	peers     []tool
	keep      string
	missed    bool
	mutation  bool
	speed     bool
	runs      int
}

func parseOptions(args []string, help io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.StringVar(&o.suite, "suite", defaultSuite, "the `NAME` of what to run: subjects, guards, everyday, hazards, library, jar or interpreter")
	flags.Int64Var(&o.sample, "sample", 1, "seed of the draw of -suite library")
	flags.StringVar(&o.jar, "jar", "", "the `LIBRARY` of -suite jar: "+strings.Join(libraryNames(), ", ")+", or the path of a JAR")
	flags.BoolVar(&o.list, "list", false, "print the classes, then the classpath, and stop")
	flags.StringVar(&o.classpath, "classpath", "", "run the named classes from this `CLASSPATH` instead of a suite")
	flags.IntVar(&o.budget, "budget", 0, "`SECONDS` for each class (default: 5 for guards, 10 for everyday and library, else 2)")
	flags.DurationVar(&o.grace, "grace", 2*time.Second, "how far a tool may exceed its budget before it counts as overrunning")
	flags.Int64Var(&o.seed, "seed", 1, "seed of Clew's search and of the order of the tests")
	flags.StringVar(&o.jdk, "jdk", "", "`HOME` of the JDK for the tools and the tests (default: the oldest installed)")
	flags.StringVar(&o.clew, "clew", "", "measure this `PROGRAM` instead of building ./cmd/clew")
	flags.StringVar(&o.clewArgs, "args", "", "more `FLAGS` for clew generate, split at spaces")
	flags.Func("peer", "`NAME=COMMAND`: also measure this shell command, with -c -n -o -b appended (repeatable)", o.addPeer)
	flags.StringVar(&o.keep, "keep", "", "copy the generated tests and each tool's output to `DIR`/TOOL/CLASS")
	flags.BoolVar(&o.missed, "missed", false, "list the source lines that have missed branches, and the mutants that survive")
	flags.BoolVar(&o.mutation, "mutation", false, "also measure each suite's mutation score, with PIT")
	flags.BoolVar(&o.speed, "speed", false, "also print Clew's time to coverage, its rates, and where its time goes")
	flags.IntVar(&o.runs, "runs", 1, "run each suite `N` times, in other orders, locales and time zones, with and without -ea")
	flags.SetOutput(io.Discard)

	// The flag package stops at the first class name; flags may follow it.
	for {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			fmt.Fprintln(help, "usage: go run ./bench [flags] [CLASS...]")
			flags.SetOutput(help)
			flags.PrintDefaults()
		}
		if err != nil {
			return o, err
		}
		if flags.NArg() == 0 {
			given := map[string]bool{}
			flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
			if !given["budget"] {
				o.budget = defaultBudget(o.suite)
			}
			if !given["runs"] && o.suite == interpreterSuite {
				o.runs = 200
			}
			if o.speed {
				o.clewArgs += " --stats"
			}
			return o, o.check(given)
		}
		o.classes, args = append(o.classes, flags.Arg(0)), flags.Args()[1:]
	}
}

// A peer's name becomes the name of a directory.
var peerName = regexp.MustCompile(`^\w[\w.+-]*$`)

func (o *options) addPeer(spec string) error {
	name, command, _ := strings.Cut(spec, "=")
	if !peerName.MatchString(name) || strings.TrimSpace(command) == "" {
		return errors.New("want NAME=COMMAND, such as 'maze=java -jar maze.jar -s BFS'")
	}
	if name == clewName || slices.ContainsFunc(o.peers, func(t tool) bool { return t.name == name }) {
		return fmt.Errorf("the name %s is taken", name)
	}
	o.peers = append(o.peers, peerTool(name, command))
	return nil
}

func (o *options) check(given map[string]bool) error {
	switch {
	case o.budget < 1:
		return errors.New("-budget must be at least 1 second")
	case o.runs < 1:
		return errors.New("-runs must be at least 1")
	case o.grace < 0:
		return errors.New("-grace must not be negative")
	case o.classpath != "" && given["suite"]:
		return errors.New("give -classpath or -suite, not both")
	case o.classpath != "" && len(o.classes) == 0:
		return errors.New("-classpath needs the qualified names of the classes to run")
	case o.suite == "":
		return errors.New("-suite needs a name, such as guards")
	case given["sample"] && o.suite != librarySuite:
		return errors.New("-sample needs -suite library")
	case given["jar"] && o.suite != jarSuite:
		return errors.New("-jar needs -suite jar")
	case o.suite == jarSuite && !slices.Contains(libraryNames(), o.jar) && !strings.HasSuffix(o.jar, ".jar"):
		return fmt.Errorf("-suite jar needs -jar with one of %s, or the path of a JAR", strings.Join(libraryNames(), ", "))
	case o.suite == jarSuite && len(o.classes)+len(o.peers) > 0:
		return errors.New("-suite jar runs Clew alone on a whole JAR: give no class and no -peer")
	case o.speed && o.suite == jarSuite:
		return errors.New("-speed needs a process for each class, which -suite jar does not give")
	case o.suite == interpreterSuite && (len(o.classes)+len(o.peers) > 0 || o.list || o.clew != ""):
		return errors.New("-suite interpreter takes only -jdk and -runs")
	}
	return nil
}
