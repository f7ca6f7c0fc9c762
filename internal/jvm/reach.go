package jvm

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// Some code does no harm under the guard only because it does not run there: a shutdown hook, or a branch that
// needs a file which is not there today. The worker then asks what that code could do, and the answer
// comes from following its calls through the classpath's bytecode.

// questionMark opens a question of the worker's, and the answer. No other frame starts with it.
const questionMark = 0xfe

// maxReached bounds the methods that one question reads. The nearest come first.
const maxReached = 3000

// harms lists, for each thing that no test may do, the starts of the names of the JDK's members that do it.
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

// A reach is a walk over the methods that some code may call. A virtual call goes to the class that it names, and to
// the subclasses of which the code, or a constructor or initializer of its classes, makes instances.
type reach struct {
	opts  Options
	queue []reached
	seen  map[*classfile.Method]bool
	// entered holds the classes with a method in the walk, and made those that may have instances.
	entered map[string]bool
	made    []string
	virtual []classfile.Member
	// read holds the classes whose static fields the code uses.
	read     map[string]bool
	lineages map[string][]string
	harm     string
}

type reached struct {
	class  *classfile.Class
	method *classfile.Method
}

// answerQuestion returns the frame that names a harm that the code could do, or none. The question lists methods, as
// Class.name; classes of tasks; classes whose lambdas are tasks; and classes of which, if there are any,
// the code must read a static field for the harm to count.
func answerQuestion(frame []byte, opts Options) []byte {
	d := decoder{data: frame[1:]}
	methods, tasks, hosts, conditions := d.strings(), d.strings(), d.strings(), d.strings()
	r := &reach{
		opts: opts, seen: map[*classfile.Method]bool{}, entered: map[string]bool{}, read: map[string]bool{}, lineages: map[string][]string{},
	}
	for _, method := range methods {
		class, name, _ := strings.Cut(method, ".")
		r.instantiate(class)
		r.call(classfile.Member{Class: class, Name: name})
	}
	for _, class := range tasks {
		r.handOver(class)
	}
	for _, host := range hosts {
		r.runLambdas(host)
	}
	for i := 0; i < min(len(r.queue), maxReached) && (r.harm == "" || len(conditions) > 0); i++ {
		r.follow(r.queue[i])
	}
	if len(conditions) > 0 && !slices.ContainsFunc(conditions, func(class string) bool { return r.read[class] }) {
		r.harm = ""
	}
	return appendString([]byte{questionMark}, r.harm)
}

// load returns nil for a class of the JDK, or one that is missing.
func (r *reach) load(name string) *classfile.Class {
	if name == "" || name[0] == '[' || r.opts.Path.InJDK(name) {
		return nil
	}
	class, _ := r.opts.Path.Load(name) // What cannot be loaded cannot run.
	return class
}

func (r *reach) follow(at reached) {
	pool := &at.class.Pool
	for _, in := range instructions(at.method) {
		switch in.Op {
		case classfile.OpNew:
			made, _ := pool.Constant(int(in.A))
			r.handOver(made.Name)
		case classfile.OpGetstatic:
			field, _ := pool.Member(int(in.A))
			r.read[field.Class] = true
			r.use(field)
		case classfile.OpInvokestatic, classfile.OpInvokespecial:
			callee, _ := pool.Member(int(in.A))
			r.call(callee)
		case classfile.OpInvokevirtual, classfile.OpInvokeinterface:
			callee, _ := pool.Member(int(in.A))
			r.dispatch(callee)
		case classfile.OpInvokedynamic:
			_, body := lambdaAt(at.class, in)
			r.dispatch(body)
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
func (r *reach) runLambdas(host string) {
	class := r.load(host)
	if class == nil {
		return
	}
	for _, method := range class.Methods {
		for _, in := range instructions(method) {
			if in.Op != classfile.OpInvokedynamic {
				continue
			}
			if desc, body := lambdaAt(class, in); strings.HasSuffix(desc, "/Runnable;") || strings.HasSuffix(desc, "/Callable;") {
				r.dispatch(body)
			}
		}
	}
}

// use notes the harm of a member of the JDK.
func (r *reach) use(member classfile.Member) {
	if slices.ContainsFunc(r.opts.Forbidden[member.Class], func(m *classfile.Method) bool { return m.Name == member.Name && m.Desc == member.Desc }) {
		r.harm = cmp.Or(r.harm, "call a method that is never to be called")
	}
	if r.harm != "" || !strings.HasPrefix(member.Class, "java/") {
		return
	}
	name := member.Class + "." + member.Name + member.Desc
	for _, harm := range harms {
		if !strings.Contains(harm.members, member.Class+".") {
			continue
		}
		for start := range strings.FieldsSeq(harm.members) {
			if strings.HasPrefix(name, start) {
				r.harm = harm.what
			}
		}
	}
}

// call follows a method that a class declares or inherits. With no descriptor, it follows each overload.
func (r *reach) call(callee classfile.Member) {
	const maxDepth = 20 // A malformed class may be its own ancestor.
	for range maxDepth {
		r.use(callee)
		class, found := r.load(callee.Class), false
		if class == nil {
			return
		}
		for _, m := range class.Methods {
			if m.Name == callee.Name && (callee.Desc == "" || m.Desc == callee.Desc) {
				found = true
				r.enqueue(class, m)
			}
		}
		if found {
			return
		}
		callee.Class = class.Super
	}
}

func (r *reach) enqueue(class *classfile.Class, method *classfile.Method) {
	if r.seen[method] {
		return
	}
	r.seen[method], r.queue = true, append(r.queue, reached{class, method})
	if r.entered[class.Name] {
		return
	}
	r.entered[class.Name] = true
	for _, m := range class.Methods {
		if !strings.HasPrefix(m.Name, "<") {
			continue
		}
		for _, in := range instructions(m) {
			if in.Op == classfile.OpNew {
				made, _ := class.Pool.Constant(int(in.A))
				r.instantiate(made.Name)
			}
		}
	}
}

func (r *reach) dispatch(callee classfile.Member) {
	if callee.Class == "" || slices.Contains(r.virtual, callee) {
		return
	}
	r.virtual = append(r.virtual, callee)
	r.call(callee)
	for _, class := range r.made {
		r.callIfSubclass(class, callee)
	}
}

func (r *reach) instantiate(class string) {
	if slices.Contains(r.made, class) || r.load(class) == nil {
		return
	}
	r.made = append(r.made, class)
	for _, callee := range r.virtual {
		r.callIfSubclass(class, callee)
	}
}

// handOver follows what the JDK may call on an instance of a class.
func (r *reach) handOver(class string) {
	if r.load(class) == nil {
		return
	}
	r.instantiate(class)
	for _, name := range callbacks {
		r.call(classfile.Member{Class: class, Name: name})
	}
}

func (r *reach) callIfSubclass(class string, callee classfile.Member) {
	if slices.Contains(r.ancestors(class), callee.Class) {
		callee.Class = class
		r.call(callee)
	}
}

// ancestors lists a class and its supertypes, as far as the first ones in the JDK.
func (r *reach) ancestors(name string) []string {
	if known, ok := r.lineages[name]; ok {
		return known
	}
	all := []string{name}
	for i := 0; i < len(all); i++ {
		if class := r.load(all[i]); class != nil {
			for _, parent := range append([]string{class.Super}, class.Interfaces...) {
				if !slices.Contains(all, parent) {
					all = append(all, parent)
				}
			}
		}
	}
	r.lineages[name] = all
	return all
}
