package code

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A Call is the expression that calls a method or a constructor.
type Call struct {
	Expr
	Target javatype.Method
	// Throws lists the exceptions that the target declares. The caller adds them to the body's, unless it catches them.
	Throws []string
	// Operands holds an expression for each argument, without any cast.
	Operands []Expr
	// Exact says that javac gives the expression just the type that Expr has, and not a subtype.
	Exact bool

	// typeArguments go before the method's name, where javac cannot be left to infer them.
	typeArguments string
}

// A Context says what the test does with a call.
type Context struct {
	// Want is the type that the result should have, or zero.
	Want javatype.Type
	// After has a value for each argument whose state the test asserts after the call. Such an argument gets a variable.
	After []testcase.Value
}

// Calls spells the calls of methods and constructors in a body.
type Calls struct{ *Body }

// Step spells a step of the kind New or Call.
func (c Calls) Step(step testcase.Step, context Context) Call {
	if step.Kind == testcase.New {
		return c.construct(step, context)
	}
	var receiver Expr
	if !step.Member.Static {
		receiver = c.Values.Exact(step.Receiver)
	}
	return c.method(receiver, step.Member, step.Args, context)
}

func (c Calls) find(on javatype.Type, member testcase.Member) (javatype.Target, bool) {
	return c.Scope.Find(on, member.Name, member.Desc, member.Static, false)
}

func (c Calls) method(object Expr, member testcase.Member, args []testcase.Value, context Context) Call {
	on, qualifier := javatype.ClassType(member.Class), ""
	var alias *Expr
	if member.Static {
		qualifier = c.Types.Class(member.Class)
	} else {
		receiver := c.receiver(object, member, args)
		on, qualifier, alias = c.MembersOf(receiver), receiver.Primary(), &object
		if receiver.Inlined != nil {
			qualifier, alias = qualifier+SoftBreak, receiver.Alias
		}
	}
	target, ok := c.find(on, member)
	if !ok || !classfile.IsIdentifier(member.Name) {
		c.Fail("the test cannot call %s.%s", classfile.JavaName(member.Class), member.Name)
		return Call{}
	}
	if len(on.Args) > 0 && c.countOverloads(on, member.Name) != c.countOverloads(c.Scope.WithErasedArgs(on.Name), member.Name) {
		c.Fail("type arguments make %s ambiguous", member.Name)
	}
	call := c.Arguments(target, args, context)
	call.Text, call.Alias = qualifier+"."+call.typeArguments+member.Name+"("+call.Text+")", alias
	return call
}

// countOverloads counts those that differ in their parameters.
func (c Calls) countOverloads(on javatype.Type, name string) int {
	distinct := map[string]bool{}
	for _, m := range c.Scope.Overloads(on, name, false) {
		distinct[strings.Join(m.Erased, "")] = true
	}
	return len(distinct)
}

// receiver returns the object to call, with a static type on which the call compiles.
func (c Calls) receiver(object Expr, member testcase.Member, args []testcase.Value) Expr {
	object = c.Nameable(object)
	if object.Poly {
		c.NeedVariable(object)
	}
	named := javatype.Descriptor(member.Class)
	target, ok := c.find(c.MembersOf(object), member)
	// On a supertype, a method of the same name is the same method only if it can be overridden.
	needsCast := !ok || object.Erased == javatype.NullDesc || !c.Scope.ErasedSubtype(object.Erased, named) && !target.Flags.Has(classfile.Public)
	if needsCast {
		target, ok = c.find(javatype.ClassType(member.Class), member)
	}
	switch {
	case ok && (c.narrows(target.Method, args) || target.NeedsOwner):
		return c.Cast(object, javatype.Descriptor(target.Owner.Name))
	case needsCast:
		return c.Cast(object, named)
	}
	return object
}

// narrows reports whether the receiver's class narrows a parameter too far for an argument that was chosen by its
// erasure, as a class that extends Box<Integer> does put(T) for a String. The raw Box takes it.
func (c Calls) narrows(m javatype.Method, args []testcase.Value) bool {
	for i, v := range args[:min(len(args), len(m.Erased))] {
		if m.Erased[i] != m.Declared[i] && !c.Scope.ErasedSubtype(javatype.Box(c.Values.Exact(v).Erased), m.Erased[i]) {
			return true
		}
	}
	return false
}

