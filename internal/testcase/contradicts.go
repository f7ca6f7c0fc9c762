package testcase

import "slices"

// Contradicts reports whether two records of one value show a caller different things. An Object says only that it is
// no literal, and the zero Value says nothing at all.
func (v Value) Contradicts(w Value) bool {
	switch {
	case v.IsZero() || w.IsZero() || v.Kind == Object && w.Kind == Object:
		return false
	case v.Kind == w.Kind && len(v.Elems) > 0 && len(v.Elems) == len(w.Elems):
		return v.Type != w.Type || !slices.EqualFunc(v.Elems, w.Elems, func(x, y Value) bool { return !x.Contradicts(y) })
	}
	return !v.Equal(w)
}

// Ending names the exception that a test ended with, and is "" if it returned.
func (o Outcome) Ending() string {
	if len(o.Exception) == 0 {
		return ""
	}
	return o.Exception[0]
}
