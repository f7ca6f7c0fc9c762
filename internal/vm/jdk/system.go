package jdk

import (
	"slices"

	"clew/internal/vm"
)

const systemClass = "java/lang/System"

// properties are the system properties that the JDK's own classes insist on.
// The real ones differ between machines, so a run that reads one is marked as varying.
var properties = [][2]string{
	{"line.separator", "\n"}, {"file.separator", "/"}, {"path.separator", ":"},
	{"java.home", "/jdk"}, {"java.io.tmpdir", "/tmp"}, {"java.library.path", ""},
	{"user.home", "/"}, {"user.dir", "/"}, {"user.name", "user"}, {"user.language", "en"}, {"user.timezone", "UTC"},
	{"os.name", "Linux"}, {"os.arch", "amd64"}, {"os.version", "1"},
	{"file.encoding", "UTF-8"}, {"native.encoding", "UTF-8"}, {"sun.jnu.encoding", "UTF-8"},
	{"stdin.encoding", "UTF-8"}, {"stdout.encoding", "UTF-8"}, {"stderr.encoding", "UTF-8"},
}

// replayedProperties are those that the replays change. So they show which values depend on what the JDK does with them.
var replayedProperties = []string{"file.encoding", "line.separator", "user.language", "user.timezone"}

func systemIntrinsics() vm.Intrinsics {
	return of(systemClass, vm.Intrinsics{
		"<clinit>":          bootSystem,
		"identityHashCode":  identityHash,
		"currentTimeMillis": func(m *vm.Machine, _ []vm.Value) vm.Value { return vm.Int(now(m)) },
		"nanoTime":          func(m *vm.Machine, _ []vm.Value) vm.Value { return vm.Int(now(m) * 1009) },
		"getProperty":       getProperty,
		"getProperties":     getProperties,
		"setProperty":       unsupported("a change to the system properties"),
		"clearProperty":     unsupported("a change to the system properties"),
		"getenv":            unsupported("the environment"),
		"exit":              unsupported("System.exit"),
	}, of("java/lang/Runtime", vm.Intrinsics{
		"gc":   nothing,
		"exit": unsupported("Runtime.exit"),
		"halt": unsupported("Runtime.halt"),
	}), machineIntrinsics(), of("jdk/internal/misc/VM", vm.Intrinsics{
		"initialize":           nothing,
		"getSavedProperty":     nothing,
		"isBooted":             constant(1),
		"isModuleSystemInited": constant(1),
		"initLevel":            constant(4),
		"getNanoTimeAdjustment": func(m *vm.Machine, a []vm.Value) vm.Value {
			return vm.Int((now(m) - 1000*int64(a[0].Bits)) * 1e6)
		},
	}), of("jdk/internal/misc/CDS", vm.Intrinsics{
		"isDumpingClassList0": nothing, "isDumpingArchive0": nothing, "isSharingEnabled0": nothing,
		"getCDSConfigStatus": nothing, "initializeFromArchive": nothing, "getRandomSeedForDumping": nothing,
	}), of("jdk/internal/access/SharedSecrets", vm.Intrinsics{
		"<clinit>": nothing, // It only sets up a method-handle lookup.
		"getJavaLangAccess": func(m *vm.Machine, _ []vm.Value) vm.Value {
			m.Initialize(m.Class(systemClass))
			return m.Decline()
		},
		"ensureClassInitialized": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Initialize(m.Object(a[0].Bits).Mirrors)
			return vm.Value{}
		},
	}), vm.Intrinsics{
		"java/security/AccessController.doPrivileged": doPrivileged,
		"java/security/AccessController.getContext":   nothing,

		// These iterate in an order that each JVM picks at random.
		"java/util/ImmutableCollections$Set12.iterator":           varies,
		"java/util/ImmutableCollections$Set12.toArray":            varies,
		"java/util/ImmutableCollections$SetN.iterator":            varies,
		"java/util/ImmutableCollections$MapN$MapNIterator.<init>": varies,

		"java/io/File.<clinit>":                unsupported("the file system"),
		"java/io/FileDescriptor.<clinit>":      unsupported("the file system"),
		"java/nio/file/FileSystems.getDefault": unsupported("the file system"),
		"java/lang/ProcessBuilder.start":       unsupported("a process"),
		"java/net/InetAddress.<clinit>":        unsupported("the network"),
		"java/net/Socket.<clinit>":             unsupported("the network"),
	})
}

// bootSystem does the little of the JVM's start-up that library code depends on.
func bootSystem(m *vm.Machine, _ []vm.Value) vm.Value {
	system := initialize(m, systemClass)
	m.CallNamed(systemClass, "setJavaLangAccess", "()V")
	setStatic(m, system, "lineSeparator", newString(m, "\n"))
	setStatic(m, system, "out", console(m))
	setStatic(m, system, "err", console(m))
	setStatic(m, system, "in", reference(m.Singleton(m.Class("java/io/FileInputStream"))))
	return vm.Value{}
}

func getProperty(m *vm.Machine, args []vm.Value) vm.Value {
	if m.Deref(args[0]) == nil {
		return vm.Value{}
	}
	key := m.Text(args[0].Bits).String()
	if !m.IsRealistic() || m.CalledFromOutside() || !slices.Contains(replayedProperties, key) && !asksForXMLSetting(m, key) {
		m.Vary()
	}
	for _, p := range properties {
		if p[0] == key {
			return newString(m, p[1])
		}
	}
	if len(args) > 1 {
		return args[1]
	}
	return vm.Value{}
}

func getProperties(m *vm.Machine, _ []vm.Value) vm.Value {
	const class = "java/util/Properties"
	// The JDK reads them all for its default locale, which the replays change.
	if caller, _ := m.Caller(0); !m.IsRealistic() || caller == nil || !m.InJDK(caller.Class) {
		m.Vary()
	}
	all := m.Construct(m.Method(m.Class(class), "<init>", "()V"))
	for _, p := range properties {
		m.CallNamed(class, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", all, newString(m, p[0]), newString(m, p[1]))
	}
	return all
}

func doPrivileged(m *vm.Machine, args []vm.Value) vm.Value {
	action := "java/security/PrivilegedAction"
	if o := m.Object(args[0].Bits); o != nil && !o.Class.Extends(m.Class(action)) {
		action = "java/security/PrivilegedExceptionAction"
	}
	return m.CallNamed(action, "run", "()Ljava/lang/Object;", args[0])
}
