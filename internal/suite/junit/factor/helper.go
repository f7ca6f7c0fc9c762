package factor

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
)

const (
	maxHelpers = 12
	maxParams  = 4
	// maxSeeds bounds the runs of one shape around which a helper is tried.
	maxSeeds = 3
	// helperCost is the characters that a helper has to save, and paramCost what each of its arguments takes back.
	helperCost = 110
	paramCost  = 6
)

// A Class is the methods of a test class, while set-up moves out of them.
type Class struct {
	Tests []*Method
	// Names holds those of all the members.
	Names syntax.Namespace
	// Earlier may be nil.
	Earlier Earlier

	helpers []*helper
	reused  []string
}

// A helper builds an object for several tests.
type helper struct {
	*Method
	returns, throws string
}

// Helpers moves what tests build alike into methods, and returns the source of those.
func (c *Class) Helpers() []string {
	for more := c.Earlier != nil; more; {
		more = c.reuse()
	}
	for len(c.helpers) < maxHelpers {
		runs := c.bestRuns()
		if runs == nil {
			break
		}
		c.extract(runs)
	}
	sources := c.reused
	for _, h := range c.helpers {
		h.Rename()
		modifiers := "private static "
		if c.needsInstance(h.statements) {
			modifiers = "private "
		}
		header := Wrap(modifiers + h.returns + " " + h.Name + "(" + h.Parameters() + ")" + h.throws + "\n")
		sources = append(sources, syntax.Block(strings.TrimSuffix(header, "\n"), h.Text()))
	}
	return sources
}

func (c *Class) needsInstance(statements []statement) bool {
	calls := func(name string) bool {
		return slices.ContainsFunc(statements, func(s statement) bool { return s.has(name) })
	}
	return len(fields(statements)) > 0 ||
		slices.ContainsFunc(c.helpers, func(h *helper) bool { return calls(h.Name) && c.needsInstance(h.statements) }) ||
		slices.ContainsFunc(c.reused, func(source string) bool {
			return calls(helperSyntax.FindStringSubmatch(source)[2]) && !strings.Contains(source, "static")
		})
}

// bestRuns returns those for which a helper would save the most, or nil if none is worth it.
func (c *Class) bestRuns() (best []run) {
	var all []run
	for _, t := range c.Tests {
		all = append(all, t.runs()...)
	}
	for _, h := range c.helpers {
		all = append(all, h.runs()...)
	}
	most := 0
	for _, group := range byShape(all) {
		for seed := range min(len(group)-1, maxSeeds) {
			for params := range maxParams + 1 {
				runs := gather(group[seed:], params)
				// One helper for many tests reads better than several for a few each.
				if saved := saving(runs); saved > helperCost && saved*len(runs) > most {
					best, most = runs, saved*len(runs)
				}
			}
		}
	}
	return best
}

// gather returns the runs that a helper with so many parameters can stand for, taking each in turn if it can.
func gather(group []run, params int) (runs []run) {
	for _, r := range group {
		if len(parameters(append(runs, r))) <= params {
			runs = append(runs, r)
		}
	}
	return runs
}

func saving(runs []run) int {
	if len(runs) < 2 || len(runs[0].statements())*len(runs) < 4 {
		return 0
	}
	first, size := runs[0], 0
	for _, s := range first.statements() {
		size += len(s.String())
	}
	params := parameters(runs)
	// A helper that passes on most of what it is given only renames a constructor, a factory or another helper.
	if s := first.statements(); len(s) == 1 && (2*len(params) > len(first.values) || s[0].parts[s[0].value+1].text == "(" || !s[0].has("new") && first.result.typ != "String") {
		return 0
	}
	call := 3*len(first.result.typ) + len(" = new();")
	for _, column := range params {
		call += paramCost + len(first.values[column[0]].text)
	}
	return (size-call)*len(runs) - size
}

// body returns the statements of a helper for a run.
func (r run) body() []statement {
	statements, last := slices.Clone(r.statements()), r.end-r.start-1
	if statements[last].declares != "" {
		returns, value := "return ", r.result.parts[r.result.value:]
		if value[0].text == "{" { // Only a declaration may leave out the type of an array.
			returns += "new " + r.result.typ + " "
		}
		statements[last] = statement{throws: r.result.throws, parts: slices.Concat([]part{{text: returns}}, value)}
		return statements
	}
	return append(statements, statement{parts: []part{{text: "return "}, r.result.parts[1], {text: ";"}}})
}

