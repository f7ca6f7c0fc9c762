package jdk

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// Hash tables run as bytecode, on concrete hashes, so their layout is the JVM's.
// What the path depends on is decided just before a key is hashed: which of the table's
// keys it equals. For a string or a box that is the real comparison, and the table's own
// calls of equals then go untraced. Any other key's equals may be the user's code, which
// must run exactly when it would on a JVM, so for those it is the hashes that are compared.
//
// A hash that is symbolic, or that differs between real runs, shows only in the
// order of iteration. So only an iteration is marked as concretized, or as varying.

const (
	hashMapClass       = "java/util/HashMap"
	concurrentMapClass = "java/util/concurrent/ConcurrentHashMap"
)

func tableIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{
		hashMapClass + ".hash": func(m *vm.Machine, a []vm.Value) vm.Value {
			if m.IsNull(a[0]) {
				return vm.Value{}
			}
			hash := uint32(placeKey(m, a[:1]).Bits)
			return vm.Int(int32(hash ^ hash>>16))
		},
		"java/util/IdentityHashMap.hash": func(m *vm.Machine, a []vm.Value) vm.Value {
			hash := int32(addressHash(a[0].Bits).Bits)
			return vm.Int((hash<<1 - hash<<8) & (int32(m.Pin(a[1])) - 1))
		},
	}
	const computes = "computeIfAbsent computeIfPresent compute merge "
	for class, methods := range map[string]string{
		hashMapClass:                          computes + "getNode putVal removeNode",
		hashMapClass + "$TreeNode":            "find putTreeVal",
		concurrentMapClass:                    computes + "get putVal replaceNode",
		concurrentMapClass + "$Node":          "find",
		concurrentMapClass + "$TreeNode":      "findTreeNode",
		concurrentMapClass + "$TreeBin":       "find putTreeVal",
		"java/util/Hashtable":                 computes + "containsKey get put addEntry remove putIfAbsent replace",
		"java/util/WeakHashMap":               "hash matchesKey",
		"java/util/ImmutableCollections$SetN": "probe",
		"java/util/ImmutableCollections$MapN": "probe",
	} {
		each(table, class+".", methods, ">hashCode", placeKey)
		each(table, class+".", methods, ">equals", compareKeys("equals"))
	}
	for _, class := range []string{hashMapClass, concurrentMapClass} {
		table[class+".compareComparables>compareTo"] = compareKeys("compareTo")
	}

	// These start an iteration. A view's receiver leads to its map, and so does a constructor's first argument.
	each(table, hashMapClass, ".forEach .replaceAll .containsValue .keysToArray .valuesToArray $KeySet.forEach $Values.forEach $EntrySet.forEach", "", iterates(0))
	each(table, hashMapClass, "$HashIterator $HashMapSpliterator", ".<init>", iterates(1))
	each(table, concurrentMapClass, ".forEach .replaceAll .containsValue .toString .hashCode .equals .keys .elements .removeEntryIf .removeValueIf", "", iterates(0))
	for _, view := range []string{"$KeySetView.", "$ValuesView.", "$EntrySetView."} {
		each(table, concurrentMapClass+view, "iterator spliterator forEach", "", iterates(0))
	}
	each(table, "java/util/Hashtable", ".forEach .replaceAll .contains", "", iterates(0))
	each(table, "java/util/Hashtable$Enumerator", ".<init>", "", iterates(1))
	each(table, "java/util/WeakHashMap", ".forEach .replaceAll .containsValue", "", iterates(0))
	each(table, "java/util/WeakHashMap", "$HashIterator $WeakHashMapSpliterator", ".<init>", iterates(1))
	each(table, "java/util/IdentityHashMap", ".forEach .replaceAll .hashCode $KeySet.toArray $KeySet.hashCode $Values.toArray $EntrySet.toArray", "", iteratesByIdentity(0))
	each(table, "java/util/IdentityHashMap", "$IdentityHashMapIterator $IdentityHashMapSpliterator", ".<init>", iteratesByIdentity(1))
	return table
}

// isPlain reports whether a key is a string or an integral box, whose equals we can put as a term.
func isPlain(m *vm.Machine, key *vm.Object) bool {
	return m.IsString(key) || integralBox(key.Class) != 0
}

func integralBox(c *vm.Class) byte {
	switch c.Name {
	case "java/lang/Integer", "java/lang/Long", "java/lang/Character", "java/lang/Short", "java/lang/Byte", "java/lang/Boolean":
		return testcase.Unbox(c.Descriptor())
	}
	return 0
}

func compareKeys(method string) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) (result vm.Value) {
		key := m.Object(args[0].Bits)
		switch {
		case m.Tracing() && isPlain(m, key):
			m.Concretely(func() { result = m.Proceed(reference(args[0].Bits), reference(args[1].Bits)) })
			return result
		case method == "equals" && m.IsString(key):
			return stringEquals(m, args)
		}
		return m.Proceed(args...)
	}
}

