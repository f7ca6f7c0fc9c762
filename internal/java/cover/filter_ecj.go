package cover

import (
	"strconv"

	"clew/internal/java/classfile"
)

// This file has the filters for what ecj, the compiler of Eclipse, writes differently from javac.

// An exit is one way out of an instruction, by its index among that instruction's ways.
type exit struct{ instr, way int }

// directStringSwitch handles a switch on a string whose comparisons jump straight to the cases, as those of ecj and
// kotlinc do. It ignores all but the store of the string, and gives that a branch for each case and for the default.
func (f *filtered) directStringSwitch(store int) {
	m := f.matchAt(store).store("text")
	targets := map[exit]int{}
	if f.op(m.at) == classfile.OpAload && f.lineStarts[m.at] == 0 {
		m.nullableText(targets)
	}
	hashes := m.call("java/lang/String", "hashCode", "()I").take().Switch
	if !m.ok || hashes == nil || len(hashes.Targets) == 0 {
		return
	}
	targets[exit{m.at - 1, 0}] = hashes.Default
	for left := len(hashes.Targets); left > 0 && m.ok; {
		jump := m.load("text").ops(classfile.OpLdc).call("java/lang/String", "equals", "(Ljava/lang/Object;)Z").take()
		targets[exit{m.at - 1, 1}] = jump.Target
		isLast := jump.Op == classfile.OpIfeq && jump.Target == hashes.Default && left == 1
		m.require(isLast || jump.Op == classfile.OpIfne)
		switch {
		case isLast || m.at == hashes.Default:
			targets[exit{m.at - 1, 0}] = m.at
			left--
		case f.op(m.at) == classfile.OpGoto:
			targets[exit{m.at, 0}] = hashes.Default
			m.at++
			left--
		}
	}
	if m.ok {
		f.ignore(store+1, m.at)
		f.replaceBranches(store, targets)
	}
}

// nullableText matches how kotlinc loads the string again, with or without a jump for null, which it adds to targets.
func (m *match) nullableText(targets map[exit]int) {
	m.load("text")
	duplicates := m.op(m.at) == classfile.OpDup
	if duplicates {
		m.at++
	} else if m.op(m.at) != classfile.OpIfnull {
		return
	}
	jump := m.take()
	m.require(jump.Op == classfile.OpIfnull)
	targets[exit{m.at - 1, 1}] = jump.Target
	if !duplicates {
		m.load("text")
	}
}

// An ecjClosing matches the code that closes the resources of a try-with-resources statement. They are numbered in the
// order of their closing.
type ecjClosing struct {
	*match
	// skips has, for each resource, where the closing on the normal way out goes if it is null.
	skips map[int]int
	// owners has the class whose close method is called.
	owners map[int]string
}

// ecjResourceClosing ignores the handlers that close resources after an exception, and the closing on the normal way out.
func (f *filtered) ecjResourceClosing(handler int) {
	for _, shape := range []func(*ecjClosing, int) (start, end int){(*ecjClosing).completingBody, (*ecjClosing).returningBody} {
		c := &ecjClosing{match: f.matchAt(handler).store("primary"), skips: map[int]int{}, owners: map[int]string{}}
		if !c.ok {
			return
		}
		start, end := shape(c, handler)
		if c.ok {
			f.ignore(start, c.at)
			f.ignore(handler, end)
			return
		}
	}
}

// completingBody matches the handlers of a body that can complete normally: the normal closing of each later resource
// lies among them. It returns the start of the first resource's normal closing, after which c stands, and the end of the handlers.
func (c *ecjClosing) completingBody(handler int) (start, end int) {
	c.closeAndRethrow(0)
	for r := 1; c.attempt(func() { c.closeNormally(r) }); r++ {
		c.jumpTo(classfile.OpGoto, c.skips[r])
		c.suppress()
		c.closeAndRethrow(r)
	}
	c.suppress()
	end = c.rethrow("primary").at
	start = c.findNormalClosing(handler)
	c.ops(classfile.OpGoto)
	return start, end
}

// returningBody is completingBody for a body that always returns or throws. All the normal closings precede the handlers.
func (c *ecjClosing) returningBody(handler int) (start, end int) {
	resources := 0
	for c.attempt(func() { c.closeAndRethrow(resources); c.suppress() }) {
		resources++
	}
	end = c.rethrow("primary").at
	start = c.findNormalClosing(handler)
	for r := 1; r < resources; r++ {
		c.closeNormally(r)
	}
	return start, end
}

// findNormalClosing matches the last closing of the first resource before the handler, and returns its start.
func (c *ecjClosing) findNormalClosing(handler int) int {
	for start := handler - 1; start >= 0 && c.ok; start-- {
		c.at = start
		if c.attempt(func() { c.closeNormally(0) }) {
			return start
		}
	}
	c.ok = false
	return none
}

func (c *ecjClosing) closeNormally(r int) {
	skip := c.load(resourceName(r)).take()
	c.require(skip.Op == classfile.OpIfnull)
	if _, seen := c.skips[r]; c.ok && !seen {
		c.skips[r] = skip.Target
	}
	c.require(skip.Target == c.skips[r])
	c.callClose(r)
}

func (c *ecjClosing) closeAndRethrow(r int) {
	c.load(resourceName(r))
	c.jumpTo(classfile.OpIfnull, c.at+3)
	c.callClose(r)
	c.rethrow("primary")
}

func (c *ecjClosing) callClose(r int) {
	method := c.load(resourceName(r)).takeClose()
	if c.ok && c.owners[r] == "" {
		c.owners[r] = method.Class
	}
	c.require(method.Class == c.owners[r])
}

// suppress matches a handler that makes its exception the primary one, or else adds it to that.
func (c *ecjClosing) suppress() {
	adding, end := c.at+6, c.at+12
	delete(c.locals, "second") // each handler has its own
	c.store("second").load("primary").jumpTo(classfile.OpIfnonnull, adding).
		load("second").store("primary").jumpTo(classfile.OpGoto, end).
		load("primary").load("second").jumpTo(classfile.OpIfAcmpeq, end).
		load("primary").load("second").call(throwable, "addSuppressed", "(Ljava/lang/Throwable;)V")
}

func resourceName(r int) string { return "resource" + strconv.Itoa(r) }
