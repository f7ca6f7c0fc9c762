package vm

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// A heapView holds the cells of the permanent objects that a run has written, as they were before. The nil view shows the present.
type heapView map[*Object][]uint64

func (v heapView) of(o *Object) []uint64 {
	if cells, written := v[o]; written {
		return cells
	}
	return o.Data
}

type alterationKind uint8

const (
	// assigned is a new value in one of the user's fields.
	assigned alterationKind = iota
	// refilled is a change in an array or an object of the JDK's, and grown one that leaves a collection no smaller.
	refilled
	grown
	// localized is a value that a ThreadLocal has got for the first time.
	localized
)

// An alteration is one difference that a run has made to the state that the user's static fields lead to.
type alteration struct {
	kind alterationKind
	// at leads to the object that has changed. It is nil if a static field has.
	at *route
	// field is the one that was assigned, and wasZero says that it held 0, false or null.
	field   Field
	wasZero bool
	// digest stands for the new state, in a form that can be compared between runs.
	digest uint64
}

func (a alteration) samePlace(b alteration) bool { return a.at == b.at && a.field == b.field }

// fields lists the user's fields on the way to the change, from the static one on.
func (a alteration) fields() []Field {
	if a.kind == assigned {
		return append(a.at.fields(), a.field)
	}
	return a.at.fields()
}

// alterations lists what the run has changed so far. It leaves out what the JDK keeps for itself.
func (m *Machine) alterations() (all []alteration, shared *sharedState) {
	if !slices.ContainsFunc(m.journal, func(s saved) bool { return !isInert(s.object.Class) || s.object.Class.Name == threadClass }) {
		return nil, nil
	}
	before := make(heapView, len(m.journal))
	for _, s := range m.journal {
		before[s.object] = s.data
	}
	shared = m.shared(before)
	var wholes []*route
	for _, s := range m.journal {
		o, r := s.object, shared.routes[s.object]
		if isStatics := m.objects[o.Class.statics] == o; isStatics || r != nil {
			all = append(all, m.assignments(r, o, s.data, isStatics)...)
		}
		if r == nil {
			continue
		}
		if whole := cmp.Or(r.whole, r); !slices.Contains(wholes, whole) && m.showsChange(whole, o, s.data) {
			wholes = append(wholes, whole)
		}
	}
	for _, r := range wholes {
		a := alteration{kind: refilled, at: r, digest: m.Digest(maxCompared, Value{Bits: r.ref})}
		if isContainer(m.objects[r.ref].Class) {
			was, is := m.containerContents(r.ref, before), m.containerContents(r.ref, nil)
			if slices.Equal(was, is) {
				continue
			}
			if len(is) >= len(was) {
				a.kind = grown
			}
		}
		all = append(all, a)
	}
	return append(all, m.threadLocalAlterations(shared, before)...), shared
}

// assignments lists the user's fields that have changed in an object, or among the statics of a class.
func (m *Machine) assignments(r *route, o *Object, old []uint64, isStatics bool) (all []alteration) {
	for c := o.Class; c != nil && !c.inJDK; c = c.Super {
		for _, f := range c.fields {
			if f.Field == nil || f.Flags.Has(classfile.Static) != isStatics || f.Flags.Has(classfile.Synthetic) || old[f.Slot] == o.Data[f.Slot] {
				continue
			}
			a := alteration{kind: assigned, at: r, field: f, wasZero: old[f.Slot] == 0, digest: o.Data[f.Slot]}
			if len(f.Desc) > 1 {
				a.digest = m.digestOfFresh(o.Data[f.Slot])
			}
			all = append(all, a)
		}
		if isStatics {
			break
		}
	}
	return all
}

// showsChange reports whether a write to an array or an object of the JDK's, which is the whole or a part of it, may show to a caller.
func (m *Machine) showsChange(whole *route, o *Object, old []uint64) bool {
	class := m.objects[whole.ref].Class
	// Draws from a shared generator are already treated as varying, so no test relies on the generator's state.
	if class.Is("java/util/Random") || class.Is("java/util/SplittableRandom") {
		return false
	}
	isFormat := class.Is("java/text/Format")
	for cell, word := range o.Data {
		if word == old[cell] {
			continue
		}
		switch f := o.Class.fieldAt(cell); {
		case f.Owner != nil && (!f.Owner.inJDK || isInert(f.Owner)):
		case isContainer(class):
			return true
		case isFormat && (f.Owner == nil || !slices.Contains(formatSettings, f.Name) || o != m.objects[whole.ref] && !o.Class.Is("java/util/Calendar")):
		case f.Owner != nil && len(f.Desc) > 1 && old[cell] == 0 && f.Name != "value" && f.Name != "result":
			// The JDK fills such a field on first use.
		default:
			return true
		}
	}
	return false
}

