package guard

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// maxReached bounds the methods that one analysis reads. The walk is breadth first, so it reads the nearest.
const maxReached = 3000

// harms lists, for each thing that no test may do, the prefixes of the names of the JDK's members that do it.
var harms = []struct{ what, members string }{
	{"delete a file", "java/io/File.delete java/nio/file/Files.delete java/nio/file/StandardOpenOption.DELETE_ON_CLOSE"},
	{"write a file", `java/io/FileOutputStream.<init>(Ljava/lang/String; java/io/FileOutputStream.<init>(Ljava/io/File;
		java/io/FileWriter.<init>(Ljava/lang/String; java/io/FileWriter.<init>(Ljava/io/File;
		java/io/PrintWriter.<init>(Ljava/lang/String; java/io/PrintWriter.<init>(Ljava/io/File;
		java/io/PrintStream.<init>(Ljava/lang/String; java/io/PrintStream.<init>(Ljava/io/File;
		java/util/Formatter.<init>(Ljava/lang/String; java/util/Formatter.<init>(Ljava/io/File;
		java/io/RandomAccessFile.write java/io/RandomAccessFile.setLength java/util/logging/FileHandler.<init>
		java/io/File.create java/io/File.mkdir java/io/File.renameTo java/io/File.set
		java/nio/file/Files.write java/nio/file/Files.newOutputStream java/nio/file/Files.newBufferedWriter java/nio/file/Files.create
		java/nio/file/Files.copy(Ljava/nio/file/Path;Ljava/nio/file/Path; java/nio/file/Files.copy(Ljava/io/InputStream;
		java/nio/file/Files.move java/nio/file/Files.set java/nio/file/StandardOpenOption.WRITE java/nio/file/StandardOpenOption.APPEND`},
	{"start a process", "java/lang/ProcessBuilder.start java/lang/Runtime.exec"},
	{"end the JVM", "java/lang/System.exit java/lang/Runtime.exit java/lang/Runtime.halt"},
	{"open a socket", `java/net/Socket.<init> java/net/ServerSocket.<init> java/net/DatagramSocket.<init> java/net/http/HttpClient.send
		java/nio/channels/SocketChannel.open java/nio/channels/ServerSocketChannel.open java/net/HttpURLConnection.get
		java/net/HttpURLConnection.connect java/sql/DriverManager.getConnection`},
}

// callbacks are the methods through which the JDK calls an object that it is given.
var callbacks = strings.Fields("run call get accept apply test compute close visitFile preVisitDirectory postVisitDirectory")

// Code is the starting point of a search for harm. Classes have internal names.
type Code struct {
	// Methods are given as Class.name, which stands for every overload.
	Methods []string
	// Tasks are classes whose instances were handed to a thread, an executor or the like.
	// LambdaHosts are classes that declare a lambda which was.
	Tasks, LambdaHosts []string
	// IfReads, unless it is empty, makes harm count only if the code reads a static field of one of these classes.
	IfReads []string
}

// Harm returns what some code could do that no test may, such as "delete a file", or "" if it finds nothing.
//
// The hooks see only code that runs. A shutdown hook never runs under the guard, nor does a branch that needs a file
// which is absent today, but either could run in the user's build. So Harm follows the calls in the bytecode.
func Harm(path *classpath.Path, forbidden map[string][]*classfile.Method, code Code) string {
	w := &callWalk{
		path: path, forbidden: forbidden,
		seen: map[*classfile.Method]bool{}, entered: map[string]bool{}, read: map[string]bool{}, supertypes: map[string][]string{},
	}
	for _, method := range code.Methods {
		class, name, _ := strings.Cut(method, ".")
		w.instantiate(class)
		w.call(classfile.Member{Class: class, Name: name})
	}
	for _, class := range code.Tasks {
		w.callCallbacks(class)
	}
	for _, host := range code.LambdaHosts {
		w.runLambdas(host)
	}
	for i := 0; i < min(len(w.queue), maxReached) && (w.harm == "" || len(code.IfReads) > 0); i++ {
		w.follow(w.queue[i])
	}
	if len(code.IfReads) > 0 && !slices.ContainsFunc(code.IfReads, func(class string) bool { return w.read[class] }) {
		return ""
	}
	return w.harm
}

// A callWalk visits the methods that some code may call, by rapid type analysis: a virtual call goes to the class that
// it names, and to each subclass that the visited methods, or the constructors and initializers of their classes, instantiate.
type callWalk struct {
	path      *classpath.Path
	forbidden map[string][]*classfile.Method

	queue []reached
	seen  map[*classfile.Method]bool
	// entered holds the classes with a method in the queue, and made those that may have instances.
	entered map[string]bool
	made    []string
	// virtual lists the virtual calls so far, which a class that is instantiated later may receive too.
	virtual []classfile.Member
	// read holds the classes whose static fields the code reads.
	read       map[string]bool
	supertypes map[string][]string // the cache of ancestors
	harm       string
}

type reached struct {
	class  *classfile.Class
	method *classfile.Method
}

// load returns nil for a class of the JDK, or one that is missing.
func (w *callWalk) load(name string) *classfile.Class {
	if name == "" || name[0] == '[' || w.path.InJDK(name) {
		return nil
	}
	class, _ := w.path.Load(name) // What cannot be loaded cannot run.
	return class
}

