package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"clew/internal/java/testfile"
	"clew/internal/platform/scratch"
)

// ErrOccupied means that a person's file has come to be at a Placement's path, or that a file has changed since it was read.
// Nothing was written; [Place] will now pick another name.
var ErrOccupied = errors.New("a file that is not Clew's has appeared there")

// Prepare creates the output directory and checks that it takes files, so that
// no search is spent on tests that cannot be saved.
func Prepare(dir string) error {
	const remedy = "name a directory that you can write to with --output-path"
	if file := fileInTheWay(dir); file != "" {
		return fmt.Errorf("cannot write tests to %q: %q is not a directory\n  %s", dir, file, remedy)
	}
	probe, err := writeTemporary(dir, []byte("probe"))
	if err == nil {
		err = os.Remove(probe)
	}
	if IsFull(err) {
		return fmt.Errorf("cannot write tests to %q: %w", dir, withoutPath(err))
	} else if err != nil {
		return fmt.Errorf("cannot write tests to %q: %w\n  %s", dir, withoutPath(err), remedy)
	}
	return nil
}

// fileInTheWay returns dir or its parent at any level that exists as something
// other than a directory, or "" if there is none.
func fileInTheWay(dir string) string {
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err != nil {
			continue
		}
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return dir
		}
		break
	}
	return ""
}

// A Placement is the file and the class name chosen for one target's tests.
type Placement struct {
	Path      string
	ClassName string // the simple name of the test class
	Displaced string // a person's file that has the usual name; "" if there is none

	subject string
	// replaces says that a file which Clew wrote for the subject may be overwritten.
	replaces bool
}

// Place names the test class of t: FooTest if that is free, else FooClewTest,
// FooClew2Test and so on. The file is in its package's directory under dir, or,
// if flat is set, in dir itself.
//
// taken holds the files given out in this run, and Place adds to it. For names
// that do not depend on timing, place the targets in order, from one goroutine.
func Place(dir string, t Target, flat bool, taken map[string]bool) (Placement, error) {
	return choose(dir, t, flat, true, taken)
}

// PlaceNew is Place for tests that add to those of earlier runs. It never picks a file that is there.
func PlaceNew(dir string, t Target, taken map[string]bool) (Placement, error) {
	return choose(dir, t, false, false, taken)
}

var testClassSyntax = regexp.MustCompile(`^(.+?)(Clew(\d{0,3}))?Test$`)

// TargetOf returns the target whose test class has been given a qualified name elsewhere. Placing it tries that name and the later ones.
func TargetOf(subject, testClass string) (Target, error) {
	parts := testClassSyntax.FindStringSubmatch(lastWord(testClass))
	if parts == nil || !isQualifiedName(testClass) {
		return Target{}, fmt.Errorf("%q is not a name that Clew gives to a test class", testClass)
	}
	first, _ := strconv.Atoi(parts[3]) // No number counts as 0.
	if parts[2] != "" {
		first = max(first, 1)
	}
	return Target{Name: subject, Package: packageOf(testClass), testStem: parts[1], firstName: first}, nil
}

// TestFile returns the file of a test class, which has a qualified name.
func TestFile(dir, testClass string) string {
	return filepath.Join(dir, filepath.FromSlash(internalName(testClass))+".java")
}

func choose(dir string, t Target, flat, replaces bool, taken map[string]bool) (Placement, error) {
	foreign := foreignClasses(dir, t.Package)
	if !flat {
		dir = filepath.Join(dir, filepath.FromSlash(internalName(t.Package)))
	}
	if file := fileInTheWay(dir); file != "" {
		return Placement{}, fmt.Errorf("cannot write tests to %q: %q is not a directory\n  move it, or choose another --output-path", dir, file)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Placement{}, fmt.Errorf("cannot write tests to %q: %w", dir, withoutPath(err))
	}
	// Names that differ in case are one file on macOS and Windows, where these
	// tests may be checked out.
	present := map[string][]string{}
	for _, entry := range entries {
		key := strings.ToLower(entry.Name())
		present[key] = append(present[key], entry.Name())
	}

	candidate := func(n int) Placement {
		name := testClassName(t.stem(flat)+t.Purpose, t.firstName+n)
		return Placement{Path: filepath.Join(dir, name+".java"), ClassName: name, subject: t.Name, replaces: replaces}
	}
	clashes := func(p Placement) []string { return present[strings.ToLower(p.ClassName)+".java"] }

	chosen := candidate(0)
	// A file from an earlier run keeps its name, even if a better one has come free
	// or its compiled class is on the classpath by now.
	found := false
	for n := 0; n <= len(entries)+maxFreedNames && !found && replaces; n++ {
		chosen = candidate(n)
		found = len(clashes(chosen)) == 1 && clashes(chosen)[0] == filepath.Base(chosen.Path) && chosen.isOurs() && !taken[strings.ToLower(chosen.Path)]
	}
	for n := 0; !found; n++ {
		chosen = candidate(n)
		found = len(clashes(chosen)) == 0 && foreign[strings.ToLower(chosen.ClassName)] == "" && !taken[strings.ToLower(chosen.Path)] && !t.hasNeighbour(chosen.ClassName)
	}
	taken[strings.ToLower(chosen.Path)] = true

	for n := 0; candidate(n).Path != chosen.Path; n++ {
		chosen.Displaced = cmp.Or(foreign[strings.ToLower(candidate(n).ClassName)], chosen.Displaced)
		for _, name := range clashes(candidate(n)) {
			if path := filepath.Join(dir, name); ReadTests(path).Author != ByClew {
				chosen.Displaced = path
			}
		}
	}
	return chosen, nil
}

// maxFreedNames is how many unused names Place skips in its search for the file of an earlier run.
const maxFreedNames = 16

func testClassName(stem string, n int) string {
	switch n {
	case 0:
		return stem + "Test"
	case 1:
		return stem + "ClewTest"
	}
	return fmt.Sprintf("%sClew%dTest", stem, n)
}

func (p Placement) isOurs() bool { return ReadTests(p.Path).isFor(p.subject) }

// Write gives source the placement's class name, stamps it as Clew's and saves it, whole or not at all. It returns an
// error that wraps [ErrOccupied] rather than replace a person's file.
func (p Placement) Write(source *testfile.File) error {
	if older := ReadTests(p.Path); p.replaces && older.isFor(p.subject) {
		source = source.WithHeaderOf(older.File)
	}
	temporary, err := writeTemporary(filepath.Dir(p.Path), []byte(source.Renamed(p.ClassName).Stamped(p.subject)))
	if err == nil {
		defer os.Remove(temporary)
		err = p.publish(temporary)
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", p.Path, withoutPath(err))
	}
	return nil
}

func (p Placement) publish(temporary string) error {
	// Unlike a rename, a link never replaces a file. Not every file system has links.
	if os.Link(temporary, p.Path) == nil {
		return nil
	}
	if _, err := os.Lstat(p.Path); err == nil && !(p.replaces && p.isOurs()) {
		return ErrOccupied
	}
	return os.Rename(temporary, p.Path)
}

// writeTemporary saves data under a new name in dir. os.CreateTemp would make
// the file private to its owner, whatever the umask.
func writeTemporary(dir string, data []byte) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "."+scratch.Name()+".tmp")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		// The write's error is the one to report, and there may be no file to remove.
		_ = os.Remove(path)
		return "", err
	}
	return path, nil
}

// IsFull reports whether a write failed for lack of room.
func IsFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// withoutPath drops the name of a temporary file, which means nothing to a user.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	if IsFull(err) {
		return fmt.Errorf("%w\n  free some space, and run the same command again", err)
	}
	return err
}
