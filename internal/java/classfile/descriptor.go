package classfile

import "strings"

// ParseDescriptor splits a method descriptor, such as "(I[J)V", into the descriptors of its parameters and its result.
func ParseDescriptor(desc string) (params []string, result string, err error) {
	var types []string
	if !walkDescriptor(desc, func(t string) { types = append(types, t) }) {
		return nil, "", malformed("%q is not a method descriptor", desc)
	}
	n := len(types) - 1
	if n > 0 {
		params = types[:n:n]
	}
	return params, types[n], nil
}

// walkDescriptor visits a method's parameter types, then its result, and reports whether desc is well formed.
func walkDescriptor(desc string, visit func(string)) bool {
	rest, ok := strings.CutPrefix(desc, "(")
	if !ok {
		return false
	}
	for n := typeLength(rest); n > 0; n = typeLength(rest) {
		visit(rest[:n])
		rest = rest[n:]
	}
	rest, ok = strings.CutPrefix(rest, ")")
	visit(rest)
	return ok && rest != "" && (rest == "V" || typeLength(rest) == len(rest))
}

// typeLength returns the length of the field descriptor at the front of s, or 0 if there is none.
func typeLength(s string) int {
	for i := range len(s) {
		switch s[i] {
		case '[':
		case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z':
			return i + 1
		case 'L':
			if end := strings.IndexByte(s[i:], ';'); end > 1 {
				return i + end + 1
			}
			return 0
		default:
			return 0
		}
	}
	return 0
}

// JavaName turns an internal name into a binary name: "java/util/Map$Entry" into "java.util.Map$Entry".
func JavaName(internal string) string { return strings.ReplaceAll(internal, "/", ".") }

var primitiveNames = map[string]string{
	"B": "byte", "C": "char", "D": "double", "F": "float", "I": "int", "J": "long", "S": "short", "Z": "boolean",
	"V": "void",
}

// TypeName spells a descriptor for people: "[I" as "int[]", "Ljava/lang/String;" as "java.lang.String".
func TypeName(desc string) string {
	element := strings.TrimLeft(desc, "[")
	name, ok := primitiveNames[element]
	if !ok {
		name = JavaName(strings.TrimSuffix(strings.TrimPrefix(element, "L"), ";"))
	}
	return name + strings.Repeat("[]", len(desc)-len(element))
}
