package jdk

import (
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"clew/internal/vm"
)

// AddSurroundings adds to a table what a test can set up around a call and look at afterwards: the standard streams,
// a temporary directory, and the pool that runs a CompletableFuture's tasks.
func AddSurroundings(table vm.Intrinsics) {
	for _, more := range []vm.Intrinsics{outputIntrinsics(), futureIntrinsics(), pathIntrinsics(), filesIntrinsics(), fileIntrinsics()} {
		maps.Copy(table, more)
	}
}

// Surroundings is what one run has done outside the heap.
type Surroundings struct {
	// Out and Err are what the call under test has printed.
	Out, Err Printed
	// Background says that a task has run in line which a JVM runs in another thread.
	Background bool

	// files has the temporary directory's contents by their absolute paths, and given what it had before the call under test.
	files map[string]*file
	given map[string]string
}

var surroundingsNote = vm.Note{Topic: "surroundings"}

// SurroundingsOf returns those of the run under way, or else of the last one. It returns nil if the run has not touched them.
func SurroundingsOf(m *vm.Machine) *Surroundings {
	s, _ := m.Notes()[surroundingsNote].(*Surroundings)
	return s
}

func surroundings(m *vm.Machine) *Surroundings {
	s := SurroundingsOf(m)
	if s == nil {
		s = &Surroundings{}
		m.Notes()[surroundingsNote] = s
	}
	return s
}

// BeginCall marks the end of a test's set-up.
func BeginCall(m *vm.Machine) {
	s := SurroundingsOf(m)
	if s == nil {
		return
	}
	if s.Background {
		m.Cut("a set-up that leaves a task in another thread")
	}
	s.Out, s.Err, s.given = Printed{}, Printed{}, s.snapshot(m)
}

// Digest hashes the output and the files. The Surroundings may be nil.
func (s *Surroundings) Digest(m *vm.Machine) uint64 {
	if s == nil {
		return 0
	}
	files, hash := s.snapshot(m), fnv.New64a()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_, _ = hash.Write([]byte(name + "\x00" + files[name] + "\x00")) // A hash never fails.
	}
	_, _ = hash.Write(slices.Concat(s.Out.bytes, []byte{0}, s.Err.bytes))
	return hash.Sum64()
}

// stub returns a blank instance of a class that implements an interface with the given methods, keyed as name(parameters)result.
// It has one cell of its own. The machine keeps the class under a topic.
func stub(m *vm.Machine, topic, parent string, methods func() vm.Intrinsics) vm.Value {
	class, _ := m.Facts(0)[vm.Note{Topic: topic}].(*vm.Class)
	if class == nil {
		class = m.Subclass(m.Class(parent), 1)
		table := methods()
		for _, key := range slices.Sorted(maps.Keys(table)) {
			name, desc, _ := strings.Cut(key, "(")
			m.Override(class, name, "("+desc, table[key])
		}
		m.Facts(0)[vm.Note{Topic: topic}] = class
	}
	return reference(m.Blank(class))
}

func construct(m *vm.Machine, class, desc string, args ...vm.Value) vm.Value {
	return m.Construct(m.Method(m.Class(class), "<init>", desc), args...)
}
