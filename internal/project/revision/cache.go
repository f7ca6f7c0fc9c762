package revision

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"clew/internal/jvm"
	"clew/internal/platform/scratch"
	"clew/internal/project"
	"clew/internal/project/buildtool"
)

// A cache keeps built copies of checkouts, for any number of runs at once. Each entry is a directory:
//
//	files/      the copy
//	build.json  its [stored] record
//	users/      a file for each run that is using it
//
// An entry is built under a scratch name and then renamed, so it is whole or absent. It is dropped only after users/ has
// been removed, which fails while that has a file; and once that is gone, no run can join. So it takes no lock.
type cache struct {
	dir string
	// isPrivate says that there is no cache, and that entries last only for their run.
	isPrivate bool
}

// The cache drops the entries that were used longest ago, until it is within these limits.
const maxEntries, maxBytes = 16, 2 << 30

// longestUse is the age at which a user counts as gone. One on another machine cannot be asked.
const longestUse = 24 * time.Hour

// formatVersion is that of an entry, and of the tool's description in it.
const formatVersion = 1

type stored struct {
	FormatVersion int   `json:"formatVersion"`
	Bytes         int64 `json:"bytes"`
	buildtool.Record
}

// An entry is one that this run is using.
type entry struct {
	stored
	dir string
	// held is what release removes: the run's file in users/, or the whole of an entry that is not in the cache.
	held string
}

func (e *entry) files() string { return filepath.Join(e.dir, "files") }
func (e *entry) release()      { _ = os.RemoveAll(e.held) } // A later run sweeps it up.

func openCache(log *slog.Logger) cache {
	dir, err := jvm.CacheDir()
	if dir = filepath.Join(dir, "revisions"); err == nil {
		// In CI the cache is often inside the checkout, where its files would count as changes.
		err = errors.Join(os.MkdirAll(dir, 0o700), project.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n")))
	}
	if err != nil {
		log.Warn("cannot cache the builds of revisions, so every run makes them; set CLEW_CACHE to a writable directory", "cause", err)
		return cache{project.RealPath(os.TempDir()), true}
	}
	return cache{dir: project.RealPath(dir)}
}

func (e *entry) join() error {
	e.held = filepath.Join(e.dir, "users", scratch.Name())
	return os.WriteFile(e.held, nil, 0o600)
}

func (e *entry) read() bool {
	data, err := os.ReadFile(filepath.Join(e.dir, "build.json"))
	return err == nil && json.Unmarshal(data, &e.stored) == nil && e.FormatVersion == formatVersion
}

// find returns an entry, or nil.
func (c cache) find(key string) *entry {
	e := &entry{dir: filepath.Join(c.dir, key)}
	if c.isPrivate {
		return nil
	}
	if e.join() == nil && e.read() {
		return e
	}
	e.release()
	c.drop(key)
	return nil
}

// add makes an entry, whose files build writes.
func (c cache) add(key string, build func(files string) (buildtool.Record, error)) (*entry, error) {
	e := &entry{dir: filepath.Join(c.dir, scratch.Name()), stored: stored{FormatVersion: formatVersion}}
	e.held = e.dir
	err := os.MkdirAll(filepath.Join(e.dir, "users"), 0o700)
	if err == nil {
		e.Record, err = build(e.files())
	}
	if err != nil {
		e.release()
		return nil, err
	}
	e.Bytes = sizeOf(e.dir)
	data, _ := json.Marshal(e.stored) // It has only strings and numbers.
	shared := &entry{stored: e.stored, dir: e.dir}
	// If this fails, as when another run was quicker, the entry still serves this run.
	if c.isPrivate || project.WriteFile(filepath.Join(e.dir, "build.json"), data) != nil || shared.join() != nil || os.Rename(e.dir, filepath.Join(c.dir, key)) != nil {
		return e, nil
	}
	shared.dir = filepath.Join(c.dir, key)
	shared.held = moved(shared.held, e.dir, shared.dir)
	return shared, nil
}

// drop removes an entry, unless a run is using it.
func (c cache) drop(key string) {
	users := filepath.Join(c.dir, key, "users")
	scratch.Sweep(users)
	files, _ := os.ReadDir(users)
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > longestUse {
			_ = os.Remove(filepath.Join(users, file.Name())) // If it stays, so does the entry.
		}
	}
	if err := os.Remove(users); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return
	}
	if doomed := filepath.Join(c.dir, scratch.Name()); os.Rename(filepath.Join(c.dir, key), doomed) == nil {
		_ = os.RemoveAll(doomed) // A later run sweeps it up.
	}
}

var keySyntax = regexp.MustCompile(`^[0-9a-f]+$`)

// trim brings the cache within its limits, and removes what killed runs have left. The entry that was used last always stays.
func (c cache) trim() {
	if c.isPrivate {
		return
	}
	scratch.Sweep(c.dir)
	children, _ := os.ReadDir(c.dir)
	var keys []string
	used := map[string]time.Time{}
	for _, child := range children {
		name := child.Name()
		if !keySyntax.MatchString(name) {
			if info, err := child.Info(); err == nil && child.IsDir() && time.Since(info.ModTime()) > longestUse {
				_ = os.RemoveAll(filepath.Join(c.dir, name)) // The next run tries again.
			}
			continue
		}
		keys = append(keys, name)
		// Each run that joins or leaves changes the directory's time.
		if info, err := os.Stat(filepath.Join(c.dir, name, "users")); err == nil {
			used[name] = info.ModTime()
		}
	}
	slices.SortFunc(keys, func(a, b string) int { return used[b].Compare(used[a]) })
	var total int64
	for i, key := range keys {
		e := entry{dir: filepath.Join(c.dir, key)}
		isSound := e.read()
		total += e.Bytes
		if !isSound || i >= maxEntries || i > 0 && total > maxBytes {
			c.drop(key)
		}
	}
}

func sizeOf(dir string) (size int64) {
	// What cannot be read is not counted.
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}
