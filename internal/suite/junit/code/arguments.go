package code

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// arguments holds those of one call, while they get the casts that make javac accept them and choose the target.
type arguments struct {
	*Body
	target javatype.Method
	// rivals are the overloads with as many parameters. No other can win over a target that takes the arguments as they are.
	rivals []javatype.Method
	want   javatype.Type
	args   []Expr
	// guess holds type arguments for the target that suit the arguments before any cast. It is nil in a raw body.
	guess javatype.Binding
}

// Arguments returns a call of the target whose text is just the arguments.
func (c Calls) Arguments(target javatype.Target, values []testcase.Value, context Context) Call {
	if len(values) != len(target.Erased) {
		c.Fail("a step has %d arguments for %d parameters", len(values), len(target.Erased))
		return Call{}
	}
	c.Types.Uses.Declaration(target.Annotations)
	var operands []Expr
	for i, v := range values {
		observed := i < len(context.After) && !context.After[i].IsZero()
		operands = append(operands, c.Values.Operand(Boxed(v, target.Erased[i]), target.ParamName(i), observed))
	}

	a := arguments{Body: c.Body, target: target.Method, rivals: SameArity(target), want: context.Want, args: slices.Clone(operands)}
	if c.Typed {
		a.guess, _ = a.infer()
	}
	a.convert()
	for _, rival := range a.rivals {
		a.exclude(rival)
	}
	// This comes last, since any cast may upset inference.
	call := a.result()
	call.typeArguments = a.breakTies()
	c.notePassed(target.Method, values, a.args)
	call.Text, call.Operands = a.text(values, len(target.Rivals) > 0), operands
	return call
}

// SameArity returns the rivals that have as many parameters as the target.
func SameArity(target javatype.Target) []javatype.Method {
	return slices.DeleteFunc(slices.Clone(target.Rivals), func(m javatype.Method) bool { return len(m.Erased) != len(target.Erased) })
}

func (a *arguments) types() []javatype.Type {
	types := make([]javatype.Type, len(a.args))
	for i, arg := range a.args {
		types[i] = a.TypeOf(arg)
	}
	return types
}

func (a *arguments) infer() (javatype.Binding, bool) {
	return a.Scope.Infer(a.target, a.types(), a.want)
}

func (a *arguments) isVarargs() bool { return len(a.args) > 0 && a.target.Flags.Has(classfile.Varargs) }

// convert casts the arguments that their parameters would not take.
func (a *arguments) convert() {
	for i, arg := range a.args {
		param, erased := a.target.Generic.Params[i], a.target.Erased[i]
		if erased != a.target.Declared[i] && !a.Scope.ErasedSubtype(javatype.Box(arg.Erased), erased) {
			a.Fail("type arguments narrow a parameter to %s", classfile.TypeName(erased))
		}
		// With rivals, the target must apply without boxing, or a rival that does would win (JLS 15.12.2).
		boxes := len(a.rivals) == 0 && javatype.IsPrimitive(arg.Erased) != javatype.IsPrimitive(erased) && a.assignable(arg.Erased, erased)
		element, _ := param.Element()
		if !boxes && (!a.Scope.ErasedSubtype(arg.Erased, erased) || !a.Typed && !element.IsVariable() && !a.Conforms(arg.Erased, param)) {
			a.cast(i)
		}
	}
	if last := len(a.args) - 1; a.isVarargs() && a.couldBeElement(a.args[last], a.guess.Apply(a.target.Generic.Params[last])) {
		a.cast(last)
	}
}

// couldBeElement reports whether javac would warn that the array for a varargs parameter may be meant as its one element.
func (a *arguments) couldBeElement(arg Expr, param javatype.Type) bool {
	return arg.Erased == javatype.NullDesc || param.Kind == javatype.Array && param.Args[0].Kind == javatype.Class &&
		arg.Erased != param.Erasure() && a.Scope.ErasedSubtype(arg.Erased, param.Args[0].Erasure())
}

