package junit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/fixture"
	"clew/internal/suite/junit/testname"
	"clew/internal/testcase"
)

// maxConstants leaves a third of a class's constant pool for the names of classes and members.
const maxConstants = 44000

// The methods that run around each test.
const (
	setUpMethod   = "setUp"
	saveMethod    = "saveGlobalState"
	restoreMethod = "restoreGlobalState"
)

func (f *file) testNames(cases []testcase.Case) []string {
	cases = slices.Clone(cases)
	for i, c := range cases {
		cases[i] = withUsedAnswers(c)
	}
	reserved := []string{setUpMethod, saveMethod, restoreMethod}
	namer := testname.Namer{Scope: f.scope, Subject: f.subject.Name, Numbered: f.opts.NumberedTests, Reserved: reserved}
	if f.opts.Idiomatic && !f.opts.NumberedTests {
		return namer.Describe(cases)
	}
	return namer.Names(cases)
}

// A classWriter writes the declaration of a test class once.
type classWriter struct {
	*file
	// types spells the types outside the tests' bodies, and collects what the whole class uses.
	types *code.Types
	// modifier is that of the class and its tests.
	modifier string
}

// class returns the class's declaration, and what that needs from the file.
func (f *file) class(suite Suite) (string, *code.Uses) {
	used := code.NewUses()
	w := classWriter{file: f, types: code.NewBody(f.scope, f.imports, used, true).Types}
	if f.dialect.Framework.Conventions().Public || f.opts.NumberedTests {
		w.modifier = "public "
	}
	f.wiring = f.wire(suite)
	tempDir, directExecutor := f.surroundingMembers(w.types, suite.Cases)
	shared := slices.Concat([]string{tempDir}, w.mockFields(), w.hooks(suite))
	// The warnings of the shared members, and of the subject itself, are suppressed once, for the whole class.
	used.Declaration(f.subject.Annotations)

	// Each part is the members of one class file.
	parts, constants, names := [][]string{slices.Clone(shared)}, 0, f.testNames(suite.Cases)
	for i, c := range suite.Cases {
		b := f.testBody(c)
		constants += 1 + b.Constants
		if constants > maxConstants {
			parts, constants = append(parts, slices.Clone(shared)), b.Constants
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], w.test(names[i], b))
	}

	header, members := w.types.SuppressWarnings(used.Warnings)+w.mockRunner()+w.modifier+"class "+suite.ClassName, parts[0]
	if len(parts) > 1 {
		outer, inner := f.dialect.Framework.Nest(w.types)
		header, members = outer+header, nil
		for i, part := range parts {
			members = append(members, syntax.Block(fmt.Sprintf("%sclass %sPart%d", inner, suite.ClassName, i+1), paragraphs(part...)))
		}
	}
	members = append(members, directExecutor)
	if used.FieldSetter {
		members = append(members, code.FieldSetter(w.types))
	}
	if used.MethodCaller {
		members = append(members, code.MethodCaller(w.types))
	}
	return syntax.Block(header, paragraphs(members...)), used
}

// test returns a test method, or a comment if Java cannot express it.
func (w classWriter) test(name string, b *code.Body) string {
	if b.Err != nil {
		return "// A test is left out: " + forComment(b.Err.Error()) + ".\n"
	}
	header, warnings := w.modifier+"void "+name+"()"+b.ThrowsClause(), b.Types.Uses.Warnings
	if !b.Typed || b.Unchecked {
		warnings["rawtypes"], warnings["unchecked"] = true, true
	}
	maps.DeleteFunc(warnings, func(warning string, _ bool) bool { return w.types.Uses.Warnings[warning] })
	w.types.Uses.Add(b.Types.Uses)
	annotations, body := w.dialect.Framework.Test(w.types, strings.Join(b.Lines, "\n")+"\n", w.opts.Timeout)
	return annotations + w.types.SuppressWarnings(warnings) + syntax.Block(header, body)
}

// forComment keeps text inside its comment, which a line break would end, even one written as a Unicode escape.
func forComment(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == '\\' {
			return '?'
		}
		return r
	}, text)
}

// mockFields declares the fields that the mocking library fills.
func (w classWriter) mockFields() (fields []string) {
	ofMock, ofInstance := w.dialect.Injector.Annotations()
	for i, mock := range w.wiring.mocks {
		fields = append(fields, "@"+w.types.Library(ofMock)+"\nprivate "+w.types.Generic(mockType(w.scope, mock))+" "+w.wiring.fields[i]+";\n")
	}
	if w.wiring.instance != "" {
		fields = append(fields, "@"+w.types.Library(ofInstance)+"\nprivate "+w.types.Class(w.subject.Name)+" "+w.wiring.instance+";\n")
	}
	return fields
}

func (w classWriter) mockRunner() string {
	runner := w.wiring.runner
	if runner.Annotation == "" {
		return ""
	}
	return "@" + w.types.Library(runner.Annotation) + "(" + w.types.Library(runner.Class) + ".class)\n"
}

// hooks returns the methods that run before and after each test, with the members that they need.
func (w classWriter) hooks(suite Suite) []string {
	conventions := w.dialect.Framework.Conventions()
	hook := func(annotation, more, header, body string) string {
		switch {
		case body == "":
			return ""
		case conventions.Public:
			more += "public "
		}
		return "@" + w.types.Library(annotation) + "\n" + syntax.Block(more+"void "+header, body)
	}
	state := fixture.Write(code.NewBody(w.scope, w.imports, w.types.Uses, false), suite.Fixture)
	name, throws, before := saveMethod, state.Throws, state.Save
	if len(w.wiring.mocks) > 0 && w.wiring.runner.Annotation == "" {
		name, before = setUpMethod, w.dialect.Injector.Open(w.types)+before
		if conventions.OneInstance && w.wiring.instance != "" {
			before = w.wiring.instance + " = null; // Or it would keep the mocks of the last test.\n" + before
		}
	}
	if w.wiring.runsSetUp {
		name, before = setUpMethod, before+w.types.Class(suite.SetUp.Class)+"."+suite.SetUp.Name+"();\n"
		if _, decl := w.scope.Implementation(suite.SetUp.Class, suite.SetUp.Name, suite.SetUp.Desc); decl != nil && len(decl.Exceptions) > 0 {
			throws = " throws " + w.types.Library("java/lang/Throwable")
		}
	}
	suppress := ""
	if state.Unchecked {
		suppress = w.types.SuppressWarnings(map[string]bool{"unchecked": true})
	}
	return append([]string{
		state.Fields,
		hook(conventions.Before, "", name+"()"+throws, before),
		hook(conventions.After, suppress, restoreMethod+"()"+state.Throws, state.Restore),
	}, state.Methods...)
}
