package jdk

import "clew/internal/vm"

const randomClass = "java/util/Random"

// A generator that the JVM would seed gets a fixed seed and a mark. It may outlive
// the run, or come from a static initializer, so it is each draw that varies.
// So does a draw from any generator that tests share, since it depends on how many came before.
func randomIntrinsics() vm.Intrinsics {
	const secure = "java/security/SecureRandom"
	table := vm.Intrinsics{
		randomClass + ".<init>()V":             unseeded(randomClass),
		randomClass + ".next":                  draw,
		"java/util/SplittableRandom.<init>()V": unseeded("java/util/SplittableRandom"),
		"java/util/SplittableRandom.nextSeed":  draw,
		"java/util/concurrent/ThreadLocalRandom.nextSeed": func(m *vm.Machine, _ []vm.Value) vm.Value {
			m.VaryLastingly()
			return m.Decline()
		},

		secure + ".<clinit>":  nothing,
		secure + ".<init>()V": unseeded(randomClass),
		secure + ".setSeed":   nothing,
		secure + ".nextBytes([B)V": func(m *vm.Machine, a []vm.Value) vm.Value {
			if bytes := m.Deref(a[1]); bytes != nil {
				next := m.Method(m.Class(randomClass), "next", "(I)I")
				for i := range m.Pin(m.Length(bytes)) {
					m.Set(bytes, i, m.Narrow('B', m.Call(next, a[0], vm.Int(8))))
				}
			}
			return vm.Value{}
		},
	}
	each(table, secure+".", "<init> getInstance getInstanceStrong getAlgorithm getProvider generateSeed toString", "", unsupported("a security provider"))
	return table
}

func unseeded(class string) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		m.Mark(m.Object(args[0].Bits), vm.Unseeded)
		return m.Call(m.Method(m.Class(class), "<init>", "(J)V"), args[0], addressHash(args[0].Bits))
	}
}

func draw(m *vm.Machine, args []vm.Value) vm.Value {
	if m.Object(args[0].Bits).Marks&vm.Unseeded != 0 || m.IsShared(args[0].Bits) {
		m.VaryLastingly()
		if m.World() != 0 {
			return otherDraw(m, args)
		}
	}
	return m.Decline()
}

// otherDraw makes a draw differ in each simulated environment. Changing the seed is not enough, since a static initializer
// may have seeded the generator once for all of them.
func otherDraw(m *vm.Machine, args []vm.Value) vm.Value {
	noise := (m.World() + 1) * 0x9e3779b97f4a7c15
	if len(args) == 1 {
		return vm.Value{Bits: m.CallBytecode(m.Method(m.Class("java/util/SplittableRandom"), "nextSeed", "()J"), args...).Bits ^ noise}
	}
	drawn := m.CallBytecode(m.Method(m.Class(randomClass), "next", "(I)I"), args...)
	return vm.Int(int32(drawn.Bits ^ noise>>(64-min(args[1].Bits, 32))))
}
