package observe

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"clew/internal/input/lookup"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// An observer is a method or field that shows part of an object's state.
type observer struct {
	testcase.Access
	// params has the descriptors of a method's parameters.
	params []string
	// rank is low for what a person would assert first.
	rank int
	// deep says that what it returns is part of the object, and so worth a closer look.
	deep bool
	// trusted says that it need not be checked for side effects, and checked counts the times that it was.
	trusted bool
	checked int
	// hidden marks one that is not public.
	hidden bool
	// returnsField marks a method that does nothing else, whatever its name.
	returnsField bool
	// finds marks a method that only its name, such as findById, shows to be one. Only a realistic test relies on that.
	finds bool
	// banned marks one that changes its object, or that the interpreter could not finish.
	banned bool
}

// The ranks of observers. Those of a chain add up.
const (
	rankField   = 1 + iota // a field, or its getter
	rankQuery              // a getter with parameters
	rankText               // toString, or an exception's message
	rankDerived            // a getter of something that is no field
	rankOther
	// rankLastResort is that of the user's toString in a realistic Space: its wording changes more often than any rule.
	rankLastResort = 12
)

// jdkObservers lists, for a type of the JDK, its observers as name(parameters)result. The first row that fits applies.
// A ! marks one that uses its object up. Lists, sets and maps have code of their own.
var jdkObservers = [][]string{
	{"java/util/Collection", "toArray()[Ljava/lang/Object;"},
	{"java/util/Optional", "isPresent()Z", "get()Ljava/lang/Object;"},
	{"java/util/Map$Entry", "getKey()Ljava/lang/Object;", "getValue()Ljava/lang/Object;"},
	{"java/lang/Iterable", "iterator()Ljava/util/Iterator;"},
	{"java/util/Iterator", "hasNext()Z", "!next()Ljava/lang/Object;"},
	{"java/util/Enumeration", "hasMoreElements()Z", "!nextElement()Ljava/lang/Object;"},
	{"java/util/stream/Stream", "!toArray()[Ljava/lang/Object;"},
	{"java/util/stream/IntStream", "!toArray()[I"},
	{"java/util/stream/LongStream", "!toArray()[J"},
	{"java/util/stream/DoubleStream", "!toArray()[D"},
	{"java/lang/String", "length()I"},
	{"java/lang/CharSequence", "toString()Ljava/lang/String;"},
	{"java/lang/Class", "getName()Ljava/lang/String;"},
	{"java/io/ByteArrayOutputStream", "toByteArray()[B"},
	{"java/io/ByteArrayInputStream", "available()I"},
	{"java/nio/Buffer", "position()I", "limit()I"},
	{"java/text/ParsePosition", "getIndex()I", "getErrorIndex()I"},
	{"java/util/Date", "getTime()J"},
	{"java/util/Calendar", "getTimeInMillis()J"},
	{"java/util/TimeZone", "getID()Ljava/lang/String;"},
}

// printsItsValue reports whether a JDK class's toString gives its whole value, in a specified form.
func printsItsValue(class string) bool {
	return slices.Contains([]string{"java/math", "java/time", "java/util/concurrent/atomic"}, path.Dir(class)) && class != "java/time/Clock" ||
		slices.Contains(strings.Fields("java/io/StringWriter java/io/CharArrayWriter java/net/URI java/nio/charset/Charset "+
			"java/util/BitSet java/util/Currency java/util/Locale java/util/OptionalInt java/util/OptionalLong java/util/OptionalDouble "+
			"java/util/StringJoiner java/util/UUID java/util/regex/Pattern"), class)
}

// jdkObserver returns the observer for a method, which is written as in jdkObservers.
func jdkObserver(class, method string, rank int) *observer {
	name, desc, _ := strings.Cut(method, "(")
	name, consumes := strings.CutPrefix(name, "!")
	member := testcase.Member{Class: class, Name: name, Desc: "(" + desc}
	return &observer{Access: testcase.Access{Member: member}, rank: rank, deep: !consumes, trusted: true}
}

