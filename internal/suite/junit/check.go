package junit

import (
	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// expectChecks asserts the value of each check. The result stands for that of the last step.
func (o oracle) expectChecks(result code.Expr) {
	o.Values.Results = append(o.Values.Results, result)
	for i, check := range o.layout.Checks {
		var actual code.Expr
		if check.Root != testcase.NoStep {
			actual = o.Values.Exact(testcase.ResultOf(check.Root))
		}
		if layout.IsOfMock(check) {
			argument := o.mocks.verify(check, actual)
			if check.Kind == testcase.OfCalls || o.Err != nil {
				continue
			}
			actual, check.Path = argument, check.Path[1:]
		}
		value := o.Outcome.Checks[i]
		for j, link := range check.Path {
			seen := code.Seen{Erased: value.Type, Null: value.Kind == testcase.Null}
			if j+1 < len(check.Path) {
				seen = code.Seen{Erased: receiverType(check.Path[j+1])}
			} else if check.Kind == testcase.OfContents {
				seen.Erased = javatype.Descriptor("java/util/" + code.CollectionName(value))
			}
			of := actual
			actual = follow(o.Body, of, link, seen)
			actual.Of = &of
		}
		if o.Err != nil {
			return
		}
		switch check.Kind {
		case testcase.OfIdentity:
			o.assert.Same(o.Body, o.Values.Exact(testcase.ResultOf(check.Same)).Text, actual, value.Bits != 0)
		case testcase.OfContents:
			o.assert.Contents(o.Body, value, actual, o.opts.Release)
		case testcase.OfValue, testcase.OfCalls:
			o.expect(actual, value)
		}
	}
}

// receiverType returns the descriptor of the object or the array that a link of a check reads from.
func receiverType(link testcase.Access) string {
	if javatype.IsArray(link.Member.Class) {
		return link.Member.Class
	}
	return javatype.Descriptor(link.Member.Class)
}

// follow spells one link in the path of a check.
func follow(b *code.Body, on code.Expr, link testcase.Access, seen code.Seen) code.Expr {
	if !link.Member.Static {
		on = b.Nameable(on)
	}
	switch link.Kind {
	case testcase.ByCall, testcase.ByArgument:
		return code.Calls{Body: b}.Observer(on, link.Member, link.Args, seen)
	case testcase.ByField:
		return code.Fields{Body: b}.Read(on, link.Member, seen)
	case testcase.ByIndex, testcase.ByLength:
	}
	if !javatype.IsArray(on.Erased) {
		on = b.Cast(on, b.Scope.NearestNameable(link.Member.Class))
	}
	if link.Kind == testcase.ByLength {
		return code.Expr{Text: on.Primary() + ".length", Erased: "I"}
	}
	element := code.Expr{Text: on.Primary() + "[" + b.Values.Number(link.Args[0]) + "]", Erased: on.Erased[1:]}
	if on.Generic != nil && on.Generic.Kind == javatype.Array {
		element.Generic = &on.Generic.Args[0]
	}
	return element
}
