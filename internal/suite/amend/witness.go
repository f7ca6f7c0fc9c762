package amend

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/testfile"
	"clew/internal/testcase"
)

//go:embed java/ClewWitness.java
var witnessSource string

// A sighting is what the witness saw of an expression on the JVM.
type sighting struct {
	// Kind is a key of literalKinds; "collection", "optional", "throwable" or "object"; "nothing" for a void call; or "thrown".
	Kind, Type string
	Bits       uint64
	// Text is that of a string, the name of a constant, or the toString of an object of the JDK.
	Text []uint16
	// Parts are elements, keys and values, or an exception's message and, if it was thrown, its cause. There are none if Size is beyond the witness's limit.
	Size  int
	Parts []sighting
	// Variable is the test's that holds the very object. Nulls are those that held null when an exception was thrown.
	Variable string
	Nulls    []string
}

var literalKinds = map[string]testcase.ValueKind{
	"null": testcase.Null, "primitive": testcase.Primitive, "boxed": testcase.Boxed, "string": testcase.String, "enum": testcase.Enum,
	"array": testcase.Array, "list": testcase.List, "set": testcase.Set, "map": testcase.Map,
}

// literal returns the value, if one expression can spell all of it.
func (s sighting) literal() (v testcase.Value, ok bool) {
	kind, ok := literalKinds[s.Kind]
	v = testcase.Value{Kind: kind, Type: s.Type, Bits: s.Bits, Text: s.Text}
	for _, part := range s.Parts {
		element, isLiteral := part.literal()
		if kind == testcase.Array && javatype.IsPrimitive(s.Type[1:]) {
			element.Kind, element.Type = testcase.Primitive, s.Type[1:]
		}
		ok = ok && isLiteral && (element.Kind == testcase.Array) == (kind == testcase.Array && element.Kind >= testcase.Array && element.Kind != testcase.Enum)
		v.Elems = append(v.Elems, element)
	}
	return v.Sorted(), ok && len(s.Parts) >= s.Size && (kind < testcase.List || len(s.Parts) <= testcase.MaxContents)
}

// class is the internal name of an object's.
func (s sighting) class() string { return javatype.ClassOf(s.Type) }

// witness runs each case up to its failing statement, and there shows the witness what that is about. Nothing tells a void
// call from another but javac, so those that do not compile as a value get a second run as a statement.
func (a *amender) witness(cases []*failure) error {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c *failure) bool { return c.question() == "" })
	for _, form := range []string{"clewWitness.value(%s);", "%s; clewWitness.nothing();"} {
		if len(cases) == 0 {
			break
		}
		file := a.only(cases)
		for _, c := range cases {
			var pairs []string
			for _, name := range c.variables() {
				if name != c.question() {
					pairs = append(pairs, strconv.Quote(name), name)
				}
			}
			probe := fmt.Sprintf("ClewWitness clewWitness = new ClewWitness(%s); try { %s } catch (Throwable clewThrown) { throw clewWitness.threw(clewThrown); }",
				strings.Join(pairs, ", "), fmt.Sprintf(form, c.question()))
			statements := file.Find(c.id).Statements()[c.at:]
			changes := []testfile.Change{{Old: statements[0].Code, New: probe}}
			for _, s := range statements[1:] {
				changes = append(changes, testfile.Change{Old: s.Code})
			}
			file = file.Rewritten("", changes...)
		}
		faults, err := a.Check(testfile.Parse(file.Text + "\n" + witnessSource))
		if err != nil {
			return err
		}
		cases = slices.DeleteFunc(cases, func(c *failure) bool {
			for _, fault := range faults {
				if text, saw := strings.CutPrefix(fault.Reason, "clew saw "); saw && fault.Test.ID() == c.id && fault.Row == c.Row {
					return json.Unmarshal([]byte(text), &c.seen) == nil
				}
			}
			return false
		})
	}
	return nil
}