// placeKey stands in for a table's call of hashCode. The hash that it returns has no term.
func placeKey(m *vm.Machine, args []vm.Value) (hash vm.Value) {
	key, o := args[0], m.Object(args[0].Bits)
	switch plain := isPlain(m, o); {
	case plain && m.Tracing():
		decideKey(m, isSymbolicKey(m, key), func(other entry) vm.Value { return equalKeys(m, key, other.key) })
		fallthrough
	case plain:
		m.Concretely(func() { hash = hashOf(m, reference(key.Bits)) })
		return hash
	}

	var buffer [8]uint64
	before := append(buffer[:0], o.Data...)
	if m.Confine(func() { hash = hashOf(m, key) }) {
		m.Mark(o, vm.HashVaries)
		if !slices.Equal(before, o.Data) {
			m.Vary() // The key has kept its hash, and may hand it to others.
		}
	}
	if !m.Tracing() || m.Thrown() != nil {
		return hash
	}
	notes := m.Notes()
	if hash.Term != nil {
		notes[hashNote(key)] = hash
		m.Doubt("the hash of a key") // The key may change, and its equals may do anything.
	}
	decideKey(m, hash.Term != nil, func(other entry) vm.Value {
		known, ok := notes[hashNote(other.key)].(vm.Value)
		switch {
		case ok:
		case hash.Term == nil || isPlain(m, m.Object(other.key.Bits)):
			return vm.Bool(false)
		case other.hashed:
			known = vm.Value{Bits: other.hash}
		case m.Object(other.key.Bits).Class == o.Class:
			m.Concretize("the hash of a key")
			fallthrough
		default:
			return vm.Bool(false)
		}
		return logic{m}.eq(hash, known)
	})
	return vm.Value{Bits: hash.Bits}
}

func hashNote(key vm.Value) vm.Note { return vm.Note{Ref: key.Bits, Topic: "hash"} }

func hashOf(m *vm.Machine, key vm.Value) vm.Value {
	switch o := m.Object(key.Bits); {
	case m.IsString(o):
		return stringHash(m, []vm.Value{key})
	case o.Class.Name == "java/lang/Integer":
		return vm.Value{Bits: o.Data[0]}
	}
	return m.CallNamed(vm.ObjectClass, "hashCode", "()I", key)
}

func isSymbolicKey(m *vm.Machine, key vm.Value) bool {
	switch o := m.Object(key.Bits); {
	case m.IsString(o):
		return m.Symbolic(m.Bytes(key.Bits))
	case integralBox(o.Class) != 0:
		return m.Unbox(key).Term != nil
	}
	return m.Notes()[hashNote(key)] != nil
}

// equalKeys is the condition that a plain key equals another key.
func equalKeys(m *vm.Machine, key, other vm.Value) vm.Value {
	o := m.Object(key.Bits)
	if o.Class != m.Object(other.Bits).Class {
		return vm.Bool(false)
	}
	if m.IsString(o) {
		condition, equal := m.EqualStrings(key.Bits, other.Bits)
		if condition == nil {
			return vm.Bool(equal)
		}
		return logic{m}.condition(condition, equal)
	}
	x, y, sort := m.Unbox(key), m.Unbox(other), vm.RegisterSort(integralBox(o.Class))
	return logic{m}.condition(m.Terms.Eq(m.Lift(x, sort), m.Lift(y, sort)), x.Bits == y.Bits)
}

const (
	// fewKeys is how many keys get a decision each. More are halved, so that a path stays short.
	fewKeys = 12
	// maxKeys is the most that a symbolic key is compared with.
	maxKeys = 600
)

// decideKey decides which key of the calling table matches a new one.
func decideKey(m *vm.Machine, symbolic bool, matches func(other entry) vm.Value) {
	_, receiver := m.Caller(0)
	table := enclosingTable(m, receiver)
	note := vm.Note{Ref: table, Topic: "has met a symbolic key"}
	if table == 0 && symbolic {
		m.Doubt("the hash of a key")
	}
	if table == 0 || !symbolic && m.Notes()[note] == nil {
		return
	}
	m.Notes()[note] = true
	entries := entriesOf(m, table)
	if len(entries) > maxKeys {
		m.Concretize("a key of a large hash table")
		return
	}
	var conditions []vm.Value
	for _, e := range entries {
		if c := matches(e); c.Term != nil {
			conditions = append(conditions, c)
		}
		if m.Auditing() && !isPlain(m, m.Object(e.key.Bits)) {
			m.Doubt("the hash of a key")
		}
	}
	// The order of the buckets depends on the input, and that of the decisions must not.
	slices.SortFunc(conditions, func(x, y vm.Value) int { return cmp.Compare(x.Term.ID().Hash(), y.Term.ID().Hash()) })
	decideAmong(logic{m}, conditions, 1)
}

