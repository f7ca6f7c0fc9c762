package diff

import (
	"maps"
	"slices"

	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/java/change"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/verify"
)

// progress is what is known of a method so far.
type progress struct {
	// claim is nil for a method that has no proof to go with it, such as one of an iterator that the class returns.
	claim *verify.Claim
	// ranOnBoth holds the probes of the inputs that have ended on both versions. It is nil until there is one.
	ranOnBoth cover.Set
	// obstacles are the reasons why the others have not.
	obstacles map[string]bool
	// hasRunEdit says that one which has ended has run an edit.
	hasRunEdit bool
	// refuted counts, by their names, the clues that came to nothing.
	refuted map[string]int
	// unfinished counts the inputs that only a JVM could compare, and slow those that passed the limit on steps.
	unfinished, slow int
	// Of the runs that have ended, so many were slow, and so many were quick and returned.
	slowButEnded, quick int
}

func (m *Method) isOpen() bool { return m.Difference == nil && (m.claim == nil || !m.claim.IsProved()) }

// subjectOf returns the method that a target's verdict is about. For a call on a result, such as an iterator or a
// function, that is the subject's code which the call runs.
func (c *comparison) subjectOf(t *input.Target) (class string, method *classfile.Method) {
	if slices.ContainsFunc(c.New.Classes, func(own *classfile.Class) bool { return own.Name == t.Class() }) {
		return t.Class(), t.Method
	}
	return c.ownerOf(t.Bodies[0]).Name, t.Bodies[0]
}

func (c *comparison) ownerOf(body *classfile.Method) *classfile.Class {
	return c.New.Classes[slices.IndexFunc(c.New.Classes, func(class *classfile.Class) bool { return slices.Contains(class.Methods, body) })]
}

func (c *comparison) keyOf(t *input.Target) string {
	class, method := c.subjectOf(t)
	return class + "." + method.Name + method.Desc
}

// editsOf returns those that a target can reach.
func (c *comparison) editsOf(t *input.Target) []*change.Edit {
	class, method := c.subjectOf(t)
	edits := slices.Clone(c.Reached(class, method))
	for _, body := range t.Bodies {
		if body != method {
			edits = union(edits, c.Reached(c.ownerOf(body).Name, body))
		}
	}
	return edits
}

func union(edits, more []*change.Edit) []*change.Edit {
	for _, e := range more {
		if !slices.Contains(edits, e) {
			edits = append(edits, e)
		}
	}
	return edits
}

func (c *comparison) isOutOfReach(t *input.Target) bool { return len(c.editsOf(t)) == 0 }

// addClaimed adds the methods of which the proof has claims.
func (c *comparison) addClaimed() {
	for i, claim := range c.proof.Claims {
		t := c.proof.Targets[i]
		if m := c.byKey[c.keyOf(t)]; m != nil { // A generic class can have several targets for one method.
			c.proof.Drop(claim)
			continue
		}
		m := c.add(t)
		m.Name, m.Place, m.claim = claim.Name, claim.Place, claim
	}
}

func (c *comparison) add(t *input.Target) *Method {
	class, method := c.subjectOf(t)
	owner := c.ownerOf(t.Bodies[0])
	m := &Method{
		Name: classfile.JavaName(class) + "." + method.Name, Edits: c.editsOf(t),
		Place:    verify.Place{Class: owner.Name, File: owner.SourceFile, Line: t.Bodies[0].Code.LineAt(0)},
		progress: progress{obstacles: map[string]bool{}, refuted: map[string]int{}},
	}
	c.methods, c.byKey[c.keyOf(t)] = append(c.methods, m), m
	return m
}

// newSpace returns inputs for the methods that the change can reach, and adds those that only this Space can call.
func (c *comparison) newSpace(inputs catalog.Options) *input.Space {
	inputs.Skip = c.isOutOfReach
	space := catalog.NewSpace(c.New.Library, c.New.Classes, inputs)
	for _, t := range space.Targets {
		if m := c.byKey[c.keyOf(t)]; m == nil {
			c.add(t)
		} else {
			m.Edits = union(m.Edits, c.editsOf(t))
		}
	}
	return space
}

// maxObstacles keeps the reasons for a verdict short.
const maxObstacles = 2

// conclude gives a method its verdict, once the proof has ended.
func (c *comparison) conclude(m *Method) {
	m.ChangedBranches, m.RunOnBoth = c.edits.count(m.Edits, m.ranOnBoth)
	switch {
	case m.Difference != nil:
	case m.claim == nil:
		m.Bounds = []string{"the states of the object that it is called on"}
	default:
		m.Bounds = m.claim.Bounds
	}
	if len(m.Bounds) == 0 {
		return
	}
	obstacles := slices.DeleteFunc(slices.Sorted(maps.Keys(m.obstacles)), func(reason string) bool { return slices.Contains(m.Bounds, reason) })
	m.Bounds = append(m.Bounds, obstacles[:min(len(obstacles), maxObstacles)]...)
}
