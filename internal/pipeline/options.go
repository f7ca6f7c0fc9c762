package pipeline

import (
	"log/slog"
	"time"

	"clew/internal/explore/query"
	"clew/internal/input/steer"
	"clew/internal/pipeline/shard"
	"clew/internal/report"
	"clew/internal/verify"
	"clew/search"
)

// StrategyAuto names the default strategy of "clew generate". It is a driver
// rather than a frontier order, so package search does not list it.
const StrategyAuto = "auto"

// LevelTrace is the log level below [slog.LevelDebug], for single paths and queries.
const LevelTrace = query.LevelTrace

// Options describes one run. The command line has checked each value's range and filled in the defaults.
//
// Their JSON goes into the digest that tells whether a class must be searched again (digest.go). So a new field counts
// there, unless the tag `json:"-"` declares that its value has no effect on the tests of a class. A field that names
// a file has that tag too, because paths differ between machines; the digest covers the file's content instead.
type Options struct {
	// Classpath has directories and JARs, joined as for java -cp. If it is "", the build in the working directory is asked.
	Classpath string `json:"-"`
	// RuntimeClasspath has further entries, whose classes tests must not name.
	RuntimeClasspath string `json:"-"`
	// BuildArgs go to Maven or Gradle. What they change in a module counts in the digest.
	BuildArgs []string `json:"-"`
	// Output is the directory that receives the tests; "" for the build's, or for none in a verification.
	Output string `json:"-"`

	// These select the classes.
	Targets      []string   `json:"-"` // classes, packages, globs, directories and JARs, as typed; none for all of the build's
	Exclude      []string   `json:"-"` // patterns of classes to leave out
	ChangedSince string     `json:"-"` // if set, only the classes that a change since this commit can affect
	Shard        shard.Spec `json:"-"` // the part of the classes to do; zero for all
	Incremental  bool       `json:"-"` // skip the classes that an earlier run has done from the same inputs

	Method         string        // the methods to test, as classfile.Matches reads them; "" for all
	Package        *string       // of the tests: nil for the subject's, "" for the default package
	JUnit          int           // 4 or 5, or 0 for the classpath's
	Release        int           // the newest Java whose API tests may use; 0 for the subject's
	NoAssertThrows bool          // write JUnit 4 tests that compile before 4.13, whatever the classpath has
	TestTimeout    time.Duration // attached to each generated test; 0 for none
	Budget         time.Duration // search time for each class; 0 for none
	Patience       time.Duration // after which a search goes on only while its coverage grows; 0 to use all of Budget
	TotalBudget    time.Duration // for the whole run; 0 for none
	MaxSteps       int64         // interpreter instructions for each class; 0 for no limit
	MaxDepth       int           // symbolic decisions on a path; 0 for the strategy's default
	MaxArraySize   int           // the longest input array; 0 allows only empty ones
	ArraySizeGiven bool          // the user has chosen MaxArraySize, so it holds even where a branch waits for more
	Seed           uint64
	Strategy       string // StrategyAuto, or the names of strategies, joined by commas
	SearchOptions
	Conventions
	Exports      Exports
	Verification Verification
	Comparison   Comparison `json:"-"`

	Minimize            bool // keep only the tests that add coverage
	SuppressOracles     bool // comment out regression oracles
	PropagateUnexpected bool // let unexpected exceptions fail their tests
	CheckDivisionByZero bool // search for zero divisors
	NormalFloats        bool // give floating-point parameters only normal numbers
	Reflection          bool // let tests set the fields of the subject by reflection
	LastCheck           bool // compile and run new tests before they are written
	// Accept updates the earlier tests that no longer hold. A class that can be skipped has none.
	Accept bool `json:"-"`

	// Steering is what the flags say. The run adds the entries of ConfigFile: "" for the nearest clew.toml, or "none".
	Steering   steer.Config
	ConfigFile string `json:"-"`
	// ExistingCoverage names JaCoCo's reports of the team's own tests.
	ExistingCoverage []string `json:"-"`

	// These describe the machine. A class that was done on a smaller one is done all the same.
	Workers   int    `json:"-"` // at least 1
	MaxMemory int64  `json:"-"` // bytes of Clew's own heap
	Solver    string `json:"-"` // the --solver value, for solve.Find; "" when the flag is absent

	Version string // Clew's

	// Session, if set, lends the run what earlier ones have left warm.
	Session *Session `json:"-"`
	// RefuseStale fails the run if a source of the build is newer than its classes. Otherwise that earns a warning.
	RefuseStale bool `json:"-"`
	// DropOnCancel ends a cancelled run without the tests that it has not written yet.
	DropOnCancel bool `json:"-"`

	// These observe the run.
	Timeline bool               `json:"-"` // report when coverage grew
	Stats    bool               `json:"-"` // report that too, and where the time went
	Log      *slog.Logger       `json:"-"`
	Report   func(report.Class) `json:"-"` // called as each class finishes
	Page     func(report.Page)  `json:"-"` // if set, called then too, with the class's source and its tests
	Meter    *Meter             `json:"-"` // if set, kept up to date
}