// cast casts an argument to its parameter's type, or to the erasure of that.
func (a *arguments) cast(i int) {
	arg, param, erased := a.args[i], a.guess.Apply(a.target.Generic.Params[i]), a.target.Erased[i]
	element, dimensions := a.target.Generic.Params[i].Element()
	bounds := javatype.BoundsOf(element.Name, a.target.Generic.TypeParams)
	a.NeedVariable(arg)
	switch {
	case a.Typed && len(element.Args) > 0 && a.Scope.CanWrite(param) && a.Scope.Fits(a.TypeOf(arg), param):
		a.args[i] = Expr{Text: "(" + a.Types.Generic(param) + ") " + arg.Text, Erased: erased, Generic: &param, IsCast: true}
		return
	case !element.IsVariable() || len(bounds) == 1:
		a.args[i] = a.Cast(arg, erased)
		return
	case a.Typed:
		a.Fail("the type variable %s has several bounds", element.Name)
	}
	// The descriptor shows only the first bound, but javac insists on them all.
	raw := make([]javatype.Type, len(bounds))
	for j, bound := range bounds {
		if dimensions > 0 || !a.Scope.ErasedSubtype(javatype.Box(arg.Erased), bound.Erasure()) {
			a.Fail("an argument is outside the bounds of the type variable %s", element.Name)
		}
		raw[j] = javatype.Parse(bound.Erasure())
	}
	both := javatype.Intersection(raw...)
	a.args[i] = Expr{Text: "(" + a.Types.Join(raw, " & ") + ") " + arg.Text, Erased: erased, Generic: &both, IsCast: true}
}

// exclude casts one argument if the rival would otherwise be chosen, or tie. If no one erased type rules the rival out,
// as with of(T[]) and of(T), it makes all the arguments as like the target's parameters as it can.
func (a *arguments) exclude(rival javatype.Method) {
	telling := -1
	for i, arg := range slices.Backward(a.args) {
		if !a.Scope.ErasedSubtype(arg.Erased, rival.Erased[i]) {
			return
		}
		if !a.Scope.ErasedSubtype(a.target.Erased[i], rival.Erased[i]) {
			telling = i
		}
	}
	if telling >= 0 {
		a.cast(telling)
		return
	}
	if a.Scope.MoreSpecific(a.target, rival) {
		return
	}
	for i, arg := range a.args {
		if arg.Poly {
			a.NeedVariable(arg) // It would take whatever type arguments the rival wants.
		}
		// A cast to the erasure of a type variable would only make the rival fit better.
		element, _ := a.target.Generic.Params[i].Element()
		if erased := a.target.Erased[i]; erased != rival.Erased[i] && arg.Erased != erased &&
			(!element.IsVariable() || !a.Typed || arg.Erased == javatype.NullDesc) {
			a.cast(i)
		}
	}
}

// result makes sure that javac can infer the call's type arguments, and works out the type of its result.
func (a *arguments) result() Call {
	declared := a.target.Generic
	call := Call{Expr: Expr{Erased: a.target.Returns}, Target: a.target, Throws: a.target.Exceptions}
	element, _ := declared.Result.Element()
	if !a.Typed {
		for _, p := range declared.TypeParams {
			a.makeInferable(p.Name)
		}
		call.Exact = !a.target.ReturnsVariable && len(element.Args) == 0 && a.Scope.CanNameErased(call.Erased)
		return call
	}
	inferred, ok := a.infer()
	if !ok || a.target.Raw && len(a.args) > 0 {
		a.Fail("the arguments do not have the generic types of the parameters")
	}
	// javac may give up when it infers two calls at once and one has a bound like T extends Comparable<T>.
	recursive := slices.ContainsFunc(declared.TypeParams, func(p javatype.Param) bool { return javatype.AnyHas(p.Bounds, javatype.Type.IsVariable) })
	for _, arg := range a.args {
		if recursive && arg.Poly {
			a.NeedVariable(arg)
		}
	}
	// A method that returns any type that its caller likes may have nothing of that type to return.
	if result := inferred.Apply(declared.Result); !element.IsVariable() && a.Scope.CanWrite(result) {
		call.Erased, call.Generic, call.Poly = result.Erasure(), &result, declared.Result.Has(javatype.Type.IsVariable)
		call.Exact = !(call.Poly && recursive)
	}
	return call
}