func (c *Class) extract(runs []run) {
	first, params := runs[0], parameters(runs)
	h := &helper{Method: &Method{Body: first.method.Body, reserved: first.method.reserved}, returns: first.result.typ, throws: first.throwsClause()}
	h.statements = first.body()
	names, replacements := h.names(), map[int]part{}
	for _, column := range params {
		value := first.values[column[0]]
		param := Param{value.typeName(), claim(names, value.parameter())}
		h.Params = append(h.Params, param)
		for _, place := range column {
			replacements[place] = part{text: param.Name, kind: variable, typ: param.Type, role: first.values[place].role}
		}
	}
	place := -1
	h.statements = mapParts(h.statements, func(p part) part {
		if first.isValue(p) {
			place++
			if replacement, ok := replacements[place]; ok {
				return replacement
			}
		}
		return p
	})
	h.Name = c.helperName(first, h.Params)
	c.helpers = append(c.helpers, h)
	for _, r := range slices.Backward(runs) {
		args := make([]part, len(params))
		for i, column := range params {
			args[i] = r.values[column[0]]
			args[i].role = h.Params[i].Name
		}
		r.call(h.Name, args)
	}
}

// call replaces the run by a call of a helper.
func (r run) call(helper string, args []part) {
	s := r.result
	s.throws = r.throwsClause() != ""
	s.parts = append(declaration(s.typ, s.declares), part{text: helper}, part{text: "("})
	for i, arg := range args {
		if i > 0 {
			s.parts = append(s.parts, part{text: ", "})
		}
		s.parts = append(s.parts, arg)
	}
	s.parts, s.startsParagraph = append(s.parts, part{text: ")"}, part{text: ";"}), r.statements()[0].startsParagraph
	r.replace(s)
}

// helperName names a helper for what it builds: newPet, or else for what sets that apart, as in petWithName.
func (c *Class) helperName(r run, params []Param) string {
	noun, _, isGeneric := strings.Cut(r.result.typ, "<")
	noun = noun[strings.LastIndex(noun, ".")+1:]
	if isGeneric || !classfile.IsIdentifier(noun) || noun == "String" {
		noun = syntax.Capitalize(stemOf(r.result.declares))
	}
	var added, traits []string
	for _, s := range r.statements() {
		match := fillsIn.FindStringSubmatch(s.String())
		switch {
		case match == nil || s.receiver() != r.result.declares:
			if s.declares != "" && s.declares != r.result.declares {
				traits = append(traits, syntax.Capitalize(stemOf(s.declares)))
			}
		case match[1] == "add" && match[2] != "":
			added = append(added, match[2])
		case match[2]+match[3]+match[4] != "":
			traits = slices.Insert(traits, 0, syntax.Capitalize(match[2]+match[3]+match[4]))
		}
	}
	for _, p := range params {
		traits = append(traits, syntax.Capitalize(p.Name))
	}
	var names []string
	if len(added) == 1 {
		names = append(names, syntax.LowerCamel(noun)+"With"+added[0])
	} else if len(added) > 1 && len(slices.Compact(slices.Clone(added))) == 1 {
		names = append(names, syntax.LowerCamel(noun)+"With"+syntax.NumberWords(float64(len(added)))+added[0]+"s")
	}
	names = append(names, "new"+noun)
	// A trait that another helper of the type has too would not tell them apart.
	for _, trait := range traits {
		if !slices.ContainsFunc(c.helpers, func(h *helper) bool {
			return h.returns == r.result.typ && strings.Contains(strings.ToLower(h.Parameters()+h.Text()), strings.ToLower(trait))
		}) {
			names = append(names, syntax.LowerCamel(noun)+"With"+trait)
		}
	}
	for _, name := range names {
		if _, taken := c.Names[name]; !taken {
			return c.Names.Claim(name)
		}
	}
	for n := 2; ; n++ {
		name := "new" + syntax.Capitalize(nth(n, noun))
		if _, taken := c.Names[name]; !taken {
			return c.Names.Claim(name)
		}
	}
}
