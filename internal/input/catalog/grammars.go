package catalog

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/document"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// addGrammars gives a grammar to each target that parses text, and to each step that does so to make or set up an object.
func (c *catalog) addGrammars() {
	if !c.options.Realistic || c.options.Exact {
		return
	}
	r := clueReader{catalog: c, near: slices.Concat(c.Subject, c.neighbours()), read: map[lookup.Method][]clue{}}
	for _, t := range c.space.Targets {
		var bodies []lookup.Method
		for _, class := range c.Subject {
			for _, m := range t.Bodies {
				if slices.Contains(class.Methods, m) {
					bodies = append(bodies, lookup.Method{Owner: class, Method: m})
				}
			}
		}
		r.addGrammar(t.Step, bodies...)
	}
	for _, t := range c.objects {
		for _, s := range slices.Concat(t.Generators, t.Modifiers) {
			if s.Grammar == nil && slices.ContainsFunc(s.Params, carriesText) && !c.InJDK(s.Member.Class) {
				r.addGrammar(s, r.method(s.Member.Class, s.Member.Name, s.Member.Desc))
			}
		}
	}
}

func carriesText(t *input.Type) bool {
	return !t.Shape.IsScalar() && (t.Primitive == 'C' || t.Primitive == 'B') ||
		slices.ContainsFunc([]string{"Reader;", "InputStream;", "/CharSequence;", "/Path;", "/File;"}, func(end string) bool { return strings.HasSuffix(t.Desc, end) })
}

// A clueReader finds out what methods do with text.
type clueReader struct {
	*catalog
	// near lists the classes into which it follows calls.
	near []*classfile.Class
	read map[lookup.Method][]clue
}

// A clue is what one instruction tells. Most have only one field set.
type clue struct {
	word   document.Word
	parser *document.Parser
	scans  bool
	// callee is a method that may run there, and field one that is read or assigned.
	callee  lookup.Method
	field   classfile.Member
	assigns bool
	// bound is a type that the code names as a value, as it does to have JSON bound to that.
	bound javatype.Type
}

func (r *clueReader) addGrammar(s *input.Step, methods ...lookup.Method) {
	found := gathering{clueReader: r, seen: map[any]bool{}}
	found.Class, found.Method = classfile.SimpleName(s.Member.Class), s.Member.Name
	for i, p := range s.Params {
		if carriesText(p) {
			found.Parameters = append(found.Parameters, s.ParamName(i))
		}
	}
	for _, m := range methods {
		found.follow(m)
	}
	g := document.NewGrammar(&found.Clues)
	if g == nil {
		return
	}
	// What a constructor, a factory or a command has parsed, the other methods look into.
	keepsDocument := strings.HasSuffix(s.Member.Desc, ")V") || strings.HasSuffix(s.Member.Desc, s.Member.Class+";")
	if class := r.Class(s.Member.Class); class != nil && keepsDocument && g.WantsFiles() {
		known := len(found.Words)
		for _, m := range lookup.Declared(class) {
			found.follow(m)
		}
		g.AddWords(found.Words[known:]...)
	}
	for _, t := range found.bound {
		if g.ReadsJSON() {
			sample := jsonSample{catalog: r.catalog, grammar: g}
			g.AddSample(".json", sample.valueOf(t, "", 0))
		}
	}
	if g.WantsFiles() && r.options.Learned != nil {
		for _, file := range r.options.Learned.Files() {
			g.AddSample(file.Name, file.Text)
		}
	}
	s.Grammar, r.space.HasGrammars, r.space.ReadsXML = g, true, r.space.ReadsXML || g.ReadsXML()
}

// A gathering collects the clues of some methods, and of what they use, in the order in which they would run.
type gathering struct {
	*clueReader
	document.Clues
	bound []javatype.Type
	seen  map[any]bool
}

func (g *gathering) follow(m lookup.Method) {
	const mostMembers = 80
	if m.Method != nil && !g.seen[m] && len(g.seen) < mostMembers {
		g.seen[m] = true
		g.add(g.cluesOf(m))
	}
}

func (g *gathering) add(clues []clue) {
	for _, c := range clues {
		g.Scans = g.Scans || c.scans
		switch {
		case c.word.Text != "":
			g.Words = append(g.Words, c.word)
		case c.parser != nil:
			g.Parsers = append(g.Parsers, *c.parser)
		case !c.bound.IsZero():
			g.bound = append(g.bound, c.bound)
		case c.field.Name != "" && !c.assigns && !g.seen[c.field]:
			g.seen[c.field] = true
			g.add(g.initializerOf(c.field))
		}
		g.follow(c.callee)
	}
}

// initializerOf returns the clues of the expression that first gives a field its value, such as a compiled pattern.
func (r *clueReader) initializerOf(field classfile.Member) []clue {
	for _, m := range lookup.Declared(r.Class(field.Class)) {
		if !strings.HasPrefix(m.Name, "<") {
			continue
		}
		clues, start := r.cluesOf(m), 0
		for i, c := range clues {
			if c.assigns && c.field == field {
				return clues[start:i]
			} else if c.assigns {
				start = i + 1
			}
		}
	}
	return nil
}

// scanners are the methods by which code looks into a text.
var scanners = strings.Fields("charAt toCharArray codePointAt indexOf lastIndexOf substring split startsWith regionMatches readLine read nextToken")

