package pipeline

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/pipeline/shard"
	"clew/internal/project"
	"clew/internal/report"
)

// startShard keeps the shard's own targets, and marks it as running.
func (r *run) startShard(parts []part) ([]part, error) {
	if r.Shard == (shard.Spec{}) {
		return parts, nil
	}
	// Shards agree on the division only if they agree on all the classes.
	classes, settings := sha256.New(), sha256.New()
	var weights []int64
	for _, p := range parts {
		if err := r.enter(p.Module); err != nil {
			return nil, err
		}
		settings.Write(r.settingsDigest(project.Target{}))
		for _, t := range p.targets {
			data, _ := r.path.Bytes(strings.ReplaceAll(t.Name, ".", "/")) // The class fails in its turn.
			fmt.Fprintf(classes, "%s %s %s %d %x\n", p.Name, t.Name, t.Package, t.Size, sha256.Sum256(data))
			weights = append(weights, weightOf(t))
		}
		if len(parts) > 1 {
			r.closePath()
		}
	}
	r.shardResult = shard.NewResult(r.Shard, fmt.Sprintf("%x", classes.Sum(nil)), fmt.Sprintf("%x", settings.Sum(nil)))
	r.shardResult.InProject, r.positions = r.Output == "", map[[2]string]int{}
	owners, position := shard.Assign(weights, r.Shard.Count), -1
	for i, p := range parts {
		parts[i].targets = slices.DeleteFunc(p.targets, func(t project.Target) bool {
			position++
			r.positions[[2]string{p.Name, t.Name}] = position
			return owners[position] != r.Shard.Index
		})
	}
	r.Log.Debug("shard", "index", r.Shard.Index, "count", r.Shard.Count)
	return slices.DeleteFunc(parts, func(p part) bool { return len(p.targets) == 0 }), r.shardResult.Save(r.root)
}

func (r *run) addToShard(page report.Page) {
	if r.shardResult == nil {
		return
	}
	dir, _ := filepath.Rel(r.root, r.module.Tests) // Merging refuses an empty one.
	entry := shard.Entry{Position: r.positions[[2]string{r.module.Name, page.Class.Name}], Directory: filepath.ToSlash(dir), Page: page}
	for _, file := range page.Class.OtherFiles {
		if text := ownText(file); text != "" {
			entry.OtherTestTexts = append(entry.OtherTestTexts, text)
		}
	}
	r.shardResult.Classes = append(r.shardResult.Classes, entry)
}

// ownText returns the text of a file that is all Clew's, or else "".
func ownText(file string) string {
	if source := project.ReadTests(file); source.Author == project.ByClew {
		return source.Text
	}
	return ""
}

// finishShard saves the result. A run that failed early replaces it too, so that no older one is merged in its place.
func (r *run) finishShard(failure error) error {
	if r.root == "" {
		r.root = r.Output
	}
	if r.Shard == (shard.Spec{}) || r.root == "" {
		return nil
	}
	if r.shardResult == nil {
		r.shardResult = shard.NewResult(r.Shard, "", "")
	}
	r.shardResult.Finish(failure)
	return r.shardResult.Save(r.root)
}