// formatSettings are the fields that the setters of a java.text.Format change. It uses the others as scratch space.
var formatSettings = strings.Fields(`pattern zone lenient calendar numberFormat formatData symbols roundingMode multiplier groupingUsed
	groupingSize parseIntegerOnly parseBigDecimal positivePrefix positiveSuffix negativePrefix negativeSuffix decimalSeparatorAlwaysShown
	minimumIntegerDigits maximumIntegerDigits minimumFractionDigits maximumFractionDigits`)

// containerContents lists what one of the JDK's collections holds. How it is laid out, and how often it was changed, do not count.
func (m *Machine) containerContents(ref uint64, view heapView) (contents []uint64) {
	whole := m.objects[ref].Class
	seen := map[uint64]bool{ref: true}
	for pending := []uint64{ref}; len(pending) > 0; {
		o := m.objects[pending[len(pending)-1]]
		pending = pending[:len(pending)-1]
		for cell, word := range view.of(o) {
			switch f := o.Class.fieldAt(cell); {
			case word == 0 || f.Owner != nil && !f.Owner.inJDK:
			case !o.Class.pointsAt(cell):
				if f.Owner == nil || f.Name == "elements" { // These are the bits of an EnumSet.
					contents = append(contents, word)
				}
			case !isPartOf(whole, o.Class, m.objects[word].Class):
				contents = append(contents, word)
			case !seen[word]:
				seen[word], pending = true, append(pending, word)
			}
		}
	}
	return contents
}

// maxCompared bounds the objects that go into an alteration's digest.
const maxCompared = 2000

// digestOfFresh hashes the objects of this run that a reference leads to. Unlike Digest, it stops at permanent objects,
// since their changes are listed as separate alterations, and it hashes only the text of a string.
func (m *Machine) digestOfFresh(ref uint64) (hash uint64) {
	mix := func(word uint64) { hash = (hash ^ hash>>29 ^ word) * 0x9e3779b97f4a7c15 }
	pending, seen := []uint64{ref}, map[uint64]bool{}
	for i := 0; i < min(len(pending), maxCompared); i++ {
		ref := pending[i]
		o := m.objects[ref]
		if o != nil && m.IsString(o) {
			for _, word := range m.Bytes(ref).Data {
				mix(word)
			}
			continue
		}
		if ref < uint64(m.reserve) {
			mix(ref)
			continue
		}
		mix(uint64(len(o.Data))<<16 + uint64(len(o.Class.Name)))
		if seen[ref] {
			continue
		}
		seen[ref] = true
		for cell, word := range o.Data {
			if o.Class.pointsAt(cell) {
				pending = append(pending, word)
			} else {
				mix(word)
			}
		}
	}
	return hash
}

// threadLocalAlterations lists the shared ThreadLocals that have another value than before the run.
func (m *Machine) threadLocalAlterations(shared *sharedState, before heapView) (all []alteration) {
	was, is := m.threadLocals(before), m.threadLocals(nil)
	for _, entry := range is {
		r := shared.routes[m.objects[entry.key]]
		i := slices.IndexFunc(was, func(old localEntry) bool { return old.key == entry.key })
		if r == nil || i >= 0 && was[i] == entry && (entry.value == 0 || m.objects[entry.value].frozen) {
			continue
		}
		a := alteration{kind: localized, at: r, digest: m.digestOfFresh(entry.value)}
		if i >= 0 {
			a.kind = refilled
		}
		all = append(all, a)
	}
	for _, old := range was {
		r := shared.routes[m.objects[old.key]]
		if r != nil && !slices.ContainsFunc(is, func(entry localEntry) bool { return entry.key == old.key }) {
			all = append(all, alteration{kind: refilled, at: r})
		}
	}
	return all
}

type localEntry struct{ key, value uint64 }

// threadLocals lists the entries of the machine's one thread.
func (m *Machine) threadLocals(view heapView) (entries []localEntry) {
	thread := m.classes[threadClass]
	if thread == nil {
		return nil
	}
	get := func(ref uint64, name string) uint64 {
		if o := m.objects[ref]; o != nil {
			if f := o.Class.fieldNamed(name); f.Owner != nil && f.Slot < len(o.Data) {
				return view.of(o)[f.Slot]
			}
		}
		return 0
	}
	for _, name := range []string{"threadLocals", "inheritableThreadLocals"} {
		if table := get(get(thread.singleton, name), "table"); table != 0 {
			for _, entry := range view.of(m.objects[table]) {
				if key := get(entry, "referent"); key != 0 {
					entries = append(entries, localEntry{key, get(entry, "value")})
				}
			}
		}
	}
	return entries
}
