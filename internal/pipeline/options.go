package pipeline

import (
	"log/slog"
	"time"

	"clew/internal/explore"
	"clew/internal/input/steer"
	"clew/internal/pipeline/shard"
	"clew/internal/report"
)

// StrategyAuto names the default strategy of "clew generate". It is a driver
// rather than a frontier order, so package search does not list it.
const StrategyAuto = "auto"

// LevelTrace is the log level below [slog.LevelDebug], for single paths and queries.
const LevelTrace = explore.LevelTrace

// Options describes one run. The command line has checked each value's range
// and filled in the defaults of the form that the user typed.
type Options struct {
	Classpath string // directories and JARs, joined as for java -cp; "" to ask the build in the working directory
	// RuntimeClasspath has further entries, whose classes tests must not name.
	RuntimeClasspath string
	Targets          []string // classes, packages, globs, directories and JARs, as the user typed them; none for all of the build's
	Exclude          []string // patterns of classes to leave out
	ChangedSince     string   // if set, only the classes whose source has changed since this commit
	Output           string   // the directory that receives the tests; "" for the build's, or for none in a verification
	Method           string   // the methods to test, as classfile.Matches reads them; "" for all
	Package          *string  // of the tests: nil for the subject's, "" for the default package

	JUnit          int           // 4 or 5, or 0 for the classpath's
	Release        int           // the newest Java whose API tests may use; 0 for the subject's
	NoAssertThrows bool          // write JUnit 4 tests that compile before 4.13, whatever the classpath has
	TestTimeout    time.Duration // attached to each generated test; 0 for none
	Budget         time.Duration // search time for each class; 0 for none
	TotalBudget    time.Duration // for the whole run; 0 for none
	MaxDepth       int           // symbolic decisions on a path; 0 for the strategy's default
	MaxArraySize   int           // the longest input array; 0 allows only empty ones
	Strategy       string        // StrategyAuto, or the names of strategies, joined by commas
	SearchOptions
	Exports      Exports
	Verification Verification

	Minimize            bool // keep only the tests that add coverage
	SuppressOracles     bool // comment out regression oracles
	PropagateUnexpected bool // let unexpected exceptions fail their tests
	CheckDivisionByZero bool // search for zero divisors
	NormalFloats        bool // give floating-point parameters only normal numbers
	Reflection          bool // let tests set the fields of the subject by reflection
	MAZENames           bool // MAZE's test names, and files directly in Output

	Seed      uint64
	Workers   int    // at least 1
	MaxSteps  int64  // interpreter instructions for each class; 0 for no limit
	MaxMemory int64  // bytes of Clew's own heap
	Solver    string // the --solver value, for solve.Find; "" when the flag is absent

	// Steering is what the flags say. ConfigFile has more: "" for the nearest clew.toml, or "none".
	Steering   steer.Config
	ConfigFile string
	// ExistingCoverage names JaCoCo's reports of the team's own tests.
	ExistingCoverage []string

	Timeline    bool       // report when coverage grew
	Stats       bool       // report that too, and where the time went
	LastCheck   bool       // compile and run new tests before they are written
	Accept      bool       // replace the earlier tests that no longer hold
	Replace     bool       // replace Clew's own files, as MAZE's form does, so that each run stands alone
	Incremental bool       // skip the classes that an earlier run has done from the same inputs
	Shard       shard.Spec // the part of the classes to do; zero for all
	Version     string     // Clew's

	Log    *slog.Logger
	Report func(report.Class) // called as each class finishes
	// Page, if set, is called then too, with the class's source and its tests.
	Page func(report.Page)
	// Meter, if set, is kept up to date.
	Meter *Meter
}
