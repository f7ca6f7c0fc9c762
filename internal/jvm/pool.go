package jvm

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"clew/internal/jvm/guard"
	"clew/internal/platform/stamp"
)

// A Pool keeps idle workers, whose JVMs are warm, for later runs. It is safe for concurrent use.
//
// Each batch and each check gets a fresh class loader, so a worker sees the classes in directories as they are then, and
// outlasts their recompilation. All that a JVM reads only once, such as its options and its JARs, is in the worker's key.
// A [Fallback] keeps its classes loaded, so it gets only a JVM that has run nothing.
type Pool struct {
	// Size is for how many classpaths it keeps workers. With 0, each is closed after its use.
	Size int

	mutex sync.Mutex
	idle  []*Worker // the longest idle first
}

// Start is [Start], but takes an idle worker if one suits. The caller must call [Pool.Release]. The pool may be nil.
func (p *Pool) Start(opts Options) *Worker { return p.start(opts, false) }

func (p *Pool) start(opts Options, forFallback bool) *Worker {
	if !p.Keeps() {
		return Start(opts)
	}
	key := keyOf(opts, forFallback)
	w := p.take(key)
	if w == nil {
		w = Start(opts)
		w.key = key
		return w
	}
	<-w.idle
	if w.err != nil { // A JVM could not be replaced.
		w.unlock()
		w.Close()
		return p.start(opts, forFallback)
	}
	defer w.unlock()
	opts.Dir = w.opts.Dir
	w.configure(opts)
	return w
}

func (p *Pool) take(key string) *Worker {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	i := slices.IndexFunc(p.idle, func(w *Worker) bool { return w.key == key })
	if i < 0 {
		return nil
	}
	w := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return w
}

// keyOf identifies what a worker cannot change once it has started. It is "" if the worker cannot start.
func keyOf(opts Options, forFallback bool) string {
	patches, classes, err := guard.Forbid(opts.Path, opts.Forbidden)
	if err != nil {
		return ""
	}
	jdk, service := opts.Path.JDK(), opts.Service
	if service == nil {
		service = new(Service)
	}
	readOnce := append(opts.Path.JARs(), filepath.Join(jdk.Home, "lib", "modules"))
	for _, entry := range opts.Path.Entries() {
		for _, name := range service.ReadsOnce {
			readOnce = append(readOnce, filepath.Join(entry, name))
		}
	}
	slices.SortFunc(patches, func(a, b guard.Patch) int { return slices.Compare(a.Bytes, b.Bytes) })
	text := fmt.Appendf(nil, "%q", []any{
		strconv.FormatBool(forFallback), opts.Path.Entries(), opts.Args, opts.Environment, opts.Dir, service.Class, service.Flags, stamp.Of(readOnce...), encodePatches(patches), classes,
	})
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// Keeps reports whether a released worker may be used again.
func (p *Pool) Keeps() bool { return p != nil && p.Size > 0 }

// Release ends the use of a worker, whose classpath may then be closed. No request to it may be in progress.
func (p *Pool) Release(w *Worker) {
	if !p.Keeps() || w.key == "" || !w.hasStarted() {
		w.Close()
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, w)
	// A service takes seconds to warm up, so the other workers do not push it out.
	isService, most := w.opts.Service != nil, p.Size
	if !isService {
		most *= 2 // A classpath has one for replays, and one for the fallback.
	}
	alike := slices.DeleteFunc(slices.Clone(p.idle), func(other *Worker) bool { return (other.opts.Service != nil) != isService })
	if len(alike) > most {
		alike[0].Close()
		p.idle = slices.DeleteFunc(p.idle, func(other *Worker) bool { return other == alike[0] })
	}
}

// renew is Release for a fallback's worker, whose JVM is replaced in the background. If a call is still running, it is closed.
func (p *Pool) renew(w *Worker) {
	if p.Keeps() {
		select {
		case <-w.idle:
			isUp := w.err == nil
			w.release(!isUp)
			if isUp {
				p.Release(w)
				return
			}
		default:
		}
	}
	w.Close()
}

// Close closes the idle workers.
func (p *Pool) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, w := range p.idle {
		w.Close()
	}
	p.idle = nil
}
