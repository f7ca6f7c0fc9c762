package pipeline

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/report"
)

// A recorder notes which of the user's classes a search asks for, found or not.
type recorder struct {
	*classpath.Path
	mutex sync.Mutex
	asked map[string]bool
}

func newRecorder(path *classpath.Path, first []*classfile.Class) *recorder {
	r := &recorder{Path: path, asked: map[string]bool{}}
	for _, class := range first {
		r.asked[class.Name] = true
	}
	return r
}

func (r *recorder) Load(name string) (*classfile.Class, error) {
	if !r.InJDK(name) {
		r.mutex.Lock()
		r.asked[name] = true
		r.mutex.Unlock()
	}
	return r.Path.Load(name)
}

func (r *recorder) names() []string { return slices.Sorted(maps.Keys(r.asked)) }

// settingsDigest covers the settings that bear on which tests a class gets. It has no path of this machine.
func (r *run) settingsDigest(target project.Target) []byte {
	record := r.newRecord(target)
	for _, name := range []string{"classpath", "output-path", "workers", "max-memory"} {
		delete(record.Settings, name)
	}
	record.Settings["solver"] = r.solver != ""
	features, hasMockito := r.mockito()
	hash := sha256.New()
	// Whatever cannot be encoded has already failed the record.
	_ = json.NewEncoder(hash).Encode([]any{r.Version, r.jdk.Version, record.Mode, record.Seed, record.Settings, record.Configuration, r.Exports, r.Steering, features, hasMockito})
	if r.baseline != nil {
		hash.Write(r.baseline.Digest())
	}
	for _, plugin := range r.plugins {
		hash.Write([]byte(plugin.SHA256))
	}
	return hash.Sum(nil)
}

func (r *run) inputsOf(target project.Target, classes, files []string) *report.Inputs {
	hash := sha256.New()
	hash.Write(r.settingsDigest(target))
	hash.Write([]byte(buildID()))
	// An edit leaves a file's stamp as it is. Another stamp means other tests, such as those of another branch.
	for _, file := range files {
		hash.Write([]byte(project.ReadTests(file).Stamp().Checksum))
	}
	for _, name := range classes {
		digest, known := r.digests[name]
		if !known {
			data, _ := r.path.Bytes(name) // A missing class counts as empty, so that its arrival is a change.
			digest = sha256.Sum256(data)
			r.digests[name] = digest
		}
		fmt.Fprintf(hash, "%s %x\n", name, digest)
	}
	return &report.Inputs{Classes: classes, Digest: fmt.Sprintf("%x", hash.Sum(nil))}
}

// reuse fills in the summary from an earlier run, if that completed the class from the same inputs and its tests are still there.
func (r *run) reuse(target project.Target, summary *report.Class) bool {
	if !r.Incremental || r.Verification.On {
		return false
	}
	var record report.Record
	data, err := os.ReadFile(project.RecordPath(r.module.Tests, target, false))
	if err != nil || json.Unmarshal(data, &record) != nil || record.FormatVersion != report.RecordVersion || record.Inputs == nil || record.Clew == nil {
		return false
	}
	earlier := *record.Clew
	// The record may have been written from another working directory.
	if earlier.TestClass != "" {
		earlier.File = project.TestFile(r.module.Tests, earlier.TestClass)
	}
	for i, file := range earlier.OtherFiles {
		earlier.OtherFiles[i] = filepath.Join(filepath.Dir(project.TestFile(r.module.Tests, target.Package+".Test")), filepath.Base(file))
	}
	if earlier.Name != target.Name || r.inputsOf(target, record.Inputs.Classes, earlier.Files()).Digest != record.Inputs.Digest {
		return false
	}
	for _, file := range earlier.Files() {
		if _, err := os.Stat(file); err != nil {
			return false
		}
		r.taken[strings.ToLower(file)] = true
	}
	earlier.Unchanged, earlier.Displaced, earlier.Module, earlier.Stats = true, "", summary.Module, nil
	*summary = earlier
	return true
}
