package change

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// The two sides of a change, as indexes.
const (
	before = iota
	after
)

// A version is one side of a change. It gives classes and members the names that they share with the other side.
// Any one-to-one naming is sound: a poor match only makes an edit of code that means the same.
type version struct {
	path  *classpath.Path
	other *version
	// nests has the top-level classes in which a class file differs, and says whether their names are known yet.
	nests   map[string]bool
	classes map[string]string // the shared name of a local or anonymous class
	actual  map[string]string // the reverse
	members map[Member]string
}

func newVersions(a, b *classpath.Path, differing []string) (both [2]*version) {
	nests := map[string]bool{}
	for _, name := range differing {
		nests[topLevel(name)] = false
	}
	for side, path := range []*classpath.Path{a, b} {
		both[side] = &version{path: path, nests: nests, classes: map[string]string{}, actual: map[string]string{}, members: map[Member]string{}}
	}
	both[before].other, both[after].other = both[after], both[before]
	return both
}

func topLevel(class string) string {
	top, _, _ := strings.Cut(class, "$")
	return top
}

// load returns nil for a class that is missing or damaged.
func (v *version) load(name string) *classfile.Class {
	c, _ := v.path.Load(name)
	return c
}

// differs reports whether a class file of the class's nest differs. If so, it sees to the nest's names.
func (v *version) differs(class string) bool {
	top := topLevel(class)
	named, differs := v.nests[top]
	if differs && !named {
		v.nests[top] = true
		v.nameNest(top)
		v.other.nameNest(top)
	}
	return differs
}

func (v *version) className(name string) string {
	if strings.Contains(name, "$") && v.differs(name) {
		return cmp.Or(v.classes[name], name)
	}
	return name
}

// find loads a class by its shared name.
func (v *version) find(shared string) *classfile.Class {
	if v.className(shared) != shared {
		return nil
	}
	return v.load(cmp.Or(v.actual[shared], shared))
}

var numberedClass = regexp.MustCompile(`L[^;]*\$\d[^;]*;`)

func (v *version) descriptor(desc string) string {
	if !strings.Contains(desc, "$") {
		return desc
	}
	return numberedClass.ReplaceAllStringFunc(desc, func(t string) string { return "L" + v.className(t[1:len(t)-1]) + ";" })
}

// A key is the shared name and descriptor of a member.
type key struct{ name, desc string }

func (v *version) memberKey(class, name, desc string) key {
	if v.differs(class) {
		name = cmp.Or(v.members[Member{class, name, desc}], name)
	}
	return key{name, v.descriptor(desc)}
}

func (v *version) nameNest(top string) {
	outermost := v.load(top)
	if outermost == nil {
		return
	}
	nest := append([]*classfile.Class{outermost}, v.path.Nested(outermost)...)
	for _, c := range nest {
		if c.Flags.Has(classfile.Synthetic) && c.EnclosingClass != "" {
			v.nameClass(c.Name, top+"$synthetic")
		}
		v.nameRenamed(c, v.other.load(c.Name))
		for _, m := range c.Methods {
			if !m.Flags.Has(classfile.Synthetic) {
				v.nameParts(c, m)
			}
		}
	}
	// An accessor is known by what it does.
	for _, c := range nest {
		for _, m := range c.Methods {
			if m.Flags.Has(classfile.Synthetic) && strings.HasPrefix(m.Name, "access$") {
				v.members[Member{c.Name, m.Name, m.Desc}] = "access$" + strings.Join(v.list(c, m).words, " ")
			}
		}
	}
}

func (v *version) nameClass(name, shared string) {
	if v.actual[shared] == "" {
		v.classes[name], v.actual[shared] = shared, name
	}
}

// nameRenamed numbers the private members that the other version lacks, so that those of one type pair off in order.
func (v *version) nameRenamed(c, other *classfile.Class) {
	if other == nil || c.EnclosingClass != "" {
		return
	}
	count := map[string]int{}
	number := func(flags classfile.Flags, name, desc string) {
		if flags&(classfile.Private|classfile.Synthetic) == classfile.Private && name != "<init>" {
			kind := fmt.Sprint(flags&classfile.Static, desc)
			count[kind]++
			v.members[Member{c.Name, name, desc}] = fmt.Sprint(flags&classfile.Static, "#", count[kind])
		}
	}
	for _, f := range c.Fields {
		if other.Field(f.Name) == nil && f.Constant == 0 {
			number(f.Flags, f.Name, f.Desc)
		}
	}
	for _, m := range c.Methods {
		if other.Method(m.Name, m.Desc) == nil {
			number(m.Flags, m.Name, m.Desc)
		}
	}
}

// nameParts names the lambdas and the local classes of a method after their places in it.
func (v *version) nameParts(c *classfile.Class, m *classfile.Method) {
	own, lambdas, classes := v.memberKey(c.Name, m.Name, m.Desc), 0, 0
	place := strings.NewReplacer(";", ",", "/", ".").Replace(own.name + own.desc)
	for _, in := range decode(m) {
		if in.Op == classfile.OpNew {
			name, _ := c.Pool.ClassName(int(in.A))
			if strings.HasPrefix(name, c.Name+"$") && v.classes[name] == "" {
				if local := v.load(name); local != nil && local.EnclosingClass == c.Name {
					classes++
					v.nameClass(name, fmt.Sprint(v.className(c.Name), "$", place, classes))
				}
			}
		}
		for _, h := range handles(c, in) {
			body, member := c.Method(h.Member.Name, h.Member.Desc), Member{h.Member.Class, h.Member.Name, h.Member.Desc}
			if member.Class == c.Name && body != nil && body.Flags.Has(classfile.Synthetic|classfile.Private) && v.members[member] == "" {
				lambdas++
				v.members[member] = fmt.Sprint(place, lambdas)
				v.nameParts(c, body)
			}
		}
	}
}
