// Package ir lowers JVM bytecode to three-address code over registers.
//
// A frame is a row of 64-bit registers: the method's locals, then its operand
// stack, then its constants. Loads of locals and constants cost no instruction,
// because operands name those registers directly, and a result that is stored
// at once is computed into its local. A long or double lives in the first of
// its two JVM slots, so lowering needs stack depths but no types.
//
// Every value is held in one canonical form: integers sign-extended to 64 bits
// (char zero-extended), floating point as IEEE bits, references as heap ids
// with 0 for null. So one instruction often serves several JVM types, and
// [Instr.Type] keeps the difference for those who need it.
//
// Lowering does not verify types. It does check stack depths and register
// bounds, so that a malformed method is an error and not a crash.
//
// A JVM narrows an int that is returned as, or stored in a field of, a boolean,
// byte, char or short. Lowering does not: compilers narrow first, and with no
// types at hand it would have to do so again on every such store and return.
// Stores to arrays are narrowed, because compilers rely on that.
package ir

// An Op is an operation. The comments give each one's use of A, B and C, which
// are registers unless they say otherwise.
type Op uint8

// The operations.
const (
	Move Op = iota // A = B

	// A = B op C. The first letter is the operands' type.
	IAdd
	ISub
	IMul
	IDiv
	IRem
	IShl
	IShr
	IUShr
	LAdd
	LSub
	LMul
	LDiv
	LRem
	LShl
	LShr
	LUShr
	And // int or long
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem
	DAdd
	DSub
	DMul
	DDiv
	DRem

	Neg     // A = -B
	Convert // A = B cast from Type to the type Arg
	Compare // A = -1, 0 or 1 as B is below, at or above C; Arg (an int8) if they are unordered

	// Jump to instruction C if the relation of A to B is in the set Arg.
	IfEq // int or long, or a reference against null
	IfNe
	IfLt
	IfGe
	IfGt
	IfLe
	IfFloat // float or double
	IfSame  // two references

	Goto   // jump to instruction C
	Switch // jump by A through Tables[B]
	Return // return A; Type is 'V' for none
	Throw  // throw A

	NewArray   // A = an array of length B whose class is Refs[C]
	NewArrays  // A = nested arrays of class Refs[B], with the Arg lengths at Args[C:]
	Length     // A = B.length
	Load       // A = B[C]
	Store      // B[C] = A
	StoreSmall // B[C] = A, narrowed to the element type
	StoreRef   // B[C] = A, with a check of A's class

	Constant   // A = the string, class or dynamic constant Refs[C]
	New        // A = a blank instance of Refs[C]
	CheckCast  // throw unless B is null or an instance of Refs[C]
	InstanceOf // A = B is an instance of Refs[C]
	CheckNull  // throw if B is null; all that is left of a monitor on one thread
	GetField   // A = B.Refs[C]
	PutField   // B.Refs[C] = A
	GetStatic  // A = Refs[C]
	PutStatic  // Refs[C] = A

	// A = Refs[B] called with the registers at Args[C:], one for each JVM slot.
	CallStatic
	CallSpecial
	CallVirtual
	CallDynamic

	// Lowering never emits these: the interpreter rewrites field accesses to
	// them once it knows the layout.
	GetSlot   // A = slot C of B
	PutSlot   // slot C of B = A
	GetGlobal // A = slot C of the object whose id is B
	PutGlobal // slot C of the object whose id is B = A

	// Emitted only on request; see [Hooks].
	Probe // fire coverage probe C
	Watch // the next instruction branches on A and B, and its first edge is C
	Visit // block C of the high-level graph starts here
	Spy   // the next instruction is the site of the mutants from C up to, but not including, B
)

// A Relation is a set of the ways in which two values can compare.
type Relation = uint8

// The relations.
const (
	Less Relation = 1 << iota
	Equal
	Greater
	Unordered
)

// An Instr is one instruction.
type Instr struct {
	Op Op
	// Type is the descriptor letter of the operands: I, J, F, D or L.
	Type    byte
	Arg     uint8
	A, B, C int32
}

// A Func is a lowered method.
type Func struct {
	Code []Instr
	// PCs gives the bytecode offset that each instruction came from.
	PCs []int32
	// Locals is also the register in which a handler finds its exception.
	Locals int
	// Constants are copied to the frame's last registers on entry.
	Constants []uint64
	Registers int
	Args      []int32
	Refs      []Ref
	Tables    []Table
	Handlers  []Handler
}

// A Ref is a symbolic reference, left for the interpreter to link. Each
// instruction has its own, so that a call site can cache its receiver's class.
type Ref struct {
	// Class is an internal name, or a descriptor for an array class.
	Class, Name, Desc string
	// Pool is the constant-pool index, for constants and dynamic calls.
	Pool int
}

// A Table is a switch's jump table. The last of Targets and Ways is the default.
type Table struct {
	Keys    []int32 // sorted
	Targets []int32
	// Ways numbers each entry's target among the distinct ones, the default being 0.
	Ways []int32
}

// Find returns the entry for a key.
func (t *Table) Find(key int32) int {
	low, high := 0, len(t.Keys)
	for low < high {
		mid := (low + high) / 2
		switch {
		case t.Keys[mid] == key:
			return mid
		case t.Keys[mid] < key:
			low = mid + 1
		default:
			high = mid
		}
	}
	return len(t.Keys)
}

// A Handler catches exceptions from the bytecode offsets in [Start, End).
type Handler struct {
	Start, End int32
	Target     int32
	Class      string // "" catches everything
}

// Hooks asks for coverage instrumentation. Keys are indexes of bytecode instructions.
type Hooks struct {
	// Start holds the probes to fire before an instruction.
	Start map[int]int
	// Exit holds the probes to fire before a return or throw.
	Exit map[int]int
	// Fall holds the probes to fire on the way to the next instruction.
	Fall map[int]int
	// Jump holds the probes to fire on the jump from one instruction to another.
	Jump map[[2]int]int
	// Site holds the first edge of each branch to watch.
	Site map[int]int
	// Visit holds the block that starts at an instruction, and under -1 the entry. Its branches must be in Site.
	Visit map[int]int
	// Mutants holds the first and the end of the mutants of each instruction that has any.
	Mutants map[int][2]int32
}
