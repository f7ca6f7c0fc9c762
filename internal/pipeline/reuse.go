package pipeline

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/report"
)

// reuse takes over the summary of an earlier run, if that completed the class from the same inputs and its tests are still there.
func (c *class) reuse() bool {
	m, target := c.module, c.target
	if !m.opts.Incremental || m.opts.Verification.On {
		return false
	}
	record := m.currentRecord(target)
	if record == nil {
		return false
	}
	summary := *record.Clew
	summary.AcceptBugs(m.opts.Steering.Accepted)
	// A bug that is no longer accepted is due its test.
	if slices.ContainsFunc(summary.Bugs, func(b report.Bug) bool { return b.Test == "" }) {
		return false
	}
	for _, file := range summary.Files() {
		if _, err := os.Stat(file); err != nil {
			return false
		}
		m.run.files.reserve(file)
	}
	summary.Unchanged, summary.Displaced, summary.Module, summary.Stats, summary.Fixed = true, "", m.Name, nil, nil
	c.summary = summary
	return true
}

// currentRecord returns the record of an earlier run if its inputs are those of today, or else nil.
func (m *module) currentRecord(target project.Target) *report.Record {
	record := m.records.load(target)
	if record == nil || record.FormatVersion != report.RecordVersion || record.Inputs == nil || record.Clew == nil {
		return nil
	}
	summary := record.Clew
	// The record may have been written from another working directory.
	if summary.TestClass != "" {
		summary.File = project.TestFile(m.Tests, summary.TestClass)
	}
	for i, file := range summary.OtherFiles {
		summary.OtherFiles[i] = filepath.Join(filepath.Dir(project.TestFile(m.Tests, target.Package+".Test")), filepath.Base(file))
	}
	if summary.Name != target.Name || m.inputsOf(target, record.Inputs.Classes, summary.Files()).Digest != record.Inputs.Digest {
		return nil
	}
	return record
}

// A recordingPath notes which of the user's classes a search asks for, found or not. If none of them changes, the search need not be repeated.
type recordingPath struct {
	*classpath.Path
	mutex sync.Mutex
	asked map[string]bool
}

func newRecordingPath(path *classpath.Path, loaded []*classfile.Class) *recordingPath {
	r := &recordingPath{Path: path, asked: map[string]bool{}}
	for _, class := range loaded {
		r.asked[class.Name] = true
	}
	return r
}

func (r *recordingPath) Load(name string) (*classfile.Class, error) {
	if !r.InJDK(name) {
		r.mutex.Lock()
		r.asked[name] = true
		r.mutex.Unlock()
	}
	return r.Path.Load(name)
}

func (r *recordingPath) names() []string { return slices.Sorted(maps.Keys(r.asked)) }
