// Package spelling suggests what a user may have meant by a name that is not known.
package spelling

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxSuggestions keeps a remedy on one line.
const maxSuggestions = 3

// Nearest returns the few candidates that typed is most likely a slip for, or
// none if nothing is close. Letter case is ignored, and a name that was cut
// short counts as close.
func Nearest(typed string, candidates []string) []string {
	typed = strings.ToLower(typed)
	best := min(max(1, len(typed)/3), 4)
	var nearest []string
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		var distance int
		switch {
		case lower == typed:
		case len(typed) >= 3 && strings.HasPrefix(lower, typed), transposed(typed, lower):
			distance = 1
		case max(len(lower)-len(typed), len(typed)-len(lower)) > best:
			continue
		default:
			distance = levenshtein.ComputeDistance(typed, lower)
		}
		if distance < best {
			best, nearest = distance, nil
		}
		if distance == best {
			nearest = append(nearest, candidate)
		}
	}
	return FirstFew(nearest)
}

// transposed reports whether a is b with two neighbouring letters swapped:
// one slip of the fingers, which Levenshtein counts as two.
func transposed(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// FirstFew sorts names in place, and returns as many distinct ones as fit in a suggestion.
func FirstFew(names []string) []string {
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), maxSuggestions)]
}

// DidYouMean words suggestions as the remedy line of an error, with the line
// break before it. It returns "" for no suggestions.
func DidYouMean(suggestions []string) string {
	if len(suggestions) == 0 {
		return ""
	}
	return "\n  did you mean " + strings.Join(suggestions, " or ") + "?"
}