// makeInferable casts the arguments of a raw body whose parameter is the type variable, unless they agree on a type within its bounds.
func (a *arguments) makeInferable(variable string) {
	var positions []int
	var types []string
	for i, param := range a.target.Generic.Params {
		element, dimensions := param.Element()
		if desc := a.args[i].Erased; element.IsVariable() && element.Name == variable && desc != javatype.NullDesc {
			positions = append(positions, i)
			types = append(types, javatype.Box(desc[min(dimensions, len(desc)-1):]))
		}
	}
	inferable := !slices.ContainsFunc(javatype.BoundsOf(variable, a.target.Generic.TypeParams), func(bound javatype.Type) bool {
		return slices.ContainsFunc(types, func(desc string) bool {
			return len(bound.Args) > 0 && desc != types[0] || !a.Conforms(desc, javatype.Binding{variable: javatype.Parse(desc)}.Apply(bound))
		})
	})
	for _, i := range positions {
		if !inferable && !a.args[i].IsCast {
			a.cast(i)
		}
	}
}

// breakTies makes sure that javac chooses the target. It returns the method's own type arguments if the call has to
// spell them for that.
func (a *arguments) breakTies() string {
	if len(a.rivals) == 0 {
		return ""
	}
	types := a.types()
	wins := func(rivals []javatype.Method) bool {
		chosen := a.Scope.Resolve(append(rivals, a.target), types)
		return !slices.ContainsFunc(chosen, func(m javatype.Method) bool { return m.Method != a.target.Method })
	}
	if wins(a.rivals) {
		return ""
	}
	inferred, _ := a.infer()
	typeArgs := inferred.ApplyAll(javatype.Variables(a.target.Generic.TypeParams))
	remaining := slices.DeleteFunc(slices.Clone(a.rivals), func(rival javatype.Method) bool {
		explicit, ok := rival.WithTypeArgs(typeArgs)
		return !ok || len(a.Scope.Resolve([]javatype.Method{explicit}, types)) == 0
	})
	unwritable := slices.ContainsFunc(typeArgs, func(t javatype.Type) bool { return !a.Scope.CanWrite(t) })
	if !a.Typed || a.target.Name == javatype.Constructor || len(typeArgs) == 0 || unwritable || !wins(remaining) {
		a.Fail("the arguments suit two overloads of %s", a.target.Name)
		return ""
	}
	return a.Types.Arguments(typeArgs)
}

// text leaves boxing, and the array of a varargs parameter, to javac where no overload could be chosen for it.
func (a *arguments) text(values []testcase.Value, overloaded bool) string {
	texts := make([]string, len(a.args))
	for i, arg := range a.args {
		texts[i] = arg.Text
		mayTake := func(rival javatype.Method) bool {
			for j, other := range a.args {
				if !javatype.IsPrimitive(other.Erased) && !javatype.IsPrimitive(rival.Erased[j]) && !a.Scope.ErasedSubtype(other.Erased, rival.Erased[j]) &&
					(j == i || values[j].Kind != testcase.Boxed) {
					return false
				}
			}
			return true
		}
		if values[i].Kind == testcase.Boxed && (len(a.rivals) == 0 || a.Idiomatic && !slices.ContainsFunc(a.rivals, mayTake)) && !arg.IsCast {
			texts[i] = a.Values.Loose(values[i]).Text
		}
	}
	last := len(texts) - 1
	if a.isVarargs() && !overloaded && strings.HasPrefix(texts[last], "new ") && strings.HasSuffix(texts[last], "}") && spreads(values[last], a.target.Generic.Params[last]) {
		texts = texts[:last]
		for _, v := range values[last].Elems {
			texts = append(texts, a.Values.Loose(v).Text)
		}
	}
	return Unbroken(strings.Join(texts, ", "))
}

// spreads reports whether javac would gather the array's elements into just such an array.
func spreads(array testcase.Value, param javatype.Type) bool {
	return array.Kind == testcase.Array && javatype.Parse(array.Type).Equal(param) &&
		!slices.ContainsFunc(array.Elems, func(v testcase.Value) bool {
			return v.Kind == testcase.Null || v.Kind == testcase.Array || v.Kind == testcase.Result
		})
}