func (r *clueReader) cluesOf(m lookup.Method) []clue {
	clues, ok := r.read[m]
	if ok {
		return clues
	}
	// last is the index of the string that the next call may take, or -1.
	class, last := m.Owner, -1
	number := func(n int64) {
		if n < -1 || n > 1 {
			clues = append(clues, clue{word: document.Word{Text: strconv.FormatInt(n, 10), Role: document.Number}})
		}
	}
	for _, in := range lookup.Instructions(m.Method) {
		switch op := in.Op; {
		case op == classfile.OpIconst:
			number(int64(in.A))
		case op == classfile.OpSwitch:
			for _, key := range in.Switch.Keys {
				if key < 1<<10 { // The others are the hashes of strings.
					number(int64(key))
				}
			}
		case op == classfile.OpLdc:
			switch c, _ := class.Pool.Constant(int(in.A)); { // The interpreter reports a malformed one.
			case c.Kind == classfile.ConstString:
				last, clues = len(clues), append(clues, clue{word: document.Word{Text: string(utf16.Decode(c.Text))}})
			case c.Kind == classfile.ConstInt || c.Kind == classfile.ConstLong:
				number(int64(c.Bits))
			case c.Kind == classfile.ConstDouble && math.Abs(math.Float64frombits(c.Bits)) < 1<<53:
				number(int64(math.Float64frombits(c.Bits)))
			case c.Kind == classfile.ConstClass:
				clues = append(clues, clue{bound: constantType(c.Name)})
			}
		case op == classfile.OpNew:
			clues = append(clues, r.callbacksOf(classOperand(class, in, op))...)
		case op == classfile.OpInvokedynamic:
			clues = append(clues, r.lambdaOf(class, int(in.A))...)
		case op >= classfile.OpGetstatic && op <= classfile.OpPutfield:
			if field, err := class.Pool.Member(int(in.A)); err == nil && r.isNear(field.Class) && !strings.HasSuffix(field.Desc, "/Logger;") {
				clues = append(clues, clue{field: field, assigns: op == classfile.OpPutstatic || op == classfile.OpPutfield})
			}
		case op.IsInvoke():
			callee, _ := class.Pool.Member(int(in.A))
			var constant *document.Word
			if last >= 0 {
				constant = &clues[last].word
			}
			clues, last = append(clues, r.callOf(callee, constant)), -1
		}
	}
	r.read[m] = clues
	return clues
}

// method returns the one that a call runs on an instance of just that class. It is zero if that is the JDK's or unknown.
func (r *clueReader) method(class, name, desc string) lookup.Method {
	if owner, m := r.Implementation(class, name, desc); m != nil && !r.InJDK(owner.Name) {
		return lookup.Method{Owner: owner, Method: m}
	}
	return lookup.Method{}
}

func (r *clueReader) isNear(class string) bool {
	return slices.ContainsFunc(r.near, func(near *classfile.Class) bool { return near.Name == class })
}

// callOf returns what a call tells. It also gives its role to the constant that comes before it, which may be nil.
func (r *clueReader) callOf(callee classfile.Member, constant *document.Word) clue {
	text := ""
	if constant != nil && strings.Contains(callee.Desc, "Ljava/lang/") {
		text = constant.Text
		switch name := callee.Name; {
		case strings.HasSuffix(callee.Class, "Exception") || strings.Contains(callee.Class, "Log") || name == "append" || name == "getBytes" || name == "setFeature":
			constant.Text = "" // It is a message or a setting.
		case strings.Contains(name, "Attribute") || name == "attr" || strings.HasSuffix(callee.Class, "/Attributes"):
			constant.Role = document.Attribute
		case strings.HasPrefix(name, "get") && name != "getProperty" || strings.HasPrefix(name, "opt") || strings.HasPrefix(name, "has") || name == "path":
			constant.Role = document.Name
		}
	}
	if parser, ok := document.ParserOf(callee.Class, callee.Name+callee.Desc, text); ok && !r.InSubject(r.Class(callee.Class)) {
		return clue{parser: &parser}
	}
	if r.isNear(callee.Class) {
		return clue{callee: r.method(callee.Class, callee.Name, callee.Desc)}
	}
	return clue{scans: slices.Contains(scanners, callee.Name) && !strings.HasPrefix(callee.Class, "java/util/") || callee.Name == "nextToken"}
}

// callbacksOf returns the clues of an object that the subject makes for a library: a handler, or a token for a generic type.
func (r *clueReader) callbacksOf(name string) (clues []clue) {
	if !r.isNear(name) {
		return nil
	}
	class := r.Class(name)
	for _, parent := range r.Signature(name).Supers {
		if len(parent.Args) == 1 && (strings.HasSuffix(parent.Name, "/TypeReference") || strings.HasSuffix(parent.Name, "/TypeToken")) {
			return []clue{{bound: parent.Args[0]}}
		}
	}
	if slices.ContainsFunc(r.Ancestry(name), func(parent string) bool { return strings.HasPrefix(parent, "org/xml/sax/") }) {
		for _, m := range lookup.Declared(class) {
			clues = append(clues, clue{callee: m})
		}
	}
	return clues
}

// lambdaOf returns the clues of the method that a call site refers to, if it is a lambda or a method reference.
func (r *clueReader) lambdaOf(class *classfile.Class, index int) (clues []clue) {
	site, err := class.Pool.Dynamic(index)
	if err != nil || site.Bootstrap >= len(class.Bootstraps) {
		return nil
	}
	for _, index := range class.Bootstraps[site.Bootstrap].Args {
		if arg, err := class.Pool.Constant(index); err == nil && arg.Kind == classfile.ConstMethodHandle {
			clues = append(clues, r.callOf(arg.Handle.Member, nil))
		}
	}
	return clues
}
