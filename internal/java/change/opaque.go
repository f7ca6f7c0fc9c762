package change

import (
	"regexp"
	"strings"
)

// What code that is not read may do is judged by its names.

const object = "java/lang/Object"

var (
	// printing matches the methods of the JDK that may call toString on the objects that they are given or hold.
	printing = regexp.MustCompile(`^(toString|deepToString|valueOf|append|insert|format|print|log|makeConcat)`)
	// passive matches the methods of java.util that never compare what they are given or hold.
	passive = regexp.MustCompile(`^(requireNonNull|isNull|nonNull|size|isEmpty|isPresent|iterator|hasNext|next|stream|toArray|asList|copyOf|fill|empty|unmodifiable|orElse|getKey|getValue)`)
	// immutable matches the JDK's values, whose add or replace makes a new one.
	immutable = regexp.MustCompile(`^java/(math/|time/|lang/String$|util/(Optional|Currency|Locale|UUID|Objects|function/|stream/|regex/Pattern))`)
	// mutating matches the methods with a result that may change their receiver. So may every void one.
	mutating = regexp.MustCompile(`^(add|put|set|re(move|place|tain|verse|ad)|append|insert|delete|push|pop|poll|offer|take|drain|compute|merge|(in|de)crement|getAnd|compareAnd|update|accumulate|next[A-Z]|skip|save|write)`)
)

// callBack adds the calls that a method which is not read may make on the user's objects.
func (g *graph) callBack(b *body, owner string, k key) {
	params, _, _ := strings.Cut(k.desc, ")")
	for _, t := range g.typesIn(params) {
		if t.name != object {
			add(&b.sites, t.site(key{}))
		}
	}
	takesObjects := strings.Contains(strings.ReplaceAll(params, "Ljava/lang/String;", ""), "L")
	isLibrary := !g.versions[after].path.InJDK(owner) && takesObjects
	isText := strings.HasPrefix(owner, "java/lang/String")
	if isLibrary || printing.MatchString(k.name) && (takesObjects || k.name == "toString" && !isText) {
		add(&b.sites, g.class(object).site(key{"toString", "()Ljava/lang/String;"}))
	}
	isCollection := strings.HasPrefix(owner, collections) && !strings.HasPrefix(owner, "java/util/function/") && !passive.MatchString(k.name) && !printing.MatchString(k.name) &&
		!(strings.HasSuffix(owner, "List") && (k.name == "add" || k.name == "get" || k.name == "<init>"))
	if isLibrary || isCollection || !isText && (k.name == "equals" || k.name == "hashCode") {
		add(&b.sites, g.class(object).site(key{"equals", "(Ljava/lang/Object;)Z"}), g.class(object).site(key{"hashCode", "()I"}),
			g.class("java/lang/Comparable").site(key{"compareTo", "(Ljava/lang/Object;)I"}))
	}
}

// callbacks returns the methods of a class that code which is not read can know.
func (g *graph) callbacks(c *class) []*method {
	if c.callbacks != nil {
		return c.callbacks
	}
	c.callbacks = []*method{}
	for _, super := range c.supers {
		if !super.opaque || super.name == object {
			continue
		}
		for _, known := range g.methodsOf(super) {
			for _, m := range g.resolve(c, known.key) {
				if !m.class.opaque && !strings.HasPrefix(m.name, "<") {
					add(&c.callbacks, m)
				}
			}
		}
	}
	return c.callbacks
}

// The kinds of mutable objects. Any other class is a kind of its own.
const (
	arrays      = "["
	collections = "java/util/"
)

// kindOf puts the collections together, since one can be changed through its views and its iterators.
func kindOf(class string) string {
	if strings.HasPrefix(class, collections) && !immutable.MatchString(class) {
		return collections
	}
	return class
}

// mutatedBy returns the kind of object that a call may change, or "".
func mutatedBy(owner string, k key) string {
	switch {
	case k.name == "<init>", immutable.MatchString(owner), !strings.HasSuffix(k.desc, ")V") && !mutating.MatchString(k.name):
		return ""
	case owner == "java/lang/System", owner == "java/util/Arrays", k.name == "getChars":
		return arrays
	}
	return kindOf(owner)
}
