package amend

import (
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/testfile"
	"clew/internal/project/lastcheck"
	"clew/internal/suite/junit"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/testname"
	"clew/internal/testcase"
)

// nameable returns the nearest class of an object that a test can name.
func (c *failure) nameable(s sighting) string {
	return javatype.ClassOf(c.Printer.Scope().NearestNameable(s.Type))
}

// exception rewrites a statement whose expression throws.
func (c *failure) exception() *testfile.File {
	s := c.statement()
	form, about := assertionOf(s)
	root, _, _ := strings.Cut(about.String(), ".")
	isOfStubs := func(thrown sighting) bool {
		return hasPrefix(thrown.Type, "Lorg/mockito/", "Ljava/lang/NullPointerException;")
	}
	switch {
	case c.at > c.act && slices.Contains(c.seen.Nulls, root) && !slices.ContainsFunc(c.statements[c.act+1:c.at], func(s testfile.Statement) bool { return s.Has(root) }):
		if root == "result" {
			c.name.Outcome = "ReturnsNull"
		}
		return c.spell(func(p *junit.Phrase) { p.Assert.Null(p.Body, code.Expr{Text: root, Erased: javatype.ObjectDesc}, true) }, c.droppingUsers(c.at)...)
	case c.at > c.act:
		return nil
	// The stubs no longer suit the code, so the input is not the same.
	case c.file.Imports("org.mockito") && (isOfStubs(c.seen) || about.Has("perform") && isOfStubs(c.seen.Parts[1])):
		return nil
	}
	class, variable, others := c.nameable(c.seen), "", []testfile.Change{{Old: s.Warning}}
	if isAboutCall(form) {
		variable = s.Variable
	} else {
		others = append(others, c.droppingUsers(c.at)...)
	}
	c.name.Outcome = testname.Namer{Scope: c.Printer.Scope()}.Throws(class)
	if cause := c.seen.Parts[1]; about.Has("perform") && cause.Kind == "throwable" && !isAboutCall(form) { // MockMvc wraps the handler's exception.
		c.name.Outcome = testname.Namer{Scope: c.Printer.Scope()}.Throws(c.nameable(cause))
		return c.spell(func(p *junit.Phrase) {
			thrown := p.Variables.Claim("thrown")
			p.Throws(c.file.Layout(about), class, thrown)
			p.Paragraph()
			p.Assert.InstanceOf(p.Body, c.nameable(cause), code.Expr{Text: thrown + ".getCause()", Erased: "Ljava/lang/Throwable;"})
		}, others...)
	}
	message, _ := c.seen.Parts[0].literal()
	return c.spell(func(p *junit.Phrase) {
		assert, canChain := p.Assert.(dialect.MessageAssertions)
		if !canChain || !s.Has("hasMessage") || message.Kind != testcase.String || !assert.ThrowsWithMessage(p.Body, class, about.String(), message) {
			p.Throws(about.String(), class, variable)
		}
	}, others...)
}

// value rewrites a statement whose expression gives a value, or returns with none.
func (c *failure) value() *testfile.File {
	s := c.statement()
	form, about := assertionOf(s)
	var others []testfile.Change
	switch {
	case isAboutCall(form) || form.Name == "" && c.at == c.act:
		others = append(c.droppingUsers(c.at), testfile.Change{Old: s.Warning})
	// No test may assert a hash, and a comparison of arrays that fails shows no value.
	case form.Name == "" || about.Has("hashCode") || about.Has("deepEquals") || strings.HasPrefix(about.String(), "Arrays.equals("):
		return nil
	}
	c.nameValue(form, about)
	return c.spell(func(p *junit.Phrase) {
		switch {
		case about.Has("perform"):
			p.Line(c.file.Layout(about) + code.Continuation + ".andExpect(" + p.Types.Static(resultMatchers, "status") + "().isOk());")
		case c.seen.Kind != "nothing":
			// JUnit 4 has a delta of zero for an exact number.
			p.Approximate = form.Name == "isCloseTo" || len(form.Args) == 2 && form.Name != "containsExactly" && strings.Trim(form.Args[1].String(), "0.f") != ""
			c.expect(p, form, c.actual(about), c.seen)
		case !p.Assert.Completes(p.Body, about.String()):
			p.Line(about.String() + ";")
		}
	}, others...)
}

var containers = map[string]string{
	"list": "java/util/List", "set": "java/util/Set", "map": "java/util/Map", "collection": "java/util/Collection", "optional": "java/util/Optional",
	"throwable": "java/lang/Throwable",
}