// observersOf lists the observers of an object of a class that the test knows by a declared type.
// With no class, it lists the static observers of the declared one.
func (sv *Surveyor) observersOf(declared, class string) []*observer {
	key := [2]string{declared, class}
	list, known := sv.observers[key]
	if !known {
		sv.Space.Scope.Lock()
		defer sv.Space.Scope.Unlock()
		list = findObservers(sv.Space.Scope, declared, class)
		if sv.Space.Realistic {
			list = publicFace(sv.Space.Scope, list)
		} else {
			list = slices.DeleteFunc(list, func(o *observer) bool { return o.finds })
		}
		slices.SortStableFunc(list, func(a, b *observer) int { return a.rank - b.rank })
		sv.observers[key] = list
	}
	return list
}

// publicFace keeps the observers that users of a class have, and a getter in place of its field. It looks into the user's objects
// that any of them returns, whatever their names, and puts toString last.
func publicFace(sc *lookup.Scope, list []*observer) []*observer {
	hasGetter := map[string]bool{}
	for _, o := range list {
		if verb, property := splitVerb(o.Member.Name); o.Kind == testcase.ByCall && o.rank == rankField && (verb == "get" || verb == "is") {
			hasGetter[fieldKey(property)] = true
		} else if o.returnsField && !o.hidden {
			hasGetter[fieldKey(o.Member.Name)] = true
			if o.rank <= rankOther {
				o.rank = rankField
			}
		}
	}
	return slices.DeleteFunc(list, func(o *observer) bool {
		owner := sc.Class(o.Member.Class)
		if owner == nil || sc.InJDK(owner.Name) {
			return false
		}
		o.deep = true
		if o.Member.Name == "toString" {
			o.rank = rankLastResort
		} else if isFinder(o.Member.Name) && len(o.params) == 1 && o.rank == rankOther {
			o.rank = rankQuery
		}
		return o.hidden && owner.Flags.Has(classfile.Public) || o.Kind == testcase.ByField && hasGetter[fieldKey(o.Member.Name)]
	})
}

func findObservers(sc *lookup.Scope, declared, class string) []*observer {
	if class == "" {
		return userObservers(sc, declared, true)
	}
	var list []*observer
	add := func(more []*observer, penalty int) {
		for _, o := range more {
			if !slices.ContainsFunc(list, func(known *observer) bool {
				return known.Member.Name == o.Member.Name && known.Kind == o.Kind && slices.Equal(known.params, o.params)
			}) {
				o.rank += penalty
				list = append(list, o)
			}
		}
	}
	// An observer that needs a cast ranks low: it shows more of the implementation than callers are meant to know.
	castPenalty := 0
	if sc.CanName(declared) && !sc.InJDK(declared) {
		add(userObservers(sc, declared, false), 0)
		castPenalty = rankOther
	}
	ancestry := sc.Ancestry(class)
	if i := slices.IndexFunc(jdkObservers, func(row []string) bool { return slices.Contains(ancestry, row[0]) }); i >= 0 {
		for _, method := range jdkObservers[i][1:] {
			add([]*observer{jdkObserver(jdkObservers[i][0], method, rankField)}, 0)
		}
		castPenalty = rankOther
	}
	// The rest come from the nearest ancestor that a test can name.
	for _, name := range ancestry {
		switch {
		case !sc.CanName(name):
			continue
		case !sc.InJDK(name):
			add(userObservers(sc, name, false), castPenalty)
		case printsItsValue(name):
			add([]*observer{jdkObserver(name, "toString()Ljava/lang/String;", rankField)}, 0)
		case sc.InJDK(class):
		default:
			continue // A class of the user's that has no name here may still have an interface of the user's.
		}
		break
	}
	return list
}

