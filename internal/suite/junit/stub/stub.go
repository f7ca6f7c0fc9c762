// Package stub writes a step of the kind Stub: a lambda or an anonymous class whose methods give the step's replies.
//
// stub.go decides what the stub extends, which methods it overrides, and the statement for each reply. spell.go lays
// those out as a lambda or as a class body.
package stub

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// An override is one method of a stub.
type override struct {
	// Method is the declaration that it copies, and family all that it overrides.
	javatype.Method
	family javatype.Family
	answer testcase.Answer
	// replies holds a statement for each reply, and thrown the checked exceptions among them.
	replies, thrown []string
}

// A writer adds one stub to a body.
type writer struct {
	*code.Body
	// super is the type that the stub extends.
	super javatype.Type
}

// Declare adds a variable that holds the stub. Its name and its type arguments are those given, if they are not empty.
func Declare(b *code.Body, step testcase.Step, name string, want javatype.Type) code.Expr {
	class := b.Scope.Class(step.Member.Class)
	if class == nil || class.Flags.Has(classfile.Final) || class.Flags.Has(classfile.Enum) || len(class.Permitted) > 0 ||
		class.Name == "java/lang/Enum" || class.Name == "java/lang/Record" || !b.Scope.CanName(class.Name) {
		b.Fail("the test cannot extend %s", classfile.JavaName(step.Member.Class))
		return code.Expr{}
	}
	result := code.Expr{Erased: javatype.Descriptor(class.Name)}
	if b.Typed && step.Signature == result.Erased && len(b.Scope.TypeParams(class.Name)) > 0 {
		b.Fail("the stub of %s has to be raw", classfile.JavaName(class.Name))
	}
	b.Constants += code.ClosureConstants
	w := writer{b, supertype(b, class.Name, want)}
	if b.Typed {
		result.Generic = &w.super
	}
	// The name is claimed first, since a lambda's parameters must differ from it.
	result.Text = b.Variables.Claim(cmp.Or(name, b.NameFor(result.Erased)))

	overrides := w.overrides(step.Answers)
	isLambda := w.isFunctional(overrides)
	if !isLambda {
		b.Types.Hidden = b.Scope.InheritedNames(class.Name)
	}
	for i := range overrides {
		w.addReplies(&overrides[i])
	}
	b.Types.Hidden = nil
	var text string
	switch {
	case b.Err != nil:
		return code.Expr{}
	case isLambda:
		text = w.lambda(overrides[0])
	default:
		text = block(code.Calls{Body: b}.Anonymous(step, w.super), w.classBody(overrides))
	}
	b.Line(b.Types.Of(result) + " " + result.Text + " = " + text + ";")
	return result
}

// supertype chooses the type arguments of the class that a stub extends.
func supertype(b *code.Body, class string, want javatype.Type) javatype.Type {
	scope := b.Scope
	raw, erased, params := javatype.ClassType(class), scope.WithErasedArgs(class), scope.TypeParams(class)
	super, ok := erased, true
	switch narrowed := func(m javatype.Method) bool { return !slices.Equal(m.Erased, m.Declared) }; {
	case len(params) == 0:
	case b.Typed:
		self := javatype.ClassType(class, javatype.Variables(params)...)
		inferred, fits := scope.Infer(javatype.Method{Generic: javatype.MethodSignature{TypeParams: params, Result: self}}, nil, want)
		super = inferred.Apply(self)
		// Type arguments can make two methods clash.
		ok = fits && scope.CanWrite(super) && len(scope.Families(super)) == len(scope.Families(erased))
	case slices.ContainsFunc(slices.Concat(scope.Unimplemented(erased)...), narrowed) || len(scope.Unimplemented(raw)) != len(scope.Unimplemented(erased)):
		// The raw class would forget the arguments that it gives to its supertypes, and with them which methods override which.
		ok = scope.WithinBounds(params, scope.BindingOf(erased))
	default:
		super = raw
	}
	if !ok {
		b.Fail("no type arguments suit %s", classfile.JavaName(class))
	}
	return super
}

// overrides returns the methods of the stub: the abstract ones, or for a concrete class those that have answers.
func (w writer) overrides(answers []testcase.Answer) (all []override) {
	isOf := func(a testcase.Answer, m javatype.Method) bool { return m.Name == a.Name && m.Desc == a.Desc }
	families := w.Scope.Unimplemented(w.super)
	if !w.Scope.Class(w.super.Name).Flags.Has(classfile.Abstract) {
		families = slices.DeleteFunc(slices.Clone(w.Scope.Families(w.super)), func(f javatype.Family) bool {
			return !slices.ContainsFunc(answers, func(a testcase.Answer) bool { return isOf(a, f[0]) })
		})
	}
	for _, f := range families {
		all = append(all, override{Method: w.Scope.Narrowest(f), family: f})
	}
	for _, a := range answers {
		i := slices.IndexFunc(families, func(f javatype.Family) bool {
			return slices.ContainsFunc(f, func(m javatype.Method) bool { return isOf(a, m) })
		})
		if i < 0 {
			w.Fail("%s has no abstract method %s%s", classfile.JavaName(w.super.Name), a.Name, a.Desc)
			return nil
		}
		a.Replies = WithoutRepeats(a.Replies)
		all[i].answer = a
	}
	return all
}

