package stub

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
)

// block is like [syntax.Block], with no line break at its end, and none in an empty body.
func block(header, body string) string {
	if body == "" {
		return header + " {}"
	}
	return strings.TrimSuffix(syntax.Block(header, body), "\n")
}

// parameterNames names a method's parameters so that they hide no variable.
func (w writer) parameterNames(o override) []string {
	taken, names := maps.Clone(w.Variables), make([]string, len(o.Erased))
	for i, desc := range o.Erased {
		name := w.NameFor(desc)
		if o.Declared[i] == javatype.ObjectDesc {
			name = "item"
		}
		names[i] = taken.Claim(cmp.Or(o.ParamName(i), name))
	}
	return names
}

func (w writer) lambda(o override) string {
	// javac must have access to the parameters' types, though a lambda does not spell them.
	inaccessible := func(t javatype.Type) bool { return t.Kind == javatype.Class && !w.Scope.CanName(t.Name) }
	if o.Generic.Result.Has(inaccessible) || javatype.AnyHas(o.Generic.Params, inaccessible) {
		w.Fail("the test cannot override %s", o.Name)
	}
	params := strings.Join(w.parameterNames(o), ", ")
	if len(o.Erased) != 1 {
		params = "(" + params + ")"
	}
	if value, ok := strings.CutPrefix(o.replies[0], "return "); ok {
		return params + " -> " + strings.TrimSuffix(value, ";")
	}
	log := w.log(o)
	switch {
	case log == "" || o.body("") != "":
		return block(params+" ->", log+o.body(""))
	case len(o.Erased) == 1 && o.answer.LogsArgument:
		return w.Values.Exact(o.answer.CallLog).Text + "::add"
	}
	return params + " -> " + strings.TrimSuffix(log, ";\n")
}

// log returns the statement with which a method records its call in the list that the test asserts, or "".
func (w writer) log(o override) string {
	if o.answer.CallLog.IsZero() {
		return ""
	}
	entry := w.Values.Quote(o.answer.Name)
	if o.answer.LogsArgument {
		entry = w.parameterNames(o)[0]
	}
	return w.Values.Exact(o.answer.CallLog).Text + ".add(" + entry + ");\n"
}

func (w writer) classBody(overrides []override) string {
	outside := w.Variables
	w.Variables, w.Types.Hidden = maps.Clone(outside), w.Scope.InheritedNames(w.super.Name)
	defer func() { w.Variables, w.Types.Hidden = outside, nil }()

	var fields string
	counters := make([]string, len(overrides))
	for i, o := range overrides {
		if len(o.replies) > 1 {
			// With no initializer, a counter keeps what it counted during the super constructor.
			counters[i] = w.Variables.Claim(o.Name + "Calls")
			fields += "private int " + counters[i] + ";\n"
		}
	}
	var members []string
	if fields != "" {
		members = append(members, fields)
	}
	for i, o := range overrides {
		header := "@" + w.Types.Class("java/lang/Override") + "\n" + w.header(o)
		members = append(members, block(header, w.log(o)+o.body(counters[i]))+"\n")
	}
	return strings.Join(members, "\n")
}

// header spells a method's declaration: as inherited in a typed body, or else erased, which overrides too (JLS 8.4.2).
func (w writer) header(o override) (text string) {
	var flags classfile.Flags
	for _, m := range o.family {
		flags |= m.Flags
		w.Types.Uses.Declaration(m.Annotations)
	}
	if flags.Has(classfile.Public) {
		text = "public "
	} else if flags.Has(classfile.Protected) {
		text = "protected "
	}
	spell := func(t javatype.Type) string { return w.Types.Raw(t.Erasure(o.Generic.TypeParams...)) }
	if w.Typed {
		text, spell = text+w.typeParams(o.Generic.TypeParams), w.Types.Generic
	}
	params := w.parameterNames(o)
	for i, param := range o.Generic.Params {
		params[i] = spell(param) + " " + params[i]
	}
	if last := len(params) - 1; o.Flags.Has(classfile.Varargs) && last >= 0 {
		params[last] = strings.Replace(params[last], "[] ", "... ", 1)
	}
	text += spell(o.Generic.Result) + " " + o.Name + "(" + strings.Join(params, ", ") + ")"
	for i, desc := range o.thrown {
		text += []string{" throws ", ", "}[min(i, 1)] + w.Types.Erased(desc)
	}
	return text
}

// typeParams declares those of a generic method, which then hide any classes of their names.
func (w writer) typeParams(params []javatype.Param) string {
	if len(params) == 0 {
		return ""
	}
	for _, p := range params {
		w.Types.Hidden[p.Name] = true
	}
	declarations := make([]string, len(params))
	for i, p := range params {
		declarations[i] = p.Name
		if len(p.Bounds) > 1 || len(p.Bounds) == 1 && p.Bounds[0].ClassName() != javatype.Object {
			declarations[i] += " extends " + w.Types.Join(p.Bounds, " & ")
		}
	}
	return "<" + strings.Join(declarations, ", ") + "> "
}

// body returns the statements of a method, which counts its calls if it has several replies.
func (o override) body(counter string) string {
	last := len(o.replies) - 1
	final := o.replies[last] + "\n"
	if final == "return;\n" {
		final = ""
	}
	if last == 0 {
		return final
	}
	if first := o.replies[0]; !slices.ContainsFunc(o.replies[:last], func(r string) bool { return r != first }) {
		switch first + o.replies[last] {
		case "return true;return false;":
			return fmt.Sprintf("return ++%s <= %d;\n", counter, last)
		case "return false;return true;":
			return fmt.Sprintf("return ++%s > %d;\n", counter, last)
		}
		relation := "<="
		if last == 1 {
			relation = "=="
		}
		return syntax.Block(fmt.Sprintf("if (++%s %s %d)", counter, relation, last), first+"\n") + final
	}
	var cases string
	for i, r := range o.replies[:last] {
		cases += fmt.Sprintf("case %d: %s\n", i+1, r)
	}
	return syntax.Block("switch (++"+counter+")", cases+"default: "+o.replies[last]+"\n")
}
