package shard

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"clew/internal/project"
	"clew/internal/report"
)

// FormatVersion is that of a [Result]. It grows when a key goes or changes its meaning.
const FormatVersion = 1

// The outcomes of a shard.
const running, completed, failed = "running", "completed", "failed"

// A Result is the file that a shard leaves.
type Result struct {
	FormatVersion int `json:"formatVersion"`
	Index         int `json:"shard"`
	Count         int `json:"shards"`
	// ClassesDigest covers the classes of all the shards, and SettingsDigest the flags that bear on their tests.
	ClassesDigest  string `json:"classesDigest"`
	SettingsDigest string `json:"settingsDigest"`
	// InProject says that the entries' directories are relative to a project's root, and not to an output directory.
	InProject bool    `json:"inProject"`
	Outcome   string  `json:"outcome"`
	Error     string  `json:"error,omitempty"`
	Classes   []Entry `json:"classes"`

	file string
}

// An Entry is one class of a shard.
type Entry struct {
	// Position is the class's place among those of all the shards.
	Position int `json:"position"`
	// Directory is where its tests belong, below the project's root or the output directory. It has slashes.
	Directory string `json:"directory"`
	report.Page
	// OtherTestTexts are the texts of the class's other test files, if no person has edited them.
	OtherTestTexts []string `json:"otherTestTexts,omitempty"`
	// Unformatted is set by [Write]: the files that it had to edit in a project with a formatter or a header.
	Unformatted []string `json:"-"`
}

// NewResult returns the result of a shard that has just started.
func NewResult(spec Spec, classesDigest, settingsDigest string) *Result {
	return &Result{
		FormatVersion: FormatVersion, Index: spec.Index, Count: spec.Count,
		ClassesDigest: classesDigest, SettingsDigest: settingsDigest, Outcome: running, Classes: []Entry{},
	}
}

// Finish sets the outcome. A class that failed does not make its shard fail.
func (r *Result) Finish(failure error) {
	r.Outcome = completed
	if failure != nil {
		r.Outcome, r.Error = failed, failure.Error()
	}
}

// Save writes the result into the state directory under root.
func (r *Result) Save(root string) error {
	text, err := report.Encode(r, "")
	if err != nil {
		return err
	}
	if err := project.HideState(root); err != nil {
		return err
	}
	return project.WriteFile(filepath.Join(root, project.StateDir, fmt.Sprintf("shard-%d-of-%d.json", r.Index, r.Count)), text)
}

// maxResultSize is room for the tests of some 30,000 classes in one shard.
const maxResultSize = 1 << 30

func read(file string) (*Result, error) {
	if info, err := os.Stat(file); err == nil && (!info.Mode().IsRegular() || info.Size() > maxResultSize) {
		return nil, fmt.Errorf("%s is not a file within the limit of 1 GiB", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	r := &Result{file: file}
	err = json.Unmarshal(data, r)
	switch {
	case r.FormatVersion > FormatVersion:
		return nil, fmt.Errorf("%s has format %d, and this Clew reads up to %d; merge with the version that wrote it", file, r.FormatVersion, FormatVersion)
	case err != nil || r.FormatVersion < 1 || !(Spec{r.Index, r.Count}).isValid():
		return nil, fmt.Errorf("%s is damaged, or is not a shard's result; copy it again, or run the shard again", file)
	}
	for _, e := range r.Classes {
		if !filepath.IsLocal(filepath.FromSlash(e.Directory)) {
			return nil, fmt.Errorf("%s would put tests in %q, outside the project; run the shards with --output-path", file, e.Directory)
		}
	}
	return r, nil
}
