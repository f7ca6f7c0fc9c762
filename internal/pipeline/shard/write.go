package shard

import (
	"path/filepath"
	"slices"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/format"
	"clew/internal/report"
)

// Write saves the entries' tests under root, and calls done with each class and its new paths. Like a run of "clew generate",
// it adds to the files that are there, and takes out only the tests that the shard took out.
func Write(root string, entries []Entry, done func(report.Page)) error {
	if err := project.Prepare(root); err != nil {
		return err
	}
	taken := map[string]bool{}
	for i := range entries {
		e := &entries[i]
		if err := e.write(filepath.Join(root, filepath.FromSlash(e.Directory)), taken); err != nil {
			return err
		}
		done(e.Page)
	}
	return nil
}

// write saves a class's tests under dir, and updates the entry to name the files that have them.
func (e *Entry) write(dir string, taken map[string]bool) error {
	c := &e.Class
	testClass := c.TestClass
	c.File, c.OtherFiles, c.Displaced, c.Unchanged = "", nil, "", false
	if testClass == "" || c.HasChanged() {
		return nil
	}
	target, err := project.TargetOf(c.Name, testClass)
	if err != nil {
		return err
	}
	var incoming []*testfile.File
	for _, text := range append([]string{e.TestText}, e.OtherTestTexts...) {
		incoming = append(incoming, testfile.Parse(text))
	}
	earlier := project.Earlier(dir, target)
	before := map[string]string{}
	for _, source := range earlier {
		before[source.Path] = source.Text
	}
	if err := dropObsolete(earlier, incoming, *c); err != nil {
		return err
	}
	for i, file := range incoming {
		source, displaced, err := add(dir, target, earlier, file, taken)
		switch {
		case err != nil:
			return err
		case source == nil:
		case i == 0:
			c.File, c.Displaced, c.TestClass, e.TestText = source.Path, displaced, source.QualifiedName(source.Class), source.Text
		case source.Path != c.File:
			c.OtherFiles = append(c.OtherFiles, source.Path)
		}
	}
	if !slices.ContainsFunc(incoming, (*testfile.File).IsStyled) {
		return nil
	}
	// Merging runs no formatter. A file that is neither as it was nor as the shard had it waits for the next "clew generate".
	for _, source := range project.Earlier(dir, target) {
		if source.Text == before[source.Path] || slices.ContainsFunc(incoming, func(file *testfile.File) bool { return file.Text == source.Text }) {
			continue
		}
		if err := format.Pending(dir).Add(source.QualifiedName(source.Class)); err != nil {
			return err
		}
		e.Unformatted = append(e.Unformatted, source.Path)
	}
	if len(e.Unformatted) == 0 {
		return nil
	}
	return project.HideState(dir)
}

// dropObsolete takes the tests that the shard removed or replaced out of Clew's own files.
func dropObsolete(earlier []*project.TestSource, incoming []*testfile.File, c report.Class) error {
	obsolete, current := map[string]bool{}, bodiesOf(incoming...)
	for _, change := range c.Changes {
		obsolete[change.Test] = true
	}
	for _, test := range c.Removed {
		obsolete[test.Test] = true
	}
	// The shard has enabled such a test, or taken its comment out.
	isMended := func(t *testfile.Member) bool {
		_, hasNote := t.Note()
		return hasNote && slices.ContainsFunc(c.Fixed, func(f report.Fix) bool { return f.Test == t.Name }) &&
			slices.ContainsFunc(incoming, func(file *testfile.File) bool { return file.Find(t.ID()) != nil })
	}
	for _, source := range earlier {
		if source.Author != project.ByClew {
			continue
		}
		gone := slices.DeleteFunc(slices.Clone(source.Tests), func(t *testfile.Member) bool {
			return !isMended(t) && (!obsolete[t.Name] || current[t.CanonicalBody()])
		})
		if err := source.Replace(source.Without(gone...)); err != nil {
			return err
		}
	}
	return nil
}

func bodiesOf(files ...*testfile.File) map[string]bool {
	bodies := map[string]bool{}
	for _, file := range files {
		for _, test := range file.Tests {
			bodies[test.CanonicalBody()] = true
		}
	}
	return bodies
}

// hasAll reports whether a file has every test of another.
func hasAll(file, other *testfile.File) bool {
	bodies := bodiesOf(file)
	return !slices.ContainsFunc(other.Tests, func(t *testfile.Member) bool { return !bodies[t.CanonicalBody()] })
}

// add saves those of a file's tests that the earlier files lack, and returns the file that has them.
func add(dir string, target project.Target, earlier []*project.TestSource, file *testfile.File, taken map[string]bool) (holder *project.TestSource, displaced string, err error) {
	// The shard's file is formatted, which one that is joined here would not be. So it replaces a file whose tests it has.
	for _, source := range earlier {
		if file.IsStyled() && source.Author == project.ByClew && source.Class == file.Class && len(source.Tests) > 0 && hasAll(file, source.File) {
			return source, "", source.Replace(file)
		}
	}
	for _, source := range earlier {
		present := bodiesOf(source.File)
		known := slices.DeleteFunc(slices.Clone(file.Tests), func(t *testfile.Member) bool { return !present[t.CanonicalBody()] })
		if len(known) > 0 {
			holder, file = source, file.Without(known...)
		}
	}
	if len(file.Tests) == 0 {
		return holder, "", nil
	}
	for _, source := range earlier {
		if joined, _ := source.With(file); joined != nil && source.Author == project.ByClew {
			return source, "", source.Replace(joined)
		}
	}
	placement, err := project.PlaceNew(dir, target, taken)
	if err == nil {
		err = placement.Write(file)
	}
	return project.ReadTests(placement.Path), placement.Displaced, err
}
