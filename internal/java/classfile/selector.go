package classfile

import (
	"slices"
	"strings"
)

// SplitSelectors cuts a list such as "add, put(int, String)" at the commas outside brackets.
func SplitSelectors(list string) (parts []string) {
	depth, start := 0, 0
	for i, char := range list {
		switch {
		case char == '(' || char == '<':
			depth++
		case char == ')' || char == '>':
			depth--
		case char == ',' && depth == 0:
			parts, start = append(parts, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(list[start:]))
}

// Matches reports whether a list of selectors names the method. A selector is a name, or a name with parameters
// as Java has them, such as put(int, List<String>), or with a descriptor, such as put(ILjava/util/List;)V.
func (m *Method) Matches(selectors string) bool { return Matches(selectors, m.Name, m.Desc) }

// Matches is [Method.Matches] for a name and a descriptor.
func Matches(selectors, name, desc string) bool {
	return slices.ContainsFunc(SplitSelectors(selectors), func(selector string) bool {
		wanted, rest, hasParams := strings.Cut(selector, "(")
		wanted = strings.TrimSpace(wanted)
		if wanted != name || !hasParams {
			return wanted == name
		}
		inside, closed := strings.CutSuffix(rest, ")")
		if "("+rest == desc || closed && strings.HasPrefix(desc, "("+strings.TrimSpace(inside)+")") {
			return true
		}
		params, _, err := ParseDescriptor(desc)
		return closed && err == nil && slices.EqualFunc(SplitSelectors(inside), params, spells)
	})
}

// spells reports whether a parameter as Java declares it has the descriptor. Its name and its package may be left out.
func spells(typed, desc string) bool {
	if open, end := strings.IndexByte(typed, '<'), strings.LastIndexByte(typed, '>'); 0 <= open && open < end {
		typed = typed[:open] + typed[end+1:]
	}
	typed, _, _ = strings.Cut(strings.ReplaceAll(strings.ReplaceAll(typed, "...", "[] "), " []", "[]"), " ")
	full := "." + strings.ReplaceAll(TypeName(desc), "$", ".")
	return typed != "" && strings.HasSuffix(full, "."+strings.ReplaceAll(typed, "$", "."))
}

// Selector returns the selector that names just this method.
func (m *Method) Selector() string {
	params, _, _ := ParseDescriptor(m.Desc) // Parse has checked it.
	for i, param := range params {
		name := TypeName(param)
		params[i] = name[strings.LastIndexAny(name, ".$")+1:]
	}
	return m.Name + "(" + strings.Join(params, ", ") + ")"
}