// userObservers lists the observers that a class of the user's declares, or inherits from another of the user's.
func userObservers(sc *lookup.Scope, class string, static bool) []*observer {
	var list []*observer
	fields := map[string]bool{}
	for _, name := range sc.Ancestry(class) {
		owner := sc.Class(name)
		if owner == nil || sc.InJDK(name) {
			continue
		}
		for _, f := range owner.Fields {
			isNew := !fields[fieldKey(f.Name)]
			fields[fieldKey(f.Name)] = true
			if isNew && sc.CanAccess(name, f.Flags) && f.Flags.Has(classfile.Static) == static && f.Constant == 0 &&
				!(static && f.Flags.Has(classfile.Final)) {
				access := testcase.Access{Kind: testcase.ByField, Member: testcase.Member{Class: class, Name: f.Name, Desc: f.Desc, Static: static}}
				o := &observer{Access: access, rank: rankField, deep: true, trusted: true}
				list = append(list, o)
				if !f.Flags.Has(classfile.Public) {
					o.rank, o.hidden = rankOther, true
				}
			}
		}
	}
	methods := sc.InstanceMethods(class)
	if owner := sc.Class(class); static && owner != nil {
		methods = slices.DeleteFunc(lookup.Declared(owner), func(m lookup.Method) bool {
			return !m.Flags.Has(classfile.Static) || lookup.IsGenerated(m.Method) || !strings.HasPrefix(m.Desc, "()")
		})
	}
	for _, m := range methods {
		if o := methodObserver(sc, class, m, fields); o != nil {
			list = append(list, o)
		}
	}
	return list
}

// methodObserver returns nil if a method is no observer. The class has the given fields, by [fieldKey].
func methodObserver(sc *lookup.Scope, class string, m lookup.Method, fields map[string]bool) *observer {
	params, result, err := classfile.ParseDescriptor(m.Desc)
	if err != nil || result == "V" || sc.InJDK(m.Owner.Name) || !sc.CanAccess(m.Owner.Name, m.Flags) ||
		sc.IsOffLimits(m) ||
		slices.Contains([]string{"hashCode", "clone", "equals", "compareTo", "iterator", "spliterator", "stream"}, m.Name) {
		return nil
	}
	verb, property := splitVerb(m.Name)
	named := slices.Contains(strings.Fields("get is has contains size length count peek"), verb) && !strings.HasPrefix(property, "And")
	o := &observer{params: params, rank: rankDerived}
	o.Member, o.returnsField = m.MemberOf(class), boilerplate.Of(m.Owner, m.Method) == boilerplate.Getter
	switch {
	case len(params) == 0 && (named && (fields[fieldKey(property)] || property == "") || fields[fieldKey(m.Name)]):
		o.rank, o.deep = rankField, true
	case m.Name == "toString" && len(params) == 0:
		o.rank = rankText
	case named && len(params) > 0:
		o.rank, o.deep = rankQuery, true
	case named:
		o.deep = verb == "get"
	case isFinder(m.Name) && len(params) == 1 && (m.Code == nil || !sc.IsPure(m)):
		o.rank, o.finds = rankOther, true
	case verb != "to" && (m.Code == nil || !sc.IsPure(m)):
		return nil
	default:
		o.rank, o.deep = rankOther, verb == "to"
	}
	o.hidden = !m.Flags.Has(classfile.Public)
	if o.hidden || slices.Contains(m.Annotations, "java/lang/Deprecated") {
		o.rank += rankDerived
	}
	return o
}

// isFinder reports whether a name is like findById, and not like findOrCreate.
func isFinder(name string) bool {
	verb, rest := splitVerb(name)
	return (verb == "find" || verb == "exists") && !strings.HasPrefix(rest, "And") && !strings.Contains(rest, "OrCreate")
}

// splitVerb splits getFirstName into get and FirstName.
func splitVerb(name string) (verb, rest string) {
	if i := strings.IndexFunc(name, unicode.IsUpper); i >= 0 {
		return name[:i], name[i:]
	}
	return name, ""
}

// fieldKey is the same for a property and for its field, under the usual conventions: name, _name, mName, iName.
func fieldKey(name string) string {
	if prefix, rest := splitVerb(name); len(prefix) == 1 && rest != "" {
		name = rest
	}
	return strings.ToLower(strings.Trim(name, "_"))
}
