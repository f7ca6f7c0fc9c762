package catalog

import (
	"cmp"
	"strconv"
	"strings"

	"clew/internal/input/document"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// jsonValues has the JSON for the JDK's types that are bound to a string or a number.
var jsonValues = map[string]string{
	"Boolean": "true", "Character": `"a"`, "Byte": "1", "Short": "1", "Integer": "1", "Long": "1", "BigInteger": "1", "Number": "1",
	"Float": "1.5", "Double": "1.5", "BigDecimal": "19.99", "UUID": `"11111111-1111-4111-8111-111111111111"`, "URI": `"https://example.com/home"`,
	"LocalDate": `"2020-03-15"`, "LocalDateTime": `"2020-03-15T12:00:00"`, "Instant": `"2020-03-15T12:00:00Z"`, "Duration": `"PT1H"`,
}

// A jsonSample is a document in the making that a library would bind to some type. The names of the fields and the
// constants of the enums go to its grammar.
type jsonSample struct {
	*catalog
	grammar *document.Grammar
	// members counts those written, since entities may lead to one another without end.
	members int
}

// valueOf returns the JSON for a member with some type and name.
func (c *jsonSample) valueOf(t javatype.Type, name string, depth int) string {
	const deepest, mostMembers = 4, 40
	if t.IsWildcard() && len(t.Args) > 0 {
		t = t.Args[0]
	} else if t.Kind == javatype.Primitive {
		t = javatype.Parse(javatype.Box(t.Name))
	}
	class := c.Class(t.ClassName())
	switch {
	case depth > deepest || c.members > mostMembers:
		return "null"
	case t.Kind == javatype.Array, class != nil && len(t.Args) == 1 && c.Extends(class.Name, "java/lang/Iterable"):
		return "[" + c.valueOf(t.Args[0], name, depth+1) + "]"
	case class == nil, t.Erasure() == testcase.StringType:
		return strconv.Quote(document.Plausible(name))
	case len(t.Args) == 2 && c.Extends(class.Name, "java/util/Map"):
		return `{"name":` + c.valueOf(t.Args[1], name, depth+1) + "}"
	case c.InJDK(class.Name) && !class.Flags.Has(classfile.Enum):
		return cmp.Or(jsonValues[classfile.SimpleName(class.Name)], "null")
	}
	isEnum := class.Flags.Has(classfile.Enum)
	var members []string
	for owner := range c.Classes(class.Name) {
		for _, f := range owner.Fields {
			member := f.Name
			if renamed := owner.FieldInstances(f).Find("JsonProperty", "SerializedName", "JsonbProperty"); renamed != nil {
				member = cmp.Or(renamed.Text("value"), member)
			}
			switch {
			case f.Flags.Has(classfile.Enum):
				c.grammar.AddWords(document.Word{Text: member})
				members = append(members, strconv.Quote(member))
			case !isEnum && f.Flags&(classfile.Static|classfile.Transient|classfile.Synthetic) == 0 && !c.InJDK(owner.Name):
				c.members++
				c.grammar.AddWords(document.Word{Text: member, Role: document.Name})
				members = append(members, strconv.Quote(member)+":"+c.valueOf(c.BindingOf(t).Apply(javatype.FieldType(f)), member, depth+1))
			}
		}
	}
	if isEnum && len(members) > 0 {
		return members[0]
	}
	return "{" + strings.Join(members, ",") + "}"
}
