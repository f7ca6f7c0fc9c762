package solve

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Find resolves the value of the --solver flag to the path of a program. The
// path is empty for "none", and for "" if Z3 is neither on the PATH nor beside Clew.
func Find(flagValue string) (path string, err error) {
	switch flagValue {
	case "none":
		return "", nil
	case "":
		if path, err := exec.LookPath("z3"); err == nil {
			return path, nil
		}
		return bundled(), nil
	}
	path, err = exec.LookPath(flagValue)
	if err != nil {
		where := "is not an executable file"
		if filepath.Base(flagValue) == flagValue {
			where = "is not on the PATH"
		}
		return "", fmt.Errorf("solver %q %s: install Z3, give its path to --solver, or use --solver none", flagValue, where)
	}
	return filepath.Abs(path)
}

// bundled returns the Z3 that came in one archive with Clew, or "".
func bundled() string {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return ""
	}
	path, _ := exec.LookPath(filepath.Join(filepath.Dir(program), "z3", "bin", "z3"))
	return path
}

// A dialect is what SMT-LIB leaves to each solver. The strings are formats.
type dialect struct {
	arguments   []string
	memoryFlag  string // takes megabytes; may be empty
	prelude     string
	timeOption  string // takes milliseconds
	stepsOption string
	checkBits   string
	checkFloats string
}

// isCVC5 goes by the program's name. An unknown one is taken for Z3.
func isCVC5(path string) bool { return strings.Contains(strings.ToLower(filepath.Base(path)), "cvc5") }

// Arguments make a solver read SMT-LIB from its standard input.
func Arguments(path string) []string { return dialectOf(path).arguments }

func dialectOf(path string) dialect {
	if isCVC5(path) {
		return dialect{
			arguments:   []string{"--lang=smt2", "--incremental", "--produce-models"},
			prelude:     "(set-logic QF_BVFP)\n",
			timeOption:  "(set-option :tlimit-per %d)\n",
			stepsOption: "(set-option :reproducible-resource-limit %d)\n",
			checkBits:   "(check-sat)\n",
			checkFloats: "(check-sat)\n",
		}
	}
	// After a push, a plain check-sat uses Z3's incremental core, which is much
	// slower on floating point than going straight to a circuit.
	return dialect{
		arguments:   []string{"-smt2", "-in"},
		memoryFlag:  "-memory:%d",
		timeOption:  "(set-option :timeout %d)\n",
		stepsOption: "(set-option :rlimit %d)\n",
		checkBits:   "(check-sat-using (then simplify solve-eqs bit-blast sat))\n",
		checkFloats: "(check-sat-using (then simplify fpa2bv simplify (if is-qfbv (then bit-blast sat) qffp)))\n",
	}
}
