package cover

import "clew/internal/java/classfile"

// A closing matches the code that closes the resource of a try-with-resources statement. Each shape of it comes with
// and without a check for null, which javac omits if the resource is a new object.
type closing struct {
	*match
	nullable bool
	owner    string // the class whose close method is called
}

// resourceClosing ignores the handler that closes a resource after an exception, and the last closing before it, which
// is the one on the normal way out. Any others, such as those before an early return, are counted.
func (f *filtered) resourceClosing(handler int) {
	for _, nullable := range []bool{true, false} {
		// From javac 11 on, the handler closes the resource and adds any second exception to the first.
		c := &closing{match: f.matchAt(handler), nullable: nullable}
		c.store("primary")
		c.closeDirectly()
		c.suppress()
		c.rethrow("primary")
		f.ignoreClosing(c, handler, (*closing).closeDirectly)

		// Before that, the handler only noted the exception, for a finally block.
		for _, closeResource := range []func(*closing){(*closing).closeInline, (*closing).closeByMethod} {
			c := &closing{match: f.matchAt(handler), nullable: nullable}
			c.store("caught").load("caught").store("primary").rethrow("caught").store("pending")
			closeResource(c)
			c.rethrow("pending")
			f.ignoreClosing(c, handler, closeResource)
		}
	}
}

// ignoreClosing ignores the handler, if c has matched all of it, and the last code before it that closes the resource.
func (f *filtered) ignoreClosing(c *closing, handler int, closeResource func(*closing)) {
	if !c.ok {
		return
	}
	end := c.at
	for start := handler - 1; start >= 0; start-- {
		c.at, c.ok = start, true
		delete(c.locals, "second") // each closing has its own
		closeResource(c)
		if !c.ok {
			continue
		}
		if f.op(c.at) == classfile.OpGoto {
			c.at++
		}
		f.ignore(start, c.at)
		f.ignore(handler, end)
		return
	}
}

func (c *closing) closeDirectly() {
	c.skipIfNull()
	c.callClose()
}

// closeInline matches what javac 7 and 8 write.
func (c *closing) closeInline() {
	c.skipIfNull()
	c.load("primary").ops(classfile.OpIfnull)
	c.callClose()
	c.suppress()
	c.ops(classfile.OpGoto)
	c.callClose()
}

// closeByMethod matches what javac 9 and 10 write.
func (c *closing) closeByMethod() {
	c.skipIfNull()
	method := c.load("primary").load("resource").takeMember(classfile.OpInvokestatic)
	c.require(method.Name == "$closeResource" && method.Desc == "(Ljava/lang/Throwable;Ljava/lang/AutoCloseable;)V")
}

func (c *closing) skipIfNull() {
	if c.nullable {
		c.load("resource").ops(classfile.OpIfnull)
	}
}

func (c *closing) callClose() {
	method := c.load("resource").takeClose()
	if c.owner == "" {
		c.owner = method.Class
	}
	c.require(method.Class == c.owner)
}

// takeClose consumes a call of close, and returns the method.
func (m *match) takeClose() classfile.Member {
	op := classfile.OpInvokevirtual
	if m.op(m.at) == classfile.OpInvokeinterface {
		op = classfile.OpInvokeinterface
	}
	method := m.takeMember(op)
	m.require(method.Name == "close" && method.Desc == "()V")
	return method
}

func (c *closing) suppress() {
	c.ops(classfile.OpGoto).store("second").load("primary").load("second").
		call(throwable, "addSuppressed", "(Ljava/lang/Throwable;)V")
}
