package factor

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
)

// longName is the length beyond which the name of a variable gives way to a shorter one for its role.
const longName = 22

var numbered = regexp.MustCompile(`^(.*\D)(?:_\d+|[2-9]|[1-9]\d)$`)

// A collection that is named after its class is better named after its elements.
var collectionOf, plainCollection = regexp.MustCompile(`^\w+<(\w+)>$`), regexp.MustCompile(`^(array|linked|hash|tree|linkedHash)?([Ll]ist|[Ss]et)$|^elements$`)

// stemOf returns a variable's name without the number that keeps it from another.
func stemOf(name string) string {
	if parts := numbered.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	return name
}

// shortened returns the word that a name of several ends in, as client for standardSchedulerClient, or "".
func shortened(name string) string {
	words := syntax.Words(strings.TrimSuffix(name, "Impl"))
	keep := 1
	if len(words) > 0 && slices.Contains([]string{"Captor", "Id", "Jpa"}, words[len(words)-1]) {
		keep = 2
	}
	if len(words) <= keep {
		return ""
	}
	if short := syntax.LowerCamel(strings.Join(words[len(words)-keep:], "")); classfile.IsIdentifier(short) && short != "result" {
		return short
	}
	return ""
}

// Reserve keeps variables from hiding the fields of a set-up, and some others.
func (m *Method) Reserve(setUp SetUp, fields []string) {
	m.shared = setUp.Fields
	for _, field := range m.shared {
		m.reserved[field.Name] = 0
	}
	for _, field := range fields {
		m.reserved[field] = 0
	}
}

// Rename tells variables of one kind apart by what they are passed as, such as origin and destination, or else by their order.
func (m *Method) Rename() {
	var stems []string
	families := map[string][]string{}
	for _, s := range m.statements {
		if stem := stemOf(s.declares); s.declares != "" {
			if of := collectionOf.FindStringSubmatch(s.typ); of != nil && plainCollection.MatchString(stem) {
				stem = syntax.Plural(syntax.LowerCamel(of[1]))
				if strings.HasSuffix(of[1], "s") && !strings.HasSuffix(of[1], "ss") && !strings.HasSuffix(of[1], "us") {
					stem = syntax.LowerCamel(of[1])
					// Its elements have that name.
					if slices.ContainsFunc(m.statements, func(other statement) bool { return stemOf(other.declares) == stem }) {
						stem += s.typ[:strings.IndexByte(s.typ, '<')]
					}
				}
			}
			if families[stem] == nil {
				stems = append(stems, stem)
			}
			families[stem] = append(families[stem], s.declares)
		}
	}
	names, renamed := maps.Clone(m.reserved), map[string]string{}
	for _, p := range m.Params {
		names[p.Name] = 0
	}
	isFree := func(name string) bool { _, taken := names[name]; return !taken }
	for _, stem := range stems {
		family, short := families[stem], shortened(stem)
		roles := make([]string, len(family))
		for i, name := range family {
			roles[i] = m.roleOf(name)
		}
		for i, name := range family {
			role, choice := roles[i], stem
			isOwn := len(role) > 2 && isFree(role) && (families[role] == nil || role == stem) &&
				!slices.Contains(roles[:i], role) && !slices.Contains(roles[i+1:], role)
			switch {
			case len(family) == 1 && isFree(stem) && len(stem) <= longName:
			case isOwn && role != "obj" && role != "object" && (len(family) > 1 || !isFree(stem) || len(role) < len(stem)):
				choice = role
			case len(family) == 1 && short != "" && isFree(short) && families[short] == nil && (isFree(stem) || m.ignores(stem)):
				choice = short
			case len(family) == 1 && m.ignores(stem):
				choice = "custom" + syntax.Capitalize(stem)
			case len(family) > 2 || len(family) == 2 && (roles[0] == roles[1] && isFree(stem) || m.ignores(stem)):
				choice = syntax.Ordinal(i+1) + syntax.Capitalize(stem)
			}
			renamed[name] = claim(names, choice)
		}
	}
	m.statements = mapParts(m.statements, func(p part) part {
		if name, ok := renamed[p.text]; ok && p.kind == variable {
			p.text = name
		}
		return p
	})
}

// ignores reports whether the set-up fills a field that the method does not use.
func (m *Method) ignores(field string) bool {
	return slices.ContainsFunc(m.shared, func(f Param) bool { return f.Name == field }) && !slices.Contains(fields(m.statements), field)
}

// roleOf returns the name of the first parameter that a variable is passed for, or "".
func (m *Method) roleOf(name string) string {
	for _, s := range m.statements {
		for _, p := range s.parts {
			if p.kind == variable && p.text == name && p.role != "" {
				return p.role
			}
		}
	}
	return ""
}
