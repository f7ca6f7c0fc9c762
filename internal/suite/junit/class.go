package junit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/factor"
	"clew/internal/suite/junit/fixture"
	"clew/internal/suite/junit/testname"
)

// maxConstants leaves a third of a class's constant pool for the names of classes and members.
const maxConstants = 44000

// The methods that run around each test.
const (
	setUpMethod   = "setUp"
	saveMethod    = "saveGlobalState"
	restoreMethod = "restoreGlobalState"
)

func reservedMethods() []string { return []string{setUpMethod, saveMethod, restoreMethod} }

func (f *file) namer(suite Suite) testname.Namer {
	_, earlier := suite.earlierNames()
	return testname.Namer{Scope: f.scope, Subject: f.subject.Name, Numbered: f.opts.NumberedTests, Reserved: append(reservedMethods(), earlier...)}
}

func (f *file) testNames(suite Suite) []string {
	cases := slices.Clone(suite.Cases)
	for i, c := range cases {
		cases[i] = withUsedAnswers(c)
	}
	if f.opts.Idiomatic && !f.opts.NumberedTests {
		return f.namer(suite).Describe(cases)
	}
	return f.namer(suite).Names(cases)
}

// A classWriter writes the declaration of a test class once.
type classWriter struct {
	*file
	// types spells the types outside the tests' bodies, and collects what the whole class uses.
	types *code.Types
	// modifier is that of the class and its tests.
	modifier string
	sharing
}

// importedClass is like class, but first finds out what the file has to import.
func (f *file) importedClass(suite Suite) (text string, used *code.Uses, names []string) {
	own := f.testNames(suite)
	_, used, _ = f.class(suite, own, false)
	f.imports = code.ChooseImports(f.scope, used, suite.Subject)
	text, used, names = f.class(suite, own, f.opts.Idiomatic)
	// What the tests share may need further classes.
	if f.opts.Idiomatic && !f.imports.Cover(used) {
		f.imports = code.ChooseImports(f.scope, used, suite.Subject)
		return f.class(suite, own, true)
	}
	return text, used, names
}

// class returns the class's declaration, what that needs from the file, and the name of each case's test, which
// is its own unless it is a row of a table.
func (f *file) class(suite Suite, own []string, shares bool) (text string, used *code.Uses, names []string) {
	used, names = code.NewUses(), slices.Clone(own)
	w := classWriter{file: f, types: code.NewBody(f.scope, f.imports, used, true).Types}
	if f.dialect.Framework.Conventions().Public || f.opts.NumberedTests {
		w.modifier = "public "
	}
	f.wiring = f.wire(suite)
	mockMvc := w.mockMvcField(suite)
	bodies, constants := make([]*code.Body, len(suite.Cases)), 0
	for i, c := range suite.Cases {
		f.isApart = suite.Apart[i]
		bodies[i] = f.testBody(c)
		constants += 1 + bodies[i].Constants
	}
	if shares && constants <= maxConstants {
		w.sharing = w.share(suite, names, bodies)
	}
	tempDir, directExecutor := f.surroundingMembers(w.types, suite.Cases)
	shared := slices.Concat([]string{tempDir}, w.mockFields(), mockMvc, w.hooks(suite))
	// The warnings of the shared members, and of the subject itself, are suppressed once, for the whole class.
	used.Declaration(f.subject.Annotations)

	// Each part is the members of one class file.
	parts, constants := [][]string{slices.Clone(shared)}, 0
	for i, b := range bodies {
		constants += 1 + b.Constants
		if constants > maxConstants {
			parts, constants = append(parts, slices.Clone(shared)), b.Constants
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], w.test(i, names[i], b, f.marking(suite.Cases[i])))
	}

	header, members := w.types.SuppressWarnings(used.Warnings)+w.mockRunner()+w.modifier+"class "+suite.ClassName, parts[0]
	if len(parts) > 1 {
		outer, inner := f.dialect.Framework.Nest(w.types)
		header, members = outer+header, nil
		for i, part := range parts {
			members = append(members, syntax.Block(fmt.Sprintf("%sclass %sPart%d", inner, suite.ClassName, i+1), paragraphs(part...)))
		}
	}
	members = append(members, w.helpers...)
	members = append(members, directExecutor)
	members = append(members, code.Joins(w.types)...)
	if used.FieldSetter {
		members = append(members, code.FieldSetter(w.types))
	}
	if used.MethodCaller {
		members = append(members, code.MethodCaller(w.types))
	}
	return syntax.Block(header, paragraphs(members...)), used, names
}

// test returns the method of a case, "" if it is a row in that of another, or a comment if Java cannot express it.
func (w classWriter) test(i int, name string, b *code.Body, marking dialect.Marking) string {
	if b.Err != nil {
		return "// A test is left out: " + forComment(b.Err.Error()) + ".\n"
	}
	method, body := &factor.Method{}, strings.Join(b.Lines, "\n")+"\n"
	if w.tests != nil {
		if method = w.tests[i]; method == nil {
			return ""
		}
		body = method.Text()
	}
	header, warnings := w.modifier+"void "+name+"("+method.Parameters()+")"+b.ThrowsClause(), b.Types.Uses.Warnings
	if !b.Typed || b.Unchecked {
		warnings["rawtypes"], warnings["unchecked"] = true, true
	}
	maps.DeleteFunc(warnings, func(warning string, _ bool) bool { return w.types.Uses.Warnings[warning] })
	w.types.Uses.Add(b.Types.Uses)
	var annotations string
	if tables, ok := w.dialect.Framework.(dialect.Tables); ok && method.Rows != nil {
		annotations, body = tables.Table(w.types, name, method.Types(), method.Rows, body, w.opts.Timeout)
		header = factor.Wrap(header)
	} else {
		annotations, body = w.dialect.Framework.Test(w.types, body, marking)
	}
	suppress := w.types.SuppressWarnings(warnings)
	if helper := w.rowHelpers[method]; helper != nil {
		own := factor.Wrap("private void " + helper.Name + "(" + helper.Parameters() + ")" + b.ThrowsClause())
		return paragraphs(annotations+syntax.Block(header, body), suppress+syntax.Block(own, helper.Text()))
	}
	return annotations + suppress + syntax.Block(header, body)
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

// mockFields declares the fields that the mocking library fills, and those of the set-up.
func (w classWriter) mockFields() (fields []string) {
	ofMock, ofInstance := w.dialect.Injector.Annotations()
	for i, mock := range w.wiring.mocks {
		fields = append(fields, "@"+w.types.Library(ofMock)+"\nprivate "+w.types.Generic(mockType(w.scope, mock))+" "+w.wiring.fields[i]+";\n")
	}
	if w.wiring.instance != "" {
		fields = append(fields, "@"+w.types.Library(ofInstance)+"\nprivate "+w.types.Class(w.subject.Name)+" "+w.wiring.instance+";\n")
	}
	for _, field := range w.setUp.Fields {
		fields = append(fields, "private "+field.Type+" "+field.Name+";\n")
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
	if w.setUp.Field != "" {
		name, before, throws = setUpMethod, before+w.setUp.Statements, cmp.Or(throws, w.setUp.Throws)
	}
	if w.wiring.mockMvc != "" {
		name, before = setUpMethod, before+w.mockMvcSetUp(suite)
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
