package jvm

import (
	"fmt"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/jvm/guard"
)

// maxKnownHarms bounds the answers that a worker remembers.
const maxKnownHarms = 1000

// harms answers the JVMs of one worker when they ask what some code could do. It is safe for concurrent use.
type harms struct {
	mutex     sync.Mutex
	path      *classpath.Path
	forbidden map[string][]*classfile.Method
	known     map[string]string
}

// reset forgets the answers, and takes the next ones from the classes of opts.
func (h *harms) reset(opts Options) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.path, h.forbidden, h.known = opts.Path, opts.Forbidden, map[string]string{}
}

// of is [guard.Harm].
func (h *harms) of(code guard.Code) string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	question := fmt.Sprintf("%q", code)
	harm, isKnown := h.known[question]
	if !isKnown {
		if len(h.known) == maxKnownHarms {
			clear(h.known)
		}
		harm = guard.Harm(h.path, h.forbidden, code)
		h.known[question] = harm
	}
	return harm
}
