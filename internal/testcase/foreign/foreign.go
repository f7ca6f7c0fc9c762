// Package foreign describes, as plain data, a call that the interpreter leaves to a real JVM.
//
// Both sides run the same classes, so a call carries a graph of objects, copied
// field by field, and its reply carries the new objects and the changed ones.
//
// What cannot be copied, such as an open file, stays on the JVM, and the interpreter
// gets a handle to it. The interpreter repeats runs and takes known replies from a
// cache, so the JVM's object may not be in the state that the present run expects.
// A handle therefore names the last call that changed the object, and the JVM repeats
// that call, and those before it, to build the object again. As a result a reply
// depends on nothing but the bytes of its request, and can be cached by them.
package foreign

// An Action is what a request asks for.
type Action uint8

// The actions.
const (
	// Invoke calls a static method or a constructor, or dispatches on the first argument.
	Invoke Action = iota
	// InvokeExactly calls an instance method that the receiver's class overrides.
	InvokeExactly
	// ReadStatic reads a static field.
	ReadStatic
	// Initialize runs a class's static initializer.
	Initialize
)

// A Request is one call with its arguments.
//
// A cell is a primitive's bits, as the interpreter holds them, or a reference:
// 0 for null, or else one more than an index into Objects.
type Request struct {
	Action            Action
	Class, Name, Desc string
	// Caller is the calling class if the method is caller-sensitive, as Class.forName is, or "".
	Caller string
	// Initializer is the class whose static initializer makes the call, or "".
	Initializer string
	// Repeat tells apart equal calls of one run, so that each makes objects of its own.
	Repeat int
	// Setting is the run's last call that changed a setting of the whole JVM, or nil.
	Setting *Call
	// Args has a cell for each argument, the receiver's first. A constructor gets no receiver.
	Args    []uint64
	Objects []Object
}

// An ObjectKind says how an object is transferred between the interpreter and the JVM.
type ObjectKind uint8

// The kinds.
const (
	// Copy is an array, or an instance with the fields of its superclasses first.
	Copy ObjectKind = iota
	// Text is a string. Its cells are its chars.
	Text
	// Box is a boxed primitive, in one cell.
	Box
	// Mirror is a java.lang.Class object. Class is the descriptor of the type that it stands for.
	Mirror
	// Constant is the object in the static final field Name of Class.
	Constant
	// Thread is the current thread.
	Thread
	// Handle is an object that stays on the JVM.
	Handle
)

// Traits are facts about an object.
type Traits uint8

// The traits.
const (
	// Interned marks a Text that String.intern would return.
	Interned Traits = 1 << iota
	// Stateless marks a Handle that calls do not change.
	Stateless
	// Unnamed marks a Handle whose class has no class file, as a lambda's or a proxy's.
	// Class is then its superclass, and Name lists its interfaces.
	Unnamed
	// Rehash marks a map whose keys may have other hash codes on the other side.
	Rehash
	// Vague marks a NullPointerException whose message the JVM composes only when it is asked for.
	Vague
)

// An Object is a node of a graph.
type Object struct {
	Kind   ObjectKind
	Traits Traits
	// Class is an internal name, or an array's descriptor.
	Class, Name string
	Cells       []uint64
	// Origin, in a request, is where the JVM met the object before. A Handle has one, and so has a Copy that a Handle holds.
	Origin Origin

	// Index is the place of a reply's object in the graph. New objects are numbered on from the request's.
	Index int
	// Identity is not zero for an object that the JVM shares between calls, and then the same in each reply.
	Identity uint32
}

// An Origin names an object of an earlier call. Index counts the objects of that call's request, and then the Handles of its reply.
type Origin struct {
	Call  *Call
	Index int
}

// A Call is an encoded request. It never changes, so goroutines may share it.
type Call struct {
	// ID is a hash of Bytes.
	ID    uint64
	Bytes []byte
	// Method names what is called, for people.
	Method string
	// Needs lists the calls that must come first.
	Needs []*Call
	// Lasting says that a static initializer made the call. The JVM then keeps its objects, and does not repeat it.
	Lasting bool
}

// An Ending says how a call ended.
type Ending uint8

// The endings.
const (
	Returned Ending = iota
	Threw
	// Refused means that the call or its objects could not be transferred. A call further out on the stack may succeed.
	Refused
	// Stopped means that the call did what no test may do, such as to write a file or to hang.
	Stopped
)

// A Reply is what a call did. It never changes, so goroutines may share it.
type Reply struct {
	Call   *Call
	Ending Ending
	// Reason completes "a call that ...", if the call was Refused or Stopped.
	Reason string
	// Varies says that the reply may differ at another time, or on another machine.
	Varies bool
	// Result is the cell of the result or of the exception.
	Result uint64
	// Objects holds the request's objects that changed, and the new ones.
	Objects []Object
}