// decideAmong reports whether any of the conditions holds, and decides which.
func decideAmong(l logic, conditions []vm.Value, site uint32) (found bool) {
	if len(conditions) <= fewKeys {
		for i, c := range conditions {
			// Hashes may collide, so one match does not settle the rest. The solver sees at once if it does.
			found = l.decide(site<<8+uint32(i)<<4, c) || found
		}
		return found
	}
	for i, half := range [][]vm.Value{conditions[:len(conditions)/2], conditions[len(conditions)/2:]} {
		var some vm.Value
		for _, c := range half {
			some = l.or(some, c)
		}
		if next := 2*site + uint32(i); l.decide(next<<8+fewKeys<<4, some) {
			found = decideAmong(l, half, next)
		}
	}
	return found
}

// enclosingTable returns the map that an object is, or is a view of, or 0.
func enclosingTable(m *vm.Machine, ref uint64) uint64 {
	for ref != 0 {
		c := m.Object(ref).Class
		if _, ok := bucketsField(c); ok {
			return ref
		}
		outer, ok := c.Field("this$0", "")
		if !ok {
			outer, ok = c.Field("map", "")
			if !ok {
				break
			}
		}
		ref = m.Object(ref).Data[outer.Slot]
	}
	return 0
}

// jdkAncestor passes over the user's subclasses, whose fields may hide the JDK's.
func jdkAncestor(c *vm.Class) *vm.Class {
	for c.Super != nil && !strings.HasPrefix(c.Name, "java/") {
		c = c.Super
	}
	return c
}

func bucketsField(c *vm.Class) (vm.Field, bool) {
	c = jdkAncestor(c)
	if c.Name == "java/util/ImmutableCollections$SetN" {
		return c.Field("elements", "")
	}
	return c.Field("table", "")
}

// An entry is a key that is not null, and its hashCode if the table keeps that.
type entry struct {
	key    vm.Value
	hash   uint64
	hashed bool
}

func entriesOf(m *vm.Machine, table uint64) (entries []entry) {
	o := m.Object(table)
	field, _ := bucketsField(o.Class)
	buckets := m.Object(o.Data[field.Slot])
	if buckets == nil {
		return nil
	}
	m.Charge(len(buckets.Data))
	open := buckets.Class.Elem.Name == vm.ObjectClass // The keys are in the array itself.
	exact := field.Owner.Name == hashMapClass || field.Owner.Name == "java/util/Hashtable"
	for i, ref := range buckets.Data {
		if open && ref != 0 && (i%2 == 0 || field.Name == "elements") {
			entries = append(entries, entry{key: m.Get(buckets, i)})
		}
		for !open && ref != 0 {
			node := m.Object(ref)
			if first, ok := node.Class.Field("first", ""); ok {
				ref = node.Data[first.Slot]
				continue
			}
			key, ok := node.Class.Field("key", "")
			if !ok {
				key = m.Field(node.Class, "referent", "")
			}
			if node.Data[key.Slot] != 0 {
				entries = append(entries, entry{m.Get(node, key.Slot), unspread(field.Owner, m.GetField(ref, "hash").Bits), exact})
			}
			ref = m.GetField(ref, "next").Bits
		}
	}
	return entries
}

// unspread undoes what HashMap does to a hashCode.
func unspread(table *vm.Class, hash uint64) uint64 {
	if table.Name != hashMapClass {
		return hash
	}
	return vm.Int(int32(uint32(hash) ^ uint32(hash)>>16)).Bits
}

// iterates is for a method that walks the buckets of the table that one of its arguments leads to.
func iterates(argument int) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if !m.Tracing() && !m.EverMarked(vm.HashVaries) {
			return m.Decline()
		}
		table := enclosingTable(m, args[argument].Bits)
		if table == 0 || m.Object(table).Class.Extends(m.Class("java/util/LinkedHashMap")) {
			return m.Decline()
		}
		entries := entriesOf(m, table)
		if len(entries) == 0 || len(entries) == 1 && sizeOfTable(m, table) == 1 {
			return m.Decline()
		}
		for _, e := range entries {
			switch {
			case m.Object(e.key.Bits).Marks&vm.HashVaries == 0:
			case isOrderedByWorld(m, table):
				m.ReadWorld(vm.Order)
			default:
				m.VaryLastingly()
			}
			if m.Tracing() && isSymbolicKey(m, e.key) {
				m.Concretize("the order of a hash table")
			}
		}
		return m.Decline()
	}
}

// sizeOfTable counts a null key too. A table with no such field admits none.
func sizeOfTable(m *vm.Machine, table uint64) uint64 {
	o := m.Object(table)
	if size, ok := jdkAncestor(o.Class).Field("size", "I"); ok {
		return o.Data[size.Slot]
	}
	return 1
}

func iteratesByIdentity(argument int) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if table := enclosingTable(m, args[argument].Bits); table == 0 || sizeOfTable(m, table) > 1 {
			m.VaryLastingly()
		}
		return m.Decline()
	}
}
