package factor

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// helperSyntax has groups for a helper's type, its name, its parameters, its throws clause and its statements.
var helperSyntax = regexp.MustCompile(`(?s)^private\s+(?:static\s+)?(.+?)\s+(\w+)\((.*?)\)(.*?)\s*\{(.*)\}\s*$`)

// reuse replaces one run by a call of an earlier helper, and reports whether there was any.
func (c *Class) reuse() bool {
	for _, source := range c.Earlier.Helpers() {
		groups := helperSyntax.FindStringSubmatch(source)
		if groups == nil {
			continue
		}
		for _, t := range c.Tests {
			for _, r := range t.runs() {
				if args, ok := r.match(groups); ok {
					r.call(groups[2], args)
					if !slices.Contains(c.reused, source) {
						c.reused = append(c.reused, source)
					}
					return true
				}
			}
		}
	}
	return false
}

func words(text string) []string { return slices.DeleteFunc(scan(text), isSpace) }

// match returns the arguments with which a helper, as helperSyntax splits it, does just what the run does.
func (r run) match(helper []string) (args []part, ok bool) {
	same := func(a, b string) bool { return slices.Equal(words(a), words(b)) }
	if !same(helper[1], r.result.typ) || !same(helper[4], r.throwsClause()) {
		return nil, false
	}
	var params []string
	for tokens, i := words(helper[3]+","), 1; i < len(tokens); i++ {
		if before := tokens[:i]; tokens[i] == "," && strings.Count(strings.Join(before, ""), "<") == strings.Count(strings.Join(before, ""), ">") {
			params = append(params, tokens[i-1])
		}
	}
	rest, bound := words(helper[5]), map[string]part{}
	for _, s := range r.body() {
		for _, p := range s.parts {
			own := words(p.text)
			isParam := len(rest) > 0 && slices.Contains(params, rest[0])
			if len(rest) > 0 && (isParam && r.isValue(p) || !isParam && r.local(p) >= 0 && classfile.IsIdentifier(rest[0])) {
				if earlier, known := bound[rest[0]]; known && earlier.text != p.text {
					return nil, false
				}
				bound[rest[0]], own = p, rest[:1]
			} else if p.kind == variable {
				return nil, false
			}
			if len(rest) < len(own) || !slices.Equal(rest[:len(own)], own) {
				return nil, false
			}
			rest = rest[len(own):]
		}
	}
	var declared []string
	for _, name := range params {
		args, declared = append(args, bound[name]), append(declared, bound[name].typeName()+" "+name)
	}
	return args, len(rest) == 0 && same(strings.Join(declared, ","), helper[3])
}