func (c Calls) construct(step testcase.Step, context Context) Call {
	class := step.Member.Class
	target, ok := c.Scope.Find(javatype.ClassType(class), javatype.Constructor, step.Member.Desc, false, false)
	if !ok || target.Owner.Flags.Has(classfile.Abstract) || !c.Scope.CanName(class) {
		c.Fail("the test cannot construct %s", classfile.JavaName(class))
		return Call{}
	}
	target.Returns, target.Generic.Result = javatype.Descriptor(class), javatype.ClassType(class)
	diamond := ""
	if c.Typed && len(c.Scope.TypeParams(class)) > 0 {
		target.Method, diamond = c.Scope.Diamond(target.Method), "<>"
		for i, rival := range target.Rivals {
			target.Rivals[i] = c.Scope.Diamond(rival)
		}
	}
	prefix, outer := c.newPrefix(target.Owner, step.Args)
	context.After = context.After[min(len(outer), len(context.After)):]
	call := c.Arguments(target, step.Args[len(outer):], context)
	call.Text, call.Operands = prefix+diamond+"("+call.Text+")", append(outer, call.Operands...)
	return call
}

// Anonymous spells what comes before the body of an anonymous class. The step has the arguments of the super constructor.
func (c Calls) Anonymous(step testcase.Step, super javatype.Type) string {
	prefix, outer := c.newPrefix(c.Scope.Class(super.Name), step.Args)
	prefix += c.Types.Arguments(super.Args)
	if c.Scope.IsInterface(super.Name) {
		return prefix + "()"
	}
	target, ok := c.Scope.Find(super, javatype.Constructor, step.Member.Desc, false, true)
	if !ok {
		c.Fail("the test cannot construct %s", classfile.JavaName(super.Name))
		return ""
	}
	c.Throws = append(c.Throws, target.Exceptions...)
	return prefix + "(" + c.Arguments(target, step.Args[len(outer):], Context{}).Text + ")"
}

// newPrefix returns "new C", or "outer.new C" and the enclosing instance.
func (c Calls) newPrefix(class *classfile.Class, args []testcase.Value) (prefix string, outer []Expr) {
	enclosing := javatype.EnclosingInstance(class)
	switch {
	case enclosing == "":
		return "new " + c.Types.Class(class.Name), nil
	case len(args) == 0 || args[0].Kind == testcase.Null:
		c.Fail("%s needs an enclosing instance", classfile.JavaName(class.Name))
		return "", nil
	case c.Typed && len(c.Scope.TypeParams(enclosing)) > 0:
		c.Fail("%s takes type arguments from its enclosing instance", classfile.JavaName(class.Name))
	}
	instance := c.Values.Exact(args[0])
	c.NeedVariable(instance)
	// A subclass may hide the inner class, or give type arguments to only half of its name.
	if instance.Erased != javatype.Descriptor(enclosing) {
		instance = c.Cast(instance, javatype.Descriptor(enclosing))
	}
	return instance.Primary() + ".new " + c.Scope.SimpleName(class.Name), []Expr{instance}
}

// A Seen is what a replay saw in the result of an expression: null, or an instance of an erased type.
type Seen struct {
	Erased string
	Null   bool
}

// MayCastWrongly reports whether javac might cast the result of a call to a type that the value seen does not have.
// It adds such a cast, which the replay did not make, where a method is declared to return a type variable.
func (c Calls) MayCastWrongly(call Call, seen Seen) bool {
	return call.Target.ReturnsVariable && !(call.Exact && !call.Poly && (seen.Null || c.Scope.ErasedSubtype(seen.Erased, call.Erased) ||
		c.Scope.CanNameErased(call.Erased) && c.Scope.IsInterface(javatype.ClassOf(seen.Erased)) && c.Scope.ErasedSubtype(call.Erased, seen.Erased)))
}

// Observer spells a call that reads part of an object's state, for an assertion.
func (c Calls) Observer(object Expr, member testcase.Member, args []testcase.Value, seen Seen) Expr {
	call := c.method(object, member, args, Context{})
	c.Throws = append(c.Throws, call.Throws...)
	if c.Err == nil && c.MayCastWrongly(call, seen) {
		return c.castText(call.Text, c.Scope.NearestNameable(call.Target.Returns)) // An explicit cast replaces javac's.
	}
	if call.Poly {
		call.Generic = nil
	}
	call.Alias = nil
	return call.Expr
}
