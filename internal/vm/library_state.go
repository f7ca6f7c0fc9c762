package vm

import "slices"

// A library's static state is not the project's, and no test reaches into it.

// isInLibrary reports whether the way to an alteration leads through a library's field.
func (a alteration) isInLibrary() bool {
	return slices.ContainsFunc(a.fields(), func(f Field) bool { return f.Owner.inLibrary })
}

// isHousekeeping reports whether an alteration is what a library does for itself: it counts, fills a cache, or sets itself
// up. What is left is a setting that the subject has replaced, or a context that it has left on the thread.
func (m *Machine) isHousekeeping(s *sharedState, a alteration) bool {
	if !a.isInLibrary() {
		return false
	}
	root := a.fields()[0]
	switch a.kind {
	case assigned:
		return a.field.Desc == "I" || a.field.Desc == "J" || a.wasZero && (a.at != nil || s.looksBeforeWriting(root)) || m.seemsCache(s, a)
	case localized:
		return !mentions(root.Name+root.Owner.SimpleName(), "context", "holder", "transaction")
	case refilled, grown:
	}
	return true
}
