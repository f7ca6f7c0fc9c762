// Package revision gets the classes of a Git revision and of the working tree, and writes to neither the tree nor its repository.
//
// The revision is copied into a cache (cache.go), where the project's tool compiles and describes it in one run. If only Java
// sources have changed since, that description holds for the working tree too, and so do the tree's own classes if they are
// current (current.go). Then the tool does not run again. Otherwise the tree is copied and built as the revision was.
package revision

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"clew/internal/java/classpath"
	"clew/internal/platform/spelling"
	"clew/internal/project"
	"clew/internal/project/buildtool"
)

// Options say what to build, and how.
type Options struct {
	Revision string
	// AllMethods says that unchanged code is compared too.
	AllMethods bool
	// Args go to the build tool.
	Args []string
	JDK  classpath.JDK
	Log  *slog.Logger
}

// Builds are those of a revision and of the working tree. The sources of New are the tree's own, wherever its classes are.
type Builds struct {
	Old, New Version
	// Name is the revision's, with its commit. Dir is the project that the working directory is in.
	Name, Dir string

	opts    Options
	change  project.Change
	cache   cache
	entries [2]*entry // the revision's, and that of the tree if it is built
}

// A Version is the build of a checkout or of a copy.
type Version struct {
	*buildtool.Build
	// top is its own, and checkout that of the working tree.
	top, checkout string
}

// Like returns the version's counterpart of a file or directory of the working tree. If it has none, it returns the path.
func (v Version) Like(path string) string {
	like := moved(project.RealPath(path), v.checkout, v.top)
	if _, err := os.Stat(like); err != nil {
		return path
	}
	return like
}

// moved returns a path below one directory as it would be below another. Any other path stays as it is.
func moved(path, from, to string) string {
	if name, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(name) {
		return filepath.Join(to, name)
	}
	return path
}

// Open builds both versions of the project in the working directory, as far as they are not built. If there is nothing to compare,
// it builds nothing and returns nil. Otherwise the caller must call Close.
func Open(ctx context.Context, opts Options) (*Builds, error) {
	const otherwise = "\n  or compile both versions yourself, and give --old and --classpath"
	change, err := project.ChangeFrom(ctx, opts.Revision)
	if err != nil {
		return nil, err
	}
	found, err := buildtool.Find(".")
	if err != nil {
		return nil, fmt.Errorf("%w\n  run Clew in a Maven or Gradle project,%s", err, otherwise)
	}
	change.Root = project.RealPath(change.Root)
	change.Files = slices.DeleteFunc(change.Files, func(file string) bool { return isInOutput(change.Root, file) })
	if len(change.Files) == 0 && !opts.AllMethods {
		return nil, nil
	}
	b := &Builds{Name: opts.Revision, Dir: found.Dir, opts: opts, change: change, cache: openCache(opts.Log)}
	if short := change.Commit[:7]; !strings.HasPrefix(b.Name, short) {
		b.Name += " (" + short + ")"
	}
	if !change.IsAncestor(ctx) {
		opts.Log.Info(fmt.Sprintf("%s has commits that HEAD lacks, so their changes show too\nfor those of this branch alone, name %[1]s...", opts.Revision))
	}
	if err := b.buildBoth(ctx); err != nil {
		b.Close()
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w%s", err, otherwise))
	}
	b.warnOfResources()
	return b, nil
}

// Close lets the cache drop the builds.
func (b *Builds) Close() {
	for _, e := range b.entries {
		if e != nil {
			e.release()
		}
	}
	b.cache.trim()
}

func (b *Builds) buildBoth(ctx context.Context) error {
	group, both := errgroup.WithContext(ctx)
	if slices.ContainsFunc(b.change.Files, needsBuild) {
		group.Go(func() error { return b.buildTree(both) })
	}
	group.Go(func() (err error) {
		b.entries[0], b.Old, err = b.build(both, b.Name, "", func(string) error { return nil })
		return err
	})
	if err := group.Wait(); err != nil || b.New.Build != nil {
		return err
	}
	b.New = b.version(b.entries[0].Record, b.change.Root)
	if reason := b.staleness(); reason != "" {
		b.opts.Log.Debug("the working tree's classes may be stale", "cause", reason)
		return b.buildTree(ctx)
	}
	return nil
}

