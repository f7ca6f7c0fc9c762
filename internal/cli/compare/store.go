package compare

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classpath"
	"clew/internal/logic/solve"
	"clew/internal/project"
	"clew/internal/report"
)

// formatVersion is the format of a stored result. It grows when a key goes or changes its meaning.
const formatVersion = 1

// A result is what is stored of a complete trial.
type result struct {
	FormatVersion int    `json:"formatVersion"`
	Trial         string `json:"trial"` // so that a file which was moved is not taken for another

	Branches            int             `json:"branches"`
	BranchesCovered     int             `json:"branchesCovered"`
	Instructions        int             `json:"instructions"`
	InstructionsCovered int             `json:"instructionsCovered"`
	Tests               int             `json:"tests"`
	Paths               int64           `json:"paths"`
	Seconds             float64         `json:"seconds"`
	Stop                string          `json:"stop"`
	Timeline            []report.Sample `json:"timeline"`
}

func newResult(c report.Class) *result {
	return &result{
		Branches: c.Branches, BranchesCovered: c.BranchesCovered, Instructions: c.Instructions, InstructionsCovered: c.InstructionsCovered,
		Tests: c.Tests, Paths: c.Paths, Seconds: c.Time.Seconds(), Stop: c.Stop, Timeline: c.Timeline,
	}
}

// A store holds the trials of one configuration. Its directory is named for the
// fingerprint, so a run with other settings neither uses its results nor destroys them.
type store struct{ parent, stem, fingerprint string }

const fingerprintDigits = 12

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

func openStores(output string, path *classpath.Path, configurations []Configuration) ([]store, error) {
	// A program's version would not do: a researcher rebuilds it with each change to a strategy.
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	digests := fileDigests{}
	subjects := sha256.New()
	for _, name := range path.Names() {
		// A class that cannot be read fails the trials that need it, with a better message.
		data, _ := path.Bytes(name)
		fmt.Fprintf(subjects, "%q %d %s", name, len(data), data)
	}

	var stores []store
	for _, c := range configurations {
		solver, err := solve.Find(c.Options.Solver)
		if err != nil {
			return nil, err
		}
		files := append([]string{program}, c.Files...)
		if solver != "" {
			files = append(files, solver)
		}
		hash := sha256.New()
		fmt.Fprintf(hash, "%q %q %d %v %x", c.Name, c.Flags, c.Options.MaxMemory, path.JDK(), subjects.Sum(nil))
		for _, file := range files {
			digest, err := digests.of(file)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			hash.Write(digest)
		}
		stem := strings.Trim(unsafeInName.ReplaceAllString(c.Name, "_"), "_")
		stores = append(stores, store{filepath.Join(output, "runs"), stem[:min(len(stem), 40)] + "-", fmt.Sprintf("%.*x", fingerprintDigits/2, hash.Sum(nil))})
	}
	return stores, nil
}

type fileDigests map[string][]byte

func (d fileDigests) of(path string) ([]byte, error) {
	if d[path] != nil {
		return d[path], nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	d[path] = hash.Sum(nil)
	return d[path], err
}

// replacesAnother reports whether the store is new, and the configuration has one with another fingerprint.
func (s store) replacesAnother() bool {
	entries, _ := os.ReadDir(s.parent) // Without the directory there are none.
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == s.stem+s.fingerprint }) &&
		slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), s.stem) })
}

// dirOf returns the directory of a trial's tests, run record and result.
func (s store) dirOf(class string, seed int64) string {
	return filepath.Join(s.parent, s.stem+s.fingerprint, class, "seed"+strconv.FormatInt(seed, 10))
}

func (s store) fileOf(class string, seed int64) string {
	return filepath.Join(s.dirOf(class, seed), "result.json")
}

func (s store) identify(class string, seed int64) string {
	return fmt.Sprintf("%s %s %d", s.fingerprint, class, seed)
}

// load returns nil if the trial has no result, and an error too if it has one that cannot be used.
func (s store) load(class string, seed int64) (*result, error) {
	file := s.fileOf(class, seed)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var r result
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read %q: %w", file, err)
	case r.FormatVersion != formatVersion:
		return nil, fmt.Errorf("%q has format version %d, not %d", file, r.FormatVersion, formatVersion)
	case r.Trial != s.identify(class, seed):
		return nil, fmt.Errorf("%q is the result of another run", file)
	}
	return &r, nil
}

func (s store) save(class string, seed int64, r *result) error {
	r.FormatVersion, r.Trial = formatVersion, s.identify(class, seed)
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return project.WriteFile(s.fileOf(class, seed), append(data, '\n'))
}
