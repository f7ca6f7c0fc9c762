package classpath

import (
	"io"
	"os"
	"sync"

	"clew/internal/platform/stamp"
)

// A Shelf keeps JARs open from one [Path] to the next, since reading their tables is most of the cost of opening one.
// It is safe for concurrent use. A nil Shelf keeps none.
type Shelf struct {
	mutex sync.Mutex
	jars  map[shelfKey]*shelved
}

// A shelfKey has the stamp of a JAR, which covers its path, and the Java version whose classes it shows.
type shelfKey struct {
	stamp   string
	release int
}

type shelved struct {
	jar *jar
	// idle counts the calls of Tidy since it was last lent.
	idle int
}

// openEntry is the function of that name. Closing the entry leaves a JAR open.
func (s *Shelf) openEntry(path string, release int) (entry, error) {
	if info, err := os.Stat(path); s == nil || err != nil || info.IsDir() {
		return openEntry(path, release)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := shelfKey{stamp.Of(path), release}
	if s.jars[key] == nil {
		e, err := openEntry(path, release)
		j, isJar := e.(*jar)
		if err != nil || !isJar {
			return e, err
		}
		if s.jars == nil {
			s.jars = map[shelfKey]*shelved{}
		}
		s.jars[key] = &shelved{jar: j}
	}
	s.jars[key].idle = 0
	lent := *s.jars[key].jar
	lent.Closer = io.NopCloser(nil)
	return &lent, nil
}

// Tidy closes the JARs that have not been lent since some earlier calls. With 0 it closes all. No path from the shelf may be open.
func (s *Shelf) Tidy(calls int) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for key, held := range s.jars {
		held.idle++
		if held.idle > calls {
			_ = held.jar.Close() // It was only read.
			delete(s.jars, key)
		}
	}
}
