package junit

import (
	"slices"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// expectChecks asserts the value of each check. The result stands for that of the last step.
func (o oracle) expectChecks(result code.Expr) {
	o.Values.Results = append(o.Values.Results, result)
	for i, check := range o.layout.Checks {
		if o.opts.Idiomatic && o.isRepeated(i) {
			continue
		}
		var actual code.Expr
		if check.Root != testcase.NoStep {
			actual = o.Values.Exact(testcase.ResultOf(check.Root))
		}
		if layout.IsOfMock(check) {
			argument := o.mocks.verify(check, actual)
			if argument.Text == "" || o.Err != nil {
				continue
			}
			actual, check.Path = argument, check.Path[1:]
		}
		value, parsed := o.Outcome.Checks[i], ""
		if n := len(check.Path); n > 0 {
			parsed = o.parsed(check.Path[n-1], value)
		}
		for j, link := range check.Path {
			seen := code.Seen{Erased: value.Type, Null: value.Kind == testcase.Null}
			switch {
			case j+1 < len(check.Path) && check.Path[j+1].Inspects(testcase.RuntimeClass):
				seen = code.Seen{Erased: javatype.Descriptor(value.Name())}
			case j+1 < len(check.Path):
				seen = code.Seen{Erased: receiverType(check.Path[j+1])}
			case check.Kind == testcase.OfContents:
				seen.Erased = javatype.Descriptor("java/util/" + code.CollectionName(value))
			case check.Kind == testcase.OfIdentity && value.Bits != 0:
				seen.Erased = o.Values.Exact(testcase.ResultOf(check.Same)).Erased
			}
			if link.Kind == testcase.ByInspection {
				actual = o.inspect(actual, link, value)
				continue
			} else if parsed != "" && j == len(check.Path)-1 {
				break
			}
			of := actual
			actual = follow(o.Body, of, link, seen)
			actual.Of = &of
			if j == 0 && o.opts.Idiomatic && o.Err == nil {
				actual = o.nameElement(o.layout.Checks[i], actual)
			}
		}
		if o.Err != nil {
			return
		}
		switch n := len(check.Path); {
		case parsed != "":
			o.assert.Equal(o.Body, parsed, actual)
		case n > 0 && check.Path[n-1].Inspects(testcase.RuntimeClass):
			o.expectClass(actual, value.Name())
		case check.Kind == testcase.OfIdentity:
			o.expectSame(o.Values.Exact(testcase.ResultOf(check.Same)), actual, value.Bits != 0)
		case check.Kind == testcase.OfEquality:
			o.assert.Equal(o.Body, o.Values.Exact(testcase.ResultOf(check.Same)).Text, actual)
		case check.Kind == testcase.OfContents:
			o.assert.Contents(o.Body, value, actual, o.opts.Release)
		default:
			o.expect(actual, value)
		}
	}
}

// minElementReaders is how many checks must read one element for it to get a variable.
const minElementReaders = 4

// nameElement gives a variable to the element of a list, or the value of an Optional, that a check starts with, if many do.
func (o oracle) nameElement(check testcase.Check, element code.Expr) code.Expr {
	get, readers := check.Path[0], 0
	if get.Kind != testcase.ByCall || get.Member.Name != "get" || get.Member.Class != "java/util/List" && get.Member.Class != "java/util/Optional" {
		return element
	}
	for _, c := range o.layout.Checks {
		if c.Root == check.Root && len(c.Path) > 1 && c.Path[0].Member == get.Member && slices.EqualFunc(c.Path[0].Args, get.Args, testcase.Value.Equal) {
			readers++
		}
	}
	if readers < minElementReaders || element.IsCast || element.Erased == javatype.ObjectDesc || javatype.IsArray(element.Erased) ||
		!o.Scope.CanNameErased(element.Erased) || len(o.Scope.TypeParams(javatype.ClassOf(element.Erased))) > 0 {
		return element
	}
	if _, ok := o.setting.made[element.Text]; !ok {
		name := "actual"
		if len(get.Args) == 1 {
			name = syntax.Ordinal(int(get.Args[0].Bits) + 1)
		}
		o.setting.made[element.Text] = o.Declare(code.Expr{Erased: element.Erased}, name, element.Text)
	}
	return o.setting.made[element.Text]
}

// isRepeated reports whether an earlier check calls the same getter, as another class declares it.
func (o oracle) isRepeated(i int) bool {
	isGetter := func(c testcase.Check) bool {
		return c.Kind == testcase.OfValue && len(c.Path) == 1 && c.Path[0].Kind == testcase.ByCall && len(c.Path[0].Args) == 0 && !c.Path[0].Member.Static
	}
	check := o.layout.Checks[i]
	return isGetter(check) && slices.ContainsFunc(o.layout.Checks[:i], func(c testcase.Check) bool {
		return isGetter(c) && c.Root == check.Root && c.Path[0].Member.Name == check.Path[0].Member.Name
	})
}

// expectClass asserts an object's class, unless its static type already says as much.
func (o oracle) expectClass(actual code.Expr, class string) {
	if !o.Scope.ErasedSubtype(actual.Erased, javatype.Descriptor(class)) {
		o.assert.InstanceOf(o.Body, class, actual)
	}
}

// expectSame asserts that two references are to one object, or are not. Of a value of the JDK, a copy will do.
func (o oracle) expectSame(expected, actual code.Expr, same bool) {
	if same && o.opts.Idiomatic && parsers[javatype.ClassOf(expected.Erased)] != "" {
		o.assert.Equal(o.Body, expected.Text, actual)
	} else {
		o.assert.Same(o.Body, expected.Text, actual, same)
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
	case testcase.ByIndex, testcase.ByLength, testcase.ByInspection:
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
