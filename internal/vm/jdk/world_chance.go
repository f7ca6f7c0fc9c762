package jdk

import "clew/internal/vm"

// chanceIntrinsics take random numbers, identity hashes and the order of hash tables from the world. Some wrap the plain ones.
func chanceIntrinsics(plain vm.Intrinsics) vm.Intrinsics {
	const local, immutable = "java/util/concurrent/ThreadLocalRandom", "java/util/ImmutableCollections"
	table := vm.Intrinsics{
		randomClass + ".next": func(m *vm.Machine, a []vm.Value) vm.Value {
			if m.Object(a[0].Bits).Marks&vm.Unseeded == 0 && !m.IsShared(a[0].Bits) {
				return m.Decline()
			}
			return vm.Int(int32(drawBits(m, min(a[1].Bits, 32))))
		},
		local + ".nextInt()I":  func(m *vm.Machine, _ []vm.Value) vm.Value { return vm.Int(int32(drawBits(m, 32))) },
		local + ".nextLong()J": func(m *vm.Machine, _ []vm.Value) vm.Value { return vm.Value{Bits: drawBits(m, 64)} },
		hashMapClass + ".hash": placeByWorld(plain[hashMapClass+".hash"]),
	}
	table["java/security/SecureRandom.next"] = table[randomClass+".next"] // Its own puts bytes together, which never makes a rare number.
	each(table, "", systemClass+".identityHashCode "+vm.ObjectClass+".hashCode java/lang/Enum.hashCode", "", identityHashByWorld)
	each(table, "java/lang/Thread.", "getId threadId", "", func(m *vm.Machine, _ []vm.Value) vm.Value {
		if !m.ServesLibrary() {
			m.ReadWorld(vm.Order)
		}
		return vm.Int(int64(1 + m.World()))
	})
	each(table, immutable, "$Set12.iterator $Set12.toArray $SetN.iterator $MapN$MapNIterator.<init>", "", func(m *vm.Machine, _ []vm.Value) vm.Value {
		if world, _ := m.ReadWorld(vm.Surroundings); world != 0 {
			setStatic(m, m.Class(immutable), "SALT32L", vm.Value{Bits: scramble(world) >> 32})
			setStatic(m, m.Class(immutable), "REVERSE", vm.Bool(world%2 == 0))
		}
		return m.Decline()
	})
	return table
}

// drawBits returns a random number of so many bits. To bring out a rare case, such as nextInt(1000) == 0, the first draws of
// every other world are the greatest number, or else a small one. Bytes stay random, since they make IDs that must differ.
func drawBits(m *vm.Machine, bits uint64) uint64 {
	const chosenDraws = 6
	world, earlier := m.ReadWorld(vm.Random)
	switch {
	case world%2 == 0 || earlier >= chosenDraws || bits == 8:
		return scramble(world<<32+earlier) >> (64 - bits)
	case world == 1:
		return ^uint64(0) >> (64 - bits)
	}
	return (world - 3) / 2 << (64 - bits) >> (64 - bits)
}

func scramble(n uint64) uint64 {
	for range 3 {
		n = (n + 1) * 0x9e3779b97f4a7c15
		n ^= n >> 32
	}
	return n
}

// identityHashByWorld leaves a shared object its hash in all worlds, since a static initializer may have put it in a table.
func identityHashByWorld(m *vm.Machine, args []vm.Value) vm.Value {
	if m.IsNull(args[0]) {
		return vm.Value{}
	}
	ref, isUsed := args[0].Bits, !m.ServesLibrary()
	if m.OutlastsRun(ref) {
		if isUsed {
			m.Vary()
		}
		return addressHash(ref)
	}
	if isUsed {
		m.ReadWorld(vm.Order)
	}
	return vm.Int(int32(scramble(m.World()<<32+ref) >> 33))
}

// placeByWorld wraps HashMap.hash. In a map of the run's own, each world has another place for a key whose hash varies.
func placeByWorld(hash vm.Intrinsic) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		key, place := m.Object(args[0].Bits), hash(m, args)
		if m.World() == 0 || key == nil || key.Marks&vm.HashVaries == 0 {
			return place
		}
		if _, receiver := m.Caller(0); receiver != 0 && isOrderedByWorld(m, enclosingTable(m, receiver)) {
			return vm.Int(int32(scramble(m.World()<<32 + place.Bits)))
		}
		return place
	}
}

// isOrderedByWorld reports whether placeByWorld shuffles a table.
func isOrderedByWorld(m *vm.Machine, table uint64) bool {
	return m.IsRealistic() && table != 0 && !m.OutlastsRun(table) && m.Object(table).Class.Is(hashMapClass)
}