// Conventions are the options that no flag sets: a command chooses them, to behave as the tool that it stands in for.
// The zero value is Clew's own behaviour.
type Conventions struct {
	// Replace overwrites Clew's earlier test files, so that each run stands alone. Otherwise their tests are kept and added to.
	Replace bool
	// FlatOutput puts tests, run records and exports directly in the output directory, named for the simple names of classes
	// where they can be. Otherwise tests go into their packages' directories, and the rest into a hidden one. It needs Replace.
	FlatOutput bool
	// PlainTests passes any input that Java allows, and writes each test as a JUnit method that stands alone.
	PlainTests bool
	// NumberedTests names tests testAdd1, testAdd2 and so on, and not for their outcomes.
	NumberedTests bool
	// PublicOnly keeps tests from using the members that only their package could.
	PublicOnly bool
	// IgnoreAnnotations disregards those of nullness and of injection.
	IgnoreAnnotations bool
	// IgnoreSteering takes from clew.toml only what must never be called, and gives no advice on what to add to it.
	IgnoreSteering bool
	// NoMocks leaves Mockito unused, even if the classpath has it.
	NoMocks bool
	// RecordEarlyFailure takes the only target for a class's name, and writes its run record even if the run fails before it gets that far.
	RecordEarlyFailure bool

	// ShortStrings bounds the strings of a verification as a symbolic search does, and does not deepen them.
	ShortStrings bool
	// NoPreconditions makes a verification report the exception of a deliberate guard, and pass null for a collaborator.
	NoPreconditions bool
	// PlainViolationNames calls the test class of a verification FooTest, and not FooViolationTest.
	PlainViolationNames bool
	// CoverageOfViolations reports what the tests of a verification cover, even if no flag asks for that.
	CoverageOfViolations bool
}

// SearchOptions are the settings of a search beyond the names in [Options.Strategy].
type SearchOptions struct {
	Heuristics   []string  // for each strategy that takes heuristics
	Weights      []float64 // of the heuristics, in order; there may be fewer
	SearchConfig string    `json:"-"` // a file that replaces the strategies, the heuristics and the weights

	Concrete      bool  // concrete-driven
	RandomSeeding bool  // start a concrete-driven search from random inputs
	ReplaySteps   int64 // instructions of one run that are traced; 0 for no limit
	KeepWrites    bool  `json:"-"` // --skip-IO-writes=false, which only earns a warning

	IndirectTarget string // another class whose coverage counts
	PathLength     int    // edges in a target path: 0 for no targets, or flow.Prime
	PathAging      *int   // picks before a target path is dropped: nil for never, 0 for the number of instructions

	// Extensions are a Go program's own strategies and heuristics. The digest covers the program itself.
	Extensions search.Extensions `json:"-"`

	Plugins       []string      `json:"-"` // JARs of Java strategies and heuristics
	PluginTimeout time.Duration // for one of their callbacks; 0 for none
}

// Verification holds the settings of a run that looks for violations, and writes no other tests.
type Verification struct {
	On            bool
	Property      verify.Property
	MaxViolations int // for each class; or verify.FirstOfEach or verify.Unlimited
	// DeepenArrays makes MaxArraySize only the size to start from. A MaxDepth of 0 deepens too.
	DeepenArrays bool
}

func (o SearchOptions) mode() search.Mode {
	if o.Concrete {
		return search.Concrete
	}
	return search.Symbolic
}

// isAuto reports whether the search is the auto driver's, which has no strategy.
func (o *Options) isAuto() bool { return o.Strategy == StrategyAuto && o.SearchConfig == "" }

// isRealistic reports whether the run writes tests as a team would, from realistic inputs and in the project's style.
func (o *Options) isRealistic() bool {
	return o.isAuto() && (!o.Verification.On || o.isDiff()) && !o.PlainTests
}

// keepsTests reports whether the run adds to the tests that are there, and does not replace them.
func (o *Options) keepsTests() bool { return !o.Replace && !o.Verification.On }

// reportsCoverage reports whether a verification is to say what its tests cover.
func (o *Options) reportsCoverage() bool {
	return o.CoverageOfViolations || o.IndirectTarget != "" || o.PathLength != 0 || o.Exports != Exports{}
}

// warnOfUnusedFlags names the settings that can have no effect in this run. MAZE accepts them, so they are no error.
func (o *Options) warnOfUnusedFlags() {
	noPaths := o.PathLength == 0
	for _, flag := range []struct {
		unused  bool
		warning string
	}{
		{o.RandomSeeding && !o.Concrete, "--random-seeding has no effect without --concrete-driven"},
		{o.PathAging != nil && noPaths, "--target-path-aging has no effect without --path-length-coverage"},
		{o.PathAging != nil && o.isAuto(), "--target-path-aging has no effect on the strategy auto"},
		{noPaths && (o.Exports.TargetPaths != Nowhere || o.Exports.PathCoverage != Nowhere), "there are no target paths to export without --path-length-coverage"},
		{o.KeepWrites, "--skip-IO-writes=false has no effect: the search never shows what the subject prints"},
	} {
		if flag.unused {
			o.Log.Warn(flag.warning)
		}
	}
}
