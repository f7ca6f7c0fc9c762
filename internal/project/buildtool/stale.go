package buildtool

import (
	"errors"
	"fmt"
	"strings"
)

// ErrStale is wrapped by the error of [Build.CheckFresh].
var ErrStale = errors.New("sources are newer than the classes")

// CheckFresh fails if a source has changed since its module was last compiled.
func (b *Build) CheckFresh() error {
	var stale []string
	for _, m := range b.Modules {
		if source, class := m.lastChanges(); !class.IsZero() && source.After(class) {
			stale = append(stale, m.Name)
		}
	}
	if len(stale) == 0 {
		return nil
	}
	return fmt.Errorf("%w in: %s\n  run %s first", ErrStale, strings.Join(stale, ", "), b.command(b.compile))
}
