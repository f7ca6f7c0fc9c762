package pipeline

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"clew/internal/project"
	"clew/internal/project/format"
	"clew/internal/report"
)

// style returns how the module wants its files. A command that stands in for another tool leaves them as they are printed.
func (m *module) style() format.Style {
	if m.opts.Replace || m.Tests == "" {
		return format.Style{}
	}
	wanted := m.opts.Steering.Style
	style := format.Style{Header: wanted.Header, JDK: m.run.jdk, Resident: m.run.session.formatter, Log: m.opts.Log}
	if wanted.Formatter != nil {
		style.Command = &format.Command{Args: wanted.Formatter, Dir: wanted.Dir}
	}
	// The build does not check files that the user has sent elsewhere.
	tests, _ := filepath.Abs(m.Tests)
	if resolved, err := filepath.EvalSymlinks(tests); m.opts.Output == "" || err == nil && project.Within(resolved, m.Dir) {
		style.Module = m.Module
	}
	return style
}

// willWrite notes that the file of a test class, which has a qualified name, is about to need formatting.
func (m *module) willWrite(testClass string) error {
	if !m.style().MayApply() {
		return nil
	}
	return format.Pending(m.Tests).Add(testClass)
}

// formatTests formats the files that this run has written, and those that an earlier one wrote and did not format.
func (m *module) formatTests(ctx context.Context, targets []project.Target) error {
	style, pending := m.style(), format.Pending(m.Tests)
	if !style.MayApply() {
		return nil
	}
	marked, err := pending.Classes()
	if err != nil {
		return err
	}
	var done []string
	var sources []*project.TestSource
	byName := map[string]project.Target{}
	for _, target := range targets {
		byName[target.Name] = target
	}
	// records are those that will do for a later run. They must still do so if a formatter changes a checksum.
	records := map[string]*report.Record{}
	for _, class := range marked {
		source := project.ReadTests(project.TestFile(m.Tests, class))
		target, isTarget := byName[source.Stamp().Subject]
		if m.run.shard.isOn() && !isTarget {
			continue // Another shard may be at work in the same directory.
		}
		done = append(done, class)
		if source.Author == project.ByClew {
			sources = append(sources, source)
		}
		if isTarget {
			records[target.Name] = m.currentRecord(target)
		}
	}

	applies, err := style.Apply(context.WithoutCancel(ctx), sources) // What was written is formatted even after an interrupt.
	if applies {
		m.run.shard.noteFormatted(sources)
		for _, target := range targets {
			err = errors.Join(err, m.renewRecord(target, records[target.Name]))
		}
	}
	for _, class := range done {
		if err == nil {
			err = pending.Remove(class)
		}
	}
	return err
}

// renewRecord makes a record, if there is one, agree with the class's files as they are now.
func (m *module) renewRecord(target project.Target, record *report.Record) error {
	if record == nil {
		return nil
	}
	inputs := m.inputsOf(target, record.Inputs.Classes, record.Clew.Files())
	if inputs.Digest == record.Inputs.Digest {
		return nil
	}
	record.Inputs = inputs
	return m.records.save(target, record)
}

// noteFormatted puts the formatted text of some files into the shard's result, so that merging needs no formatter.
func (s *shardRun) noteFormatted(sources []*project.TestSource) {
	if !s.isOn() {
		return
	}
	paths := map[string]bool{}
	for _, source := range sources {
		paths[source.Path] = true
	}
	for i := range s.result.Classes {
		e := &s.result.Classes[i]
		if !slices.ContainsFunc(e.Class.Files(), func(file string) bool { return paths[file] }) {
			continue
		}
		e.TestText, e.OtherTestTexts = generatedText(e.Class.File), nil
		for _, file := range e.Class.OtherFiles {
			if text := generatedText(file); text != "" {
				e.OtherTestTexts = append(e.OtherTestTexts, text)
			}
		}
	}
}
