package dialect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// lambdaParameter returns a name for that of an Answer, which is free again after the lambda.
func lambdaParameter(b *code.Body) string { return maps.Clone(b.Variables).Claim("invocation") }

// callbackAnswer spells a reply that calls back, as a lambda for Mockito's Answer.
func callbackAnswer(b *code.Body, r testcase.Reply) string {
	invocation := lambdaParameter(b)
	b.Constants += code.ClosureConstants
	operand := func(v testcase.Value) string {
		e := b.Values.Loose(v)
		b.NeedVariable(e) // In the lambda it would be made anew for each call.
		return code.Unbroken(e.Text)
	}
	const line = "\n" + syntax.Indent
	var statements []string
	for _, call := range r.Callbacks {
		args := make([]string, len(call.Args))
		for i, arg := range call.Args {
			args[i] = operand(arg)
		}
		t := javatype.Parse(call.Signature)
		if !b.Scope.CanWrite(t) {
			b.Fail("the test cannot name the type of the callback %s", call.Member.Name)
			return ""
		}
		argument := invocation + ".<" + b.Types.Generic(t) + ">getArgument(" + strconv.Itoa(call.Argument) + ")"
		if call.Each == 0 {
			statements = append(statements, argument+"."+call.Member.Name+"("+strings.Join(args, ", ")+")")
			continue
		}
		element := maps.Clone(b.Variables).Claim("element")
		statements = append(statements, "for ("+b.Types.Class(javatype.Object)+" "+element+" : "+
			invocation+".<"+b.Types.Class("java/lang/Iterable")+"<?>>getArgument("+strconv.Itoa(call.Each-1)+")) {"+line+syntax.Indent+
			argument+"."+call.Member.Name+"("+strings.Join(slices.Insert(args, call.Element, element), ", ")+");"+line+"}")
	}
	result, last := "null", len(statements)-1
	switch {
	case r.Gives == testcase.GivesResult:
		result, statements = statements[last], statements[:last]
	case r.Gives == testcase.GivesList:
		result, statements = b.Types.Class("java/util/Collections")+".singletonList("+statements[last]+")", statements[:last]
	case !r.Value.IsZero():
		result = operand(r.Value)
	}
	if len(statements) == 0 {
		return invocation + " -> " + result
	}
	text := invocation + " -> {"
	for _, statement := range statements {
		text += line + statement + either(strings.HasSuffix(statement, "}"), "", ";")
	}
	return text + line + "return " + result + ";\n}"
}