// actual guesses the static type of an expression from its value. If javac has refused that, it takes it for an Object.
func (c *failure) actual(about testfile.Code) code.Expr {
	text, seen := about.String(), c.seen
	e := code.Expr{Text: text, Erased: seen.Type, IsCast: strings.HasPrefix(text, "(") && !strings.HasPrefix(text, "((")}
	switch class := containers[seen.Kind]; {
	case seen.Kind == "primitive":
	case seen.Kind == "object" || strings.HasPrefix(text, "(Object)") || c.isRetry && c.Kind == lastcheck.DoesNotCompile:
		e.Erased = javatype.ObjectDesc
	case class != "":
		e.Erased = javatype.Descriptor(class)
	}
	return e
}

// expect asserts what was seen of an expression, as nearly as it can in the form of the earlier assertion.
func (c *failure) expect(p *junit.Phrase, form testfile.Call, actual code.Expr, seen sighting) {
	read := func(observer, desc string) code.Expr {
		return code.Expr{Text: actual.Primary() + "." + observer, Erased: desc, Of: &actual}
	}
	// An assertion that names elements shows that the expression's type lets it.
	if class := containers[seen.Kind]; strings.HasPrefix(form.Name, "contains") && len(seen.Parts) > 0 && class != "" {
		actual.Generic = new(javatype.ClassType(class, javatype.Parse(seen.Parts[0].Type)))
	}
	v, isLiteral := seen.literal()
	switch wasSame := strings.Contains(form.Name, "Same"); {
	case seen.Kind == "null":
		p.Expect(actual, v)
	case strings.HasSuffix(form.Name, "InstanceOf") || form.Name == "hasMessage":
		if form.Name != "hasMessage" {
			p.Assert.InstanceOf(p.Body, c.nameable(seen), actual)
		}
		if c.statement().Has("hasMessage") && seen.Kind == "throwable" {
			c.expect(p, testfile.Call{}, read("getMessage()", testcase.StringType), seen.Parts[0])
		}
	case seen.Variable != "" && (wasSame || !isLiteral && form.Name != "hasSize"):
		p.Assert.Same(p.Body, seen.Variable, actual, true)
	case isLiteral && form.Name != "hasSize":
		p.Expect(actual, v)
	case seen.Kind == "optional" && seen.Size == 1 && seen.Parts[0].Kind != "object" && len(seen.Parts[0].Parts) == 0:
		c.expect(p, testfile.Call{}, read("get()", seen.Parts[0].Type), seen.Parts[0])
	case seen.Kind == "optional":
		p.Assert.Boolean(p.Body, read("isPresent()", "Z"), seen.Size == 1)
	case seen.Kind == "array":
		p.Expect(read("length", "I"), testcase.Int(int32(seen.Size)))
	case containers[seen.Kind] != "" && seen.Kind != "throwable":
		p.Expect(read("size()", "I"), testcase.Int(int32(seen.Size)))
	case spell(p, seen) != "":
		p.Assert.Equal(p.Body, spell(p, seen), actual)
	case wasSame && len(form.Args) == 1:
		p.Assert.Same(p.Body, form.Args[0].String(), actual, strings.Contains(form.Name, "Not"))
	case strings.HasSuffix(form.Name, "Null") || isAboutCall(form) || form.Name == "":
		p.Assert.Null(p.Body, actual, false)
	}
}

// spell returns an expression that equals what was seen, or "".
func spell(p *junit.Phrase, seen sighting) string {
	v, isLiteral := seen.literal()
	switch {
	case seen.Variable != "":
		return seen.Variable
	case isLiteral:
		return p.Literal(v)
	case seen.Kind == "object" && len(seen.Text) > 0:
		return p.Parsed(seen.class(), testcase.Value{Kind: testcase.String, Type: testcase.StringType, Text: seen.Text})
	}
	return ""
}

// expectedCell returns the name of the parameter that the statement expects, or "".
func (c *failure) expectedCell() string {
	form, _ := assertionOf(c.statement())
	if len(form.Args) > 0 && c.test.IsOnlyUseOfParameter(form.Args[0].String()) {
		return form.Args[0].String()
	}
	return ""
}

func (c *failure) hasCell() bool { return c.expectedCell() != "" }

// inCell returns the file in which the test's row expects what was seen, or nil if no cell can.
func (c *failure) inCell() (file *testfile.File) {
	v, isLiteral := c.seen.literal()
	if !c.hasCell() || !isLiteral || v.Kind == testcase.Null || len(v.Elems) > 0 {
		return nil
	}
	literal, _, err := c.Printer.Spell(nil, func(p *junit.Phrase) { p.Line(p.Literal(v)) })
	if err != nil {
		return nil
	}
	return c.file.WithCell(c.test, c.Row, c.expectedCell(), literal)
}