// WithoutRepeats drops the replies at the end that equal the one before. The last reply repeats anyway.
func WithoutRepeats(replies []testcase.Reply) []testcase.Reply {
	n := len(replies)
	for n > 1 && sameReply(replies[n-1], replies[n-2]) {
		n--
	}
	return replies[:n]
}

func sameReply(x, y testcase.Reply) bool {
	return x.Throws == y.Throws && x.Echoes == y.Echoes && x.Value.Equal(y.Value) && slices.EqualFunc(x.Callbacks, y.Callbacks, func(a, b testcase.Callback) bool {
		return a.Member == b.Member && slices.EqualFunc(a.Args, b.Args, testcase.Value.Equal)
	})
}

// isFunctional reports whether a lambda can stand for the stub. One that is assigned to a raw variable would get raw
// parameters, and one that is Serializable could be serialized, which the replay's stub could not.
func (w writer) isFunctional(overrides []override) bool {
	return w.Scope.IsInterface(w.super.Name) && (w.Typed || len(w.super.Args) == 0) && !w.Scope.Extends(w.super.Name, "java/io/Serializable") &&
		len(overrides) == 1 && len(overrides[0].answer.Replies) <= 1 && len(javatype.SignatureOf(overrides[0].Method.Method).TypeParams) == 0
}

func (w writer) addReplies(o *override) {
	w.checkOverridable(*o)
	for _, r := range o.answer.Replies {
		o.replies = append(o.replies, w.reply(o, r))
	}
	if len(o.replies) == 0 {
		o.replies = []string{zeroReply(o.Returns)}
	}
}

func (w writer) checkOverridable(o override) {
	name := classfile.JavaName(o.Owner.Name) + "." + o.Name
	if !classfile.IsIdentifier(o.Name) || !o.Flags.Has(classfile.Protected) && !w.Scope.CanAccess(o.Owner.Name, o.Flags) ||
		slices.ContainsFunc(append([]string{o.ErasedResult()}, o.Erased...), func(desc string) bool { return !w.Scope.CanNameErased(desc) }) {
		w.Fail("the test cannot override %s", name)
	}
	for _, m := range w.Scope.NotOverridden(o.family) {
		own, other := o.Generic, m.Generic
		if w.Typed && m.Method != o.Method.Method && (!slices.EqualFunc(own.Params, other.Params, javatype.Type.Equal) ||
			len(own.TypeParams)+len(other.TypeParams) > 0 || !w.Scope.Fits(own.Result, other.Result)) {
			w.Fail("only an erased method can override %s", name)
		}
	}
}

func zeroReply(result string) string {
	switch {
	case result == "V":
		return "return;"
	case result == "Z":
		return "return false;"
	case javatype.IsPrimitive(result):
		return "return 0;"
	}
	return "return null;"
}

// reply returns the statement that ends a call.
func (w writer) reply(o *override, r testcase.Reply) string {
	if !r.Throws && o.Returns == "V" {
		return zeroReply(o.Returns)
	}
	v := code.Boxed(r.Value, o.Returns)
	e := w.Values.Operand(v, "", v.Kind == testcase.Array) // Every call returns the same array.
	// An earlier step may have spelled a constant with a name that means something else in this class body.
	words := strings.FieldsFunc(e.Text, func(r rune) bool { return strings.ContainsRune(".()[] ", r) })
	if v.Kind == testcase.Result && slices.ContainsFunc(words, func(word string) bool { return w.Types.Hidden[word] }) {
		e = w.Declare(e, "", e.Text)
	}
	if r.Throws {
		w.addThrown(o, e.Erased)
		return "throw " + e.Text + ";"
	}
	result, boxed := o.ErasedResult(), javatype.Box(e.Erased)
	isSubtype := w.Scope.ErasedSubtype(boxed, result)
	switch {
	case javatype.IsPrimitive(result) && boxed == javatype.Box(result):
	case javatype.IsPrimitive(result) || !isSubtype && (result != o.Returns || !w.Scope.ErasedSubtype(result, e.Erased)):
		w.Fail("%s cannot return %s", o.Name, classfile.TypeName(e.Erased))
	case !isSubtype || !w.Typed && !w.Conforms(boxed, o.Generic.Result):
		e = w.Cast(e, result)
	}
	if w.Typed && !javatype.IsPrimitive(result) && !w.Fits(e, o.Generic.Result) {
		w.Fail("the reply of %s has other type arguments", o.Name)
	}
	if v.Kind == testcase.Boxed && !e.IsCast {
		e = w.Values.Loose(v)
	}
	return "return " + e.Text + ";"
}

func (w writer) addThrown(o *override, desc string) {
	switch class := javatype.ClassOf(desc); {
	case !w.Scope.Extends(class, "java/lang/Throwable") || !w.Scope.MayThrow(o.family, class):
		w.Fail("%s cannot throw %s", o.Name, classfile.TypeName(desc))
	case !w.Scope.IsUnchecked(class) && !slices.Contains(o.thrown, desc):
		o.thrown = append(o.thrown, desc)
	}
}
