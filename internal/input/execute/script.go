package execute

import (
	"clew/internal/input"
	"clew/internal/vm"
)

// A Script holds, for one run, the replies of one method of a stub or a mock.
//
// An argument whose shape is [input.Replies] is the handle of a script. A handle is an int, so an object can keep it
// in a field without making the replies part of its own state.
type Script struct {
	Replies []input.Reply[vm.Value]
	given   int
	// node is the list that the replies were built from, if there is one, and calls counts the calls of its method.
	node  *input.Node
	calls int
}

// IsUsedUp reports whether there are replies, and each has been given.
func (s *Script) IsUsedUp() bool { return len(s.Replies) > 0 && s.given >= len(s.Replies) }

// Next returns the reply to one more call. The last reply repeats. The script must have one.
func (s *Script) Next() input.Reply[vm.Value] {
	s.given++
	return s.Replies[min(s.given, len(s.Replies))-1]
}

// NewScript returns the handle of a new script.
func (e *Executor) NewScript(replies ...input.Reply[vm.Value]) vm.Value {
	e.scripts = append(e.scripts, Script{Replies: replies})
	return vm.Int(len(e.scripts) - 1)
}

// Script returns the script that has a handle.
func (e *Executor) Script(handle uint64) *Script { return &e.scripts[handle] }

func (e *Executor) replies(n *input.Node, p input.Place, depth int) vm.Value {
	var list []input.Reply[vm.Value]
	for i := 0; e.Machine.Thrown() == nil && e.hasPart(p, i, len(n.Children), e.Space.MaxLength(n.Type)); i++ {
		list = append(list, input.Reply[vm.Value]{Step: n.Children[i].Step, Value: e.build(n.Children[i], p.At(i), depth)})
	}
	handle := e.NewScript(list...)
	e.Script(handle.Bits).node = n
	return handle
}
