package junit

import (
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/testcase"
)

// A Phrase is some statements for a test that is written already, in the words that [Print] would use.
type Phrase struct {
	*code.Body
	Assert dialect.Assertions
	// Approximate gives floating-point numbers a tolerance.
	Approximate bool

	opts *Options
}

// Scope is that of the tests.
func (c *Checker) Scope() *javatype.Scope { return c.file.scope }

// Spell returns the statements that write adds to a phrase, and the import declarations that they need. It calls write twice.
// The phrase declares none of the variables that are taken.
func (c *Checker) Spell(taken []string, write func(*Phrase)) (statements, imports string, err error) {
	var chosen code.Imports
	var p *Phrase
	for range 2 {
		p = &Phrase{Body: code.NewBody(c.file.scope, chosen, code.NewUses(), true), Assert: c.file.dialect.Assertions, opts: &c.file.opts}
		p.Idiomatic, p.Release = p.opts.Idiomatic, p.opts.Release
		for _, name := range taken {
			p.Variables[name] = 0
		}
		write(p)
		chosen = code.ChooseImports(c.file.scope, p.Types.Uses, c.file.subject.Name)
	}
	static, plain := chosen.Declarations(p.Types.Uses)
	return strings.Join(p.Lines, "\n"), static + plain, p.Err
}

func (p *Phrase) oracle() oracle {
	return oracle{Body: p.Body, Case: testcase.Case{Approximate: p.Approximate}, assert: p.Assert, opts: p.opts}
}

// Expect asserts the value of an expression.
func (p *Phrase) Expect(actual code.Expr, v testcase.Value) {
	if v.Kind >= testcase.List {
		p.Assert.Contents(p.Body, v, actual, p.opts.Release)
	} else {
		p.oracle().expect(actual, v)
	}
}

// Literal spells a value, or a collection of them.
func (p *Phrase) Literal(v testcase.Value) string { return p.Values.Collection(v, p.opts.Release) }

// Parsed spells an object of the JDK by its toString. It returns "" for a class that has no such form.
func (p *Phrase) Parsed(class string, text testcase.Value) string {
	return p.oracle().parsed(testcase.Access{Member: testcase.Member{Class: class, Name: "toString"}}, text)
}

// Throws asserts the exception of a call, and keeps that in a variable unless the name is "".
func (p *Phrase) Throws(call, class, name string) {
	declaration := ""
	if name != "" {
		declaration = p.Types.Class(class) + " " + name + " = "
	}
	if asserted := p.Assert.Throws(p.Body, class, call, declaration); !asserted {
		p.oracle().catch(code.Call{Expr: code.Expr{Text: call}}, class, name)
	}
}