func (b *Builds) buildTree(ctx context.Context) (err error) {
	var state strings.Builder
	for _, file := range b.change.Files {
		fmt.Fprintf(&state, "%q", file)
		if info, err := os.Lstat(file); err == nil {
			fmt.Fprintln(&state, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	b.entries[1], b.New, err = b.build(ctx, "a copy of the working tree", state.String(), b.change.Apply)
	if err != nil {
		return err
	}
	for i := range b.New.Modules {
		m := &b.New.Modules[i]
		m.Tests = moved(m.Tests, b.New.top, b.change.Root)
		for j, dir := range m.Sources {
			m.Sources[j] = moved(dir, b.New.top, b.change.Root)
		}
	}
	return nil
}

// build returns the build of the commit after some edits, which state identifies. It takes it from the cache if it can.
func (b *Builds) build(ctx context.Context, name, state string, edit func(top string) error) (*entry, Version, error) {
	opts, root := b.opts, b.change.Root
	// The copy has the checkout's name, which Gradle takes for the project's.
	base := filepath.Base(root)
	key := fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Concat(
		[]string{b.change.Commit, state, base, b.change.Relative(b.Dir), opts.JDK.Home, os.Getenv("MAVEN_ARGS")}, opts.Args))))
	if e := b.cache.find(key); e != nil {
		if v := b.version(e.Record, filepath.Join(e.files(), base)); v.isWhole() {
			return e, v, nil
		}
		e.release()
		b.cache.drop(key)
	}
	opts.Log.Info("building " + name)
	e, err := b.cache.add(key, func(files string) (buildtool.Record, error) {
		top := filepath.Join(files, base)
		record, err := b.compile(ctx, top, edit)
		if err != nil {
			// The copy is about to go, so the tool's complaint names the files of the checkout.
			here := moved(project.RealPath("."), root, top)
			short := strings.NewReplacer(" in "+here+" ", " ", here+string(filepath.Separator), "", top, root)
			err = fmt.Errorf("cannot build %s: %s", name, short.Replace(err.Error()))
		}
		return record, err
	})
	if err != nil {
		return nil, Version{}, err
	}
	return e, b.version(e.Record, filepath.Join(e.files(), base)), nil
}

func (b *Builds) compile(ctx context.Context, top string, edit func(top string) error) (buildtool.Record, error) {
	err := b.change.CopyCommit(ctx, top)
	if err == nil {
		err = errors.Join(edit(top), removeOutputs(top))
	}
	if err != nil {
		return buildtool.Record{}, err
	}
	// The project may have been a part of another then.
	dir := moved(b.Dir, b.change.Root, top)
	for !exists(dir) {
		dir = filepath.Dir(dir)
	}
	return buildtool.Compile(ctx, top, dir, b.opts.Args, b.opts.JDK, b.opts.Log)
}

func (b *Builds) version(record buildtool.Record, top string) Version {
	return Version{record.At(top, b.opts.JDK), top, b.change.Root}
}

// isWhole reports whether the dependencies are still where the tool had put them.
func (v Version) isWhole() bool {
	return exists(v.Dir) && !slices.ContainsFunc(v.Modules, func(m buildtool.Module) bool {
		return slices.ContainsFunc(slices.Concat(m.Classpath, m.Runtime), func(entry string) bool { return !project.Within(entry, v.top) && !exists(entry) })
	})
}

func (b *Builds) warnOfResources() {
	var names []string
	for _, file := range b.change.Files {
		if strings.Contains(filepath.ToSlash(file), "/src/main/resources/") {
			names = append(names, project.FromHere(file))
		}
	}
	if len(names) > 0 && !b.opts.AllMethods {
		b.opts.Log.Warn("resources have changed too: " + strings.Join(spelling.FirstFew(names), ", ") + "\nClew follows only changes of code; --all-methods compares every method")
	}
}

// isInOutput reports whether a file is a product of the build. Git lists those too, unless it is told to ignore them.
func isInOutput(root, file string) bool {
	dir := filepath.Dir(file)
	return dir != root && dir != file && (buildtool.IsOutput(dir) || isInOutput(root, dir))
}

// removeOutputs clears a copy of the classes that someone has committed, which the tool might take to be up to date.
func removeOutputs(top string) error {
	return filepath.WalkDir(top, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || dir == top || !entry.IsDir() || !buildtool.IsOutput(dir) {
			return err
		}
		return cmp.Or(os.RemoveAll(dir), fs.SkipDir)
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
