package plugin

import (
	"slices"

	"clew/internal/platform/wire"
	"clew/search"
)

// A strategy is a [search.Strategy] that a Java object decides for.
type strategy struct {
	*instance
	// siblings are the slots of the latest targets, which have one parent and will go in one command.
	siblings []int
	parent   search.Target
	// picked are slots that the plugin has returned in a batch, and that Next has yet to give out.
	picked []int
	// waiting counts the targets in the commands that have not been sent.
	waiting int
}

// maxWaiting bounds the commands that pile up while another, interleaved strategy does the picking.
const maxWaiting = 1024

func (s *strategy) Add(t search.Target) {
	if parent := t.Parent(); parent != s.parent {
		s.addSiblings()
		s.parent = parent
	}
	s.siblings = append(s.siblings, s.sendTarget(t))
	s.waiting++
}

func (s *strategy) addSiblings() {
	if len(s.siblings) > 0 {
		s.sendCoverage()
		wire.PutNumbers(s.command(commandAdd), s.siblings)
		s.siblings = s.siblings[:0]
	}
	if s.waiting >= maxWaiting {
		s.flush()
	}
}

func (s *strategy) flush() *wire.Reader {
	s.waiting = 0
	return s.call(s.instance)
}

func (s *strategy) Next() search.Target {
	if len(s.picked) == 0 && s.live() > 0 {
		s.addSiblings()
		s.sendCoverage()
		s.command(commandNext)
		for reply := s.flush(); reply.More(); {
			s.picked = append(s.picked, reply.Int())
		}
	}
	if len(s.picked) == 0 {
		return nil
	}
	n := s.picked[0]
	s.picked = s.picked[1:]
	s.retire(n)
	return s.slots[n].target
}

func (s *strategy) Remove(t search.Target) {
	n, ok := s.slotOf(t)
	if !ok {
		return
	}
	if i := slices.Index(s.picked, n); i >= 0 {
		s.picked = slices.Delete(s.picked, i, i+1) // The plugin has returned it, and so forgotten it already.
	} else {
		s.addSiblings()
		s.command(commandSelect).Int(n)
		s.waiting++
	}
	s.retire(n)
}

func (s *strategy) Reset() {
	s.addSiblings()
	s.command(commandReset)
	s.flush()
	s.picked = nil
	s.retireAll(func(search.Target) bool { return true })
}

func (s *strategy) Close() error {
	s.addSiblings()
	return s.instance.Close()
}