func (w *callWalk) follow(at reached) {
	pool := &at.class.Pool
	for _, in := range instructions(at.method) {
		switch in.Op {
		case classfile.OpNew:
			made, _ := pool.Constant(int(in.A))
			w.callCallbacks(made.Name)
		case classfile.OpGetstatic:
			field, _ := pool.Member(int(in.A))
			w.read[field.Class] = true
			w.use(field)
		case classfile.OpInvokestatic, classfile.OpInvokespecial:
			callee, _ := pool.Member(int(in.A))
			w.call(callee)
		case classfile.OpInvokevirtual, classfile.OpInvokeinterface:
			callee, _ := pool.Member(int(in.A))
			w.dispatch(callee)
		case classfile.OpInvokedynamic:
			_, body := lambdaAt(at.class, in)
			w.dispatch(body)
		}
	}
}

func instructions(method *classfile.Method) []classfile.Instr {
	if method.Code == nil {
		return nil
	}
	instrs, _ := method.Code.Decode() // Code that cannot be read does not run.
	return instrs
}

// lambdaAt returns the descriptor of a call site, and the method that its lambda runs, if it makes one.
func lambdaAt(class *classfile.Class, in classfile.Instr) (desc string, body classfile.Member) {
	site, err := class.Pool.Dynamic(int(in.A))
	if err != nil || site.Bootstrap >= len(class.Bootstraps) {
		return "", body
	}
	if args := class.Bootstraps[site.Bootstrap].Args; len(args) > 1 {
		handle, _ := class.Pool.Constant(args[1])
		body = handle.Handle.Member
	}
	return site.Desc, body
}

// runLambdas follows the lambdas of a class that a thread or an executor could run.
func (w *callWalk) runLambdas(host string) {
	class := w.load(host)
	if class == nil {
		return
	}
	for _, method := range class.Methods {
		for _, in := range instructions(method) {
			if in.Op != classfile.OpInvokedynamic {
				continue
			}
			if desc, body := lambdaAt(class, in); strings.HasSuffix(desc, "/Runnable;") || strings.HasSuffix(desc, "/Callable;") {
				w.dispatch(body)
			}
		}
	}
}

// use records the harm, if any, of calling a method or reading a field.
func (w *callWalk) use(member classfile.Member) {
	if slices.ContainsFunc(w.forbidden[member.Class], func(m *classfile.Method) bool { return m.Name == member.Name && m.Desc == member.Desc }) {
		w.harm = cmp.Or(w.harm, "call a method that is never to be called")
	}
	if w.harm != "" || !strings.HasPrefix(member.Class, "java/") {
		return
	}
	name := member.Class + "." + member.Name + member.Desc
	for _, harm := range harms {
		if !strings.Contains(harm.members, member.Class+".") {
			continue
		}
		for start := range strings.FieldsSeq(harm.members) {
			if strings.HasPrefix(name, start) {
				w.harm = harm.what
			}
		}
	}
}

// call follows a method that a class declares or inherits. With no descriptor, it follows each overload.
func (w *callWalk) call(callee classfile.Member) {
	const maxDepth = 20 // A malformed class may be its own ancestor.
	for range maxDepth {
		w.use(callee)
		class, found := w.load(callee.Class), false
		if class == nil {
			return
		}
		for _, m := range class.Methods {
			if m.Name == callee.Name && (callee.Desc == "" || m.Desc == callee.Desc) {
				found = true
				w.enqueue(class, m)
			}
		}
		if found {
			return
		}
		callee.Class = class.Super
	}
}

// enqueue adds a method to the walk. The first one of a class brings the classes that its constructors and initializer instantiate.
func (w *callWalk) enqueue(class *classfile.Class, method *classfile.Method) {
	if w.seen[method] {
		return
	}
	w.seen[method], w.queue = true, append(w.queue, reached{class, method})
	if w.entered[class.Name] {
		return
	}
	w.entered[class.Name] = true
	for _, m := range class.Methods {
		if !strings.HasPrefix(m.Name, "<") {
			continue
		}
		for _, in := range instructions(m) {
			if in.Op == classfile.OpNew {
				made, _ := class.Pool.Constant(int(in.A))
				w.instantiate(made.Name)
			}
		}
	}
}

// dispatch follows a virtual call.
func (w *callWalk) dispatch(callee classfile.Member) {
	if callee.Class == "" || slices.Contains(w.virtual, callee) {
		return
	}
	w.virtual = append(w.virtual, callee)
	w.call(callee)
	for _, class := range w.made {
		w.callIfSubclass(class, callee)
	}
}

func (w *callWalk) instantiate(class string) {
	if slices.Contains(w.made, class) || w.load(class) == nil {
		return
	}
	w.made = append(w.made, class)
	for _, callee := range w.virtual {
		w.callIfSubclass(class, callee)
	}
}

// callCallbacks follows the methods that the JDK may call on an instance of a class.
func (w *callWalk) callCallbacks(class string) {
	if w.load(class) == nil {
		return
	}
	w.instantiate(class)
	for _, name := range callbacks {
		w.call(classfile.Member{Class: class, Name: name})
	}
}

func (w *callWalk) callIfSubclass(class string, callee classfile.Member) {
	if slices.Contains(w.ancestors(class), callee.Class) {
		callee.Class = class
		w.call(callee)
	}
}

// ancestors lists a class and its supertypes, as far as the first ones in the JDK.
func (w *callWalk) ancestors(name string) []string {
	if known, ok := w.supertypes[name]; ok {
		return known
	}
	all := []string{name}
	for i := 0; i < len(all); i++ {
		if class := w.load(all[i]); class != nil {
			for _, parent := range append([]string{class.Super}, class.Interfaces...) {
				if !slices.Contains(all, parent) {
					all = append(all, parent)
				}
			}
		}
	}
	w.supertypes[name] = all
	return all
}
