package shard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/project"
)

var resultName = regexp.MustCompile(`^shard-\d+-of-\d+\.json$`)

// find lists the result files among some files and under some directories, each once.
func find(places []string) (files []string, err error) {
	var seen []fs.FileInfo
	add := func(file string) {
		if info, err := os.Stat(file); err == nil && !slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			files, seen = append(files, file), append(seen, info)
		}
	}
	for _, place := range places {
		info, err := os.Stat(place)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w\n  name the shards' output directories, or their result files", place, errors.Unwrap(err))
		}
		if !info.IsDir() {
			add(place)
			continue
		}
		// The final separator makes the walk follow a link that the user named.
		err = filepath.WalkDir(place+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == ".git" && entry.IsDir() {
				return fs.SkipDir
			}
			if err == nil && resultName.MatchString(entry.Name()) {
				add(file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no shard's result in %s\n  each run with --shard I/N leaves %s in its output directory, or in the project's",
			strings.Join(places, ", "), filepath.Join(project.StateDir, "shard-I-of-N.json"))
	}
	return files, nil
}

// Load returns the classes of a whole set of shards, in the order of a single run. If the set is not whole, its error names every fault.
// Without an output directory, the shards must say where in the project their tests belong.
func Load(places []string, hasOutput bool) ([]Entry, error) {
	files, err := find(places)
	if err != nil {
		return nil, err
	}
	var results []*Result
	var faults []string
	for _, file := range files {
		if r, err := read(file); err != nil {
			faults = append(faults, "unreadable: "+err.Error())
		} else {
			results = append(results, r)
		}
	}
	if len(results) > 0 {
		faults = append(faults, check(results)...)
	}
	if len(faults) > 0 {
		return nil, fmt.Errorf("cannot merge, and nothing was written\n%s\nrun those shards again, or remove the results that do not belong", strings.Join(faults, "\n"))
	}
	if !hasOutput && !results[0].InProject {
		return nil, errors.New("the shards were run with --output-path\n  give it to clew merge too")
	}
	var entries []Entry
	for _, r := range results {
		entries = append(entries, r.Classes...)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return a.Position - b.Position })
	return entries, nil
}

// differs says how a result is not of the same run as another, or returns "". A shard that failed early has no digests to compare.
func (r *Result) differs(other *Result) string {
	switch {
	case r.Count != other.Count:
		return fmt.Sprintf("is one of %d shards, not of %d", r.Count, other.Count)
	case r.ClassesDigest == "" || other.ClassesDigest == "":
	case r.ClassesDigest != other.ClassesDigest:
		return "was run on other classes"
	case r.SettingsDigest != other.SettingsDigest:
		return "was run with other flags, or another version of Clew or of the JDK"
	}
	return ""
}

// majority returns the result that most of the others agree with.
func majority(results []*Result) *Result {
	type run struct {
		count             int
		classes, settings string
	}
	best, most, votes := results[0], 0, map[run]int{}
	for _, r := range results {
		key := run{r.Count, r.ClassesDigest, r.SettingsDigest}
		votes[key]++
		if votes[key] > most && r.ClassesDigest != "" {
			best, most = r, votes[key]
		}
	}
	return best
}

// check lists what keeps some results from being the complete shards of one run.
func check(results []*Result) (faults []string) {
	reference := majority(results)
	byIndex := make([]*Result, reference.Count+1)
	present := make([]bool, reference.Count+1)
	for _, r := range results {
		name := fmt.Sprintf("shard %s (%s)", Spec{r.Index, r.Count}, r.file)
		if r.Count == reference.Count {
			present[r.Index] = true
		}
		if how := r.differs(reference); how != "" {
			faults = append(faults, fmt.Sprintf("mismatched: %s %s, unlike %s", name, how, reference.file))
			continue
		}
		if first := byIndex[r.Index]; first != nil {
			faults = append(faults, fmt.Sprintf("duplicate: %s is also in %s", name, first.file))
		}
		byIndex[r.Index] = r
		switch r.Outcome {
		case completed:
		case running:
			faults = append(faults, fmt.Sprintf("failed: %s was killed, or is still running", name))
		default:
			cause, _, _ := strings.Cut(r.Error, "\n")
			faults = append(faults, fmt.Sprintf("failed: %s: %s", name, cause))
		}
	}
	var missing []string
	for index := 1; index <= reference.Count; index++ {
		if !present[index] {
			missing = append(missing, Spec{index, reference.Count}.String())
		}
	}
	if len(missing) > 0 {
		faults = append(faults, "missing: shard "+strings.Join(missing, ", "))
	}
	return faults
}
