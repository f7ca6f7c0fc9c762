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

// A shardRun collects the result of a run that is one shard of several. In any other run its methods do nothing.
type shardRun struct {
	spec   shard.Spec
	result *shard.Result // nil until start succeeds
	// positions numbers the classes of all shards.
	positions map[classInModule]int
}

type classInModule struct{ class, module string }

func (s *shardRun) isOn() bool { return s.spec != shard.Spec{} }

// start takes the targets of other shards out of a plan, and marks this shard as running.
func (s *shardRun) start(p *plan) error {
	if !s.isOn() {
		return nil
	}
	// Shards agree on the division only if they agree on all the classes.
	classes, settings := sha256.New(), sha256.New()
	var weights []int64
	s.positions = map[classInModule]int{}
	for _, part := range p.parts {
		err := p.withModule(part, func(m *module) error {
			settings.Write(m.settingsDigest())
			for _, t := range part.targets {
				data, _ := m.path.Bytes(strings.ReplaceAll(t.Name, ".", "/")) // The class fails in its turn.
				fmt.Fprintf(classes, "%s %s %s %d %x\n", m.Name, t.Name, t.Package, t.Size, sha256.Sum256(data))
				s.positions[classInModule{t.Name, m.Name}] = len(weights)
				weights = append(weights, weightOf(t))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	owners := shard.Assign(weights, s.spec.Count)
	for i, part := range p.parts {
		p.parts[i].targets = nil
		for j, target := range part.targets {
			if owners[j] == s.spec.Index {
				p.parts[i].targets = append(p.parts[i].targets, target)
			}
		}
		owners = owners[len(part.targets):]
	}
	p.parts = slices.DeleteFunc(p.parts, func(p part) bool { return len(p.targets) == 0 })
	p.run.opts.Log.Debug("shard", "index", s.spec.Index, "count", s.spec.Count)
	s.result = shard.NewResult(s.spec, fmt.Sprintf("%x", classes.Sum(nil)), fmt.Sprintf("%x", settings.Sum(nil)))
	s.result.InProject = p.run.opts.Output == ""
	return s.result.Save(p.root)
}

// add puts a finished class in the result, whose paths are relative to root.
func (s *shardRun) add(root string, m project.Module, page report.Page) {
	if !s.isOn() {
		return
	}
	dir, _ := filepath.Rel(root, m.Tests) // Merging refuses an empty one.
	entry := shard.Entry{Position: s.positions[classInModule{page.Class.Name, m.Name}], Directory: filepath.ToSlash(dir), Page: page}
	for _, file := range page.Class.OtherFiles {
		if text := generatedText(file); text != "" {
			entry.OtherTestTexts = append(entry.OtherTestTexts, text)
		}
	}
	s.result.Classes = append(s.result.Classes, entry)
}

// generatedText returns the text of a test file that is all Clew's, or else "".
func generatedText(file string) string {
	if source := project.ReadTests(file); source.Author == project.ByClew {
		return source.Text
	}
	return ""
}

// finish saves the result. A run that failed early replaces it too, so that no older one is merged in its place.
func (s *shardRun) finish(root string, failure error) error {
	if !s.isOn() || root == "" {
		return nil
	}
	if s.result == nil {
		s.result = shard.NewResult(s.spec, "", "")
	}
	s.result.Finish(failure)
	return s.result.Save(root)
}
