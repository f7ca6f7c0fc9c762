package classpath

import (
	"slices"
	"strings"
)

// IsLibrary reports whether a class belongs to a library, as seen from a class of the project. It does if it is in another
// JAR, unless the start of its package shows it to be of another module of that project.
func (p *Path) IsLibrary(class, own string) bool {
	const telling = 3 // as in com/example/shop
	origin, inJAR := p.entryOf(class).(*jar)
	if !inJAR || p.entryOf(own) == origin {
		return false
	}
	theirs, ours := strings.Split(class, "/"), strings.Split(own, "/")
	n := min(telling, len(ours)-1)
	return n == 0 || len(theirs) <= n || !slices.Equal(theirs[:n], ours[:n])
}
