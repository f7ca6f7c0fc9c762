package guard

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// this, as an argument of a check, is the receiver of the hooked method.
const this = classfile.Receiver

// hooks lists the methods of one JDK class that call a check before they act.
type hooks struct {
	class string
	calls []classfile.EntryCall
	// trigger is as in [Patch]. A hooked class with a trigger is optional, since a JDK may lack its module.
	trigger string
}

// on makes every overload of some methods, separated by spaces, call a check with the parameters at the given indexes.
// The check "Files.read" is the method read of ClewFiles.java.
func on(methods, check string, args ...int) (calls []classfile.EntryCall) {
	class, callee, _ := strings.Cut(check, ".")
	for method := range strings.FieldsSeq(methods) {
		// A name ends in a question mark if some JDKs lack the method. The start of a descriptor after it selects overloads.
		method, optional := strings.CutSuffix(method, "?")
		method, params, _ := strings.Cut(method, "(")
		calls = append(calls, classfile.EntryCall{
			Method: method, Params: params, Class: ClassPrefix + class, Callee: callee, Args: args, Optional: optional,
		})
	}
	return calls
}

// swap is [on] for a check whose result replaces its first argument.
func swap(methods, check string, args ...int) []classfile.EntryCall {
	return using(classfile.ReplaceArgument, on(methods, check, args...))
}

// instead is [on] for a check that takes the method's place.
func instead(methods, check string) []classfile.EntryCall {
	return using(classfile.ReplaceBody, on(methods, check))
}

func using(use classfile.ResultUse, calls []classfile.EntryCall) []classfile.EntryCall {
	for i := range calls {
		calls[i].Use = use
	}
	return calls
}

// in collects the hooks of a class that is patched as the JVM starts.
func in(class string, calls ...[]classfile.EntryCall) hooks {
	return hooks{class: class, calls: slices.Concat(calls...)}
}

// onceNamed is [in] for methods that matter only if the subject calls them itself,
// so that the class need not be patched until the subject names it.
func onceNamed(class string, calls ...[]classfile.EntryCall) hooks {
	return in(class, calls...).after(class)
}

// after delays the patch until the subject names another class.
func (h hooks) after(trigger string) hooks {
	h.trigger = trigger
	return h
}

// hooksFor returns all the hooks for an operating system and a JDK. Each is on the last Java method before the native
// call, so that every route passes it. Where that method differs between versions, the hook is on a stable caller.
func hooksFor(system string, version int) []hooks {
	return slices.Concat(fileHooks(), fileSystemHooks(system), networkAndProcessHooks(version), runtimeHooks(version), settingHooks())
}

func fileHooks() []hooks {
	return []hooks{
		in("java/io/File",
			swap("createNewFile", "Files.create", this), swap("mkdir", "Files.makeDirectory", this),
			swap("createTempFile(Ljava/lang/String;Ljava/lang/String;Ljava/io/File;", "Files.makeTemporary", 2),
			swap("renameTo setLastModified setReadOnly setReadable setWritable setExecutable", "Files.change", this),
			swap("renameTo", "Files.change", 0), swap("delete deleteOnExit", "Files.delete", this),
			swap("exists isFile isDirectory canRead canWrite canExecute length lastModified", "Files.probe", this),
			swap("list listFiles", "Files.list", this),
			on("getAbsolutePath getAbsoluteFile getCanonicalPath getCanonicalFile toURI toURL", "Files.locate", this),
			on("getFreeSpace getTotalSpace getUsableSpace", "Environment.observe")),
		in("java/io/FileInputStream", swap("open", "Files.read", 0)),
		in("java/io/FileOutputStream", swap("open", "Files.openOutput", 0, 1)),
		in("java/io/RandomAccessFile", swap("open", "Files.openRandomAccess", 0, 1)),
		in("java/io/FileDescriptor", on("close", "Guard.close", this)),
		in("sun/nio/ch/FileChannelImpl", on("truncate", "Files.truncate", this)).after("java/nio/channels/Channel"),
	}
}

func fileSystemHooks(system string) []hooks {
	provider := slices.Concat(
		swap("newByteChannel newFileChannel newAsynchronousFileChannel", "Files.open", 0, 1),
		swap("copy", "Files.change", 1), swap("copy", "Files.read", 0), swap("move", "Files.change", 0), swap("move", "Files.change", 1),
		swap("implDelete", "Files.delete", 0), swap("createDirectory", "Files.makeDirectory", 0),
		on("createSymbolicLink createLink", "Files.alter"),
		swap("newDirectoryStream", "Files.list", 0), swap("readSymbolicLink", "Files.read", 0),
		swap("checkAccess getFileAttributeView readAttributesIfExists? exists? isDirectory? isRegularFile? isReadable? isWritable? isExecutable?",
			"Files.probe", 0))
	path := slices.Concat(on("toAbsolutePath toUri toRealPath", "Files.locate", this), swap("toRealPath", "Files.probe", this))
	if system == "windows" {
		return []hooks{
			in("sun/nio/fs/WindowsFileSystemProvider", provider), in("sun/nio/fs/WindowsPath", path),
			in("sun/nio/fs/WindowsFileAttributeViews$Basic", on("setTimes", "Files.alter")),
			in("sun/nio/fs/WindowsFileAttributeViews$Dos", on("updateAttributes", "Files.alter")),
			in("sun/nio/fs/WindowsAclFileAttributeView", on("setOwner setAcl", "Files.alter")),
			in("sun/nio/fs/WindowsUserDefinedFileAttributeView", on("write delete", "Files.alter"), on("read", "Files.readUnnamed")),
		}
	}
	unix := []hooks{
		in("sun/nio/fs/UnixFileSystemProvider", provider), in("sun/nio/fs/UnixPath", path),
		in("sun/nio/fs/UnixFileAttributeViews$Basic", on("setTimes", "Files.alter")),
		in("sun/nio/fs/UnixFileAttributeViews$Posix", on("setMode setOwners", "Files.alter")),
		in("sun/nio/fs/UnixUserDefinedFileAttributeView", on("write delete", "Files.alter"), on("read", "Files.readUnnamed")),
		in("sun/nio/fs/UnixSecureDirectoryStream",
			on("newByteChannel", "Files.openRelative", 1), on("implDelete", "Files.deleteRelative"), on("move", "Files.alter")),
		in("sun/nio/fs/UnixSecureDirectoryStream$BasicFileAttributeViewImpl", on("setTimes", "Files.alter")),
		in("sun/nio/fs/UnixSecureDirectoryStream$PosixFileAttributeViewImpl", on("setPermissions setOwners", "Files.alter")),
	}
	if system == "linux" {
		unix = append(unix, in("sun/nio/fs/LinuxDosFileAttributeView", on("updateDosAttribute", "Files.alter")))
	}
	return unix
}

// networkAndProcessHooks watch sockets, name lookups and other processes.
func networkAndProcessHooks(version int) []hooks {
	all := []hooks{
		in("sun/nio/ch/Net", on("socket serverSocket", "Guard.socket")),
		in("sun/nio/ch/UnixDomainSockets", on("socket", "Guard.socket")),
		in("java/net/InetAddress", on("getAddressesFromNameService getHostFromNameService", "Guard.lookUp"), on("isReachable", "Guard.socket")),
		in("java/lang/ProcessBuilder", on("start", "Guard.startProcess")),
		in("java/lang/ProcessHandleImpl", on("destroyProcess", "Guard.endProcess")),
	}
	if version <= 17 {
		// A system property can still select the old socket implementations.
		all = append(all,
			in("java/net/AbstractPlainSocketImpl", on("create", "Guard.socket")),
			in("java/net/AbstractPlainDatagramSocketImpl", on("create", "Guard.socket")))
	}
	return all
}

// runtimeHooks watch exits, background work that could outlast a test, and questions about the machine.
func runtimeHooks(version int) []hooks {
	const timeUnit = "java/util/concurrent/TimeUnit" // Nothing can be scheduled without one.
	all := []hooks{
		in("java/lang/Runtime",
			on("exit halt", "Guard.exit"), on("addShutdownHook", "Background.hook", 0),
			instead("availableProcessors", "Environment.processors"), on("version", "Environment.observe")),
		in("java/lang/ClassLoader",
			on("loadClass(Ljava/lang/String;)", "Guard.resolve", this, 0),
			on("getSystemClassLoader getSystemResource getSystemResources getSystemResourceAsStream", "Environment.systemLoader"),
			on("loadLibrary", "Libraries.prepare", 0)),
		onceNamed("jdk/internal/loader/NativeLibraries", swap("loadLibrary(Ljava/lang/Class;Ljava/io/File;", "Libraries.choose", 1, 0)),
		in("java/lang/Thread",
			on("start", "Background.thread", this), on("setDefaultUncaughtExceptionHandler", "Settings.change"),
			on("ofVirtual? startVirtualThread?", "Guard.resolveVirtualThread")),
		in("java/nio/charset/Charset", instead("defaultCharset", "Environment.charset")),
		onceNamed("java/lang/System", on("getenv()", "Environment.readVariables"), on("getenv(Ljava/lang/String;", "Environment.readVariable", 0),
			on("getProperty", "Environment.readProperty", 0), on("setSecurityManager", "Settings.change")),
		in("java/lang/Class", swap("copyMethods copyConstructors", "Environment.members", 0)).after("java/lang/reflect/Executable"),
		onceNamed("java/util/Locale", on("getDefault", "Environment.observe")),
		onceNamed("java/util/ResourceBundle", on("getBundle", "Environment.observe")),
		onceNamed("java/lang/ref/Cleaner", on("register", "Background.cleanup", 1)),
		onceNamed("java/util/Timer", on("sched", "Background.task", this, 0)),
		in("java/util/concurrent/ScheduledThreadPoolExecutor", on("delayedExecute", "Background.task", this, 0)).after(timeUnit),
	}
	if version >= 19 {
		all = append(all, onceNamed("java/lang/VirtualThread", on("start", "Background.thread", this)))
	}
	if version >= 25 {
		all = append(all, in("java/util/concurrent/ForkJoinPool", on("scheduleDelayedTask", "Background.task", this, 0)).after(timeUnit))
	}
	return all
}

// settingHooks are on the JDK's global settings that no fixture restores.
func settingHooks() []hooks {
	setters := func(class, methods string) hooks { return onceNamed(class, on(methods, "Settings.change")) }
	return []hooks{
		onceNamed("java/security/Security",
			on("addProvider", "Settings.addProvider", 0), on("insertProviderAt removeProvider setProperty", "Settings.change"),
			on("getProvider getProviders getAlgorithms getProperty", "Environment.observe")),
		onceNamed("java/security/Provider", on("clear load put putAll putIfAbsent remove replace", "Settings.changeProvider", this)),
		setters("java/security/Policy", "setPolicy"),
		setters("javax/security/auth/login/Configuration", "setConfiguration"),
		setters("javax/net/ssl/SSLContext", "setDefault"),
		setters("javax/net/ssl/HttpsURLConnection", "setDefaultHostnameVerifier setDefaultSSLSocketFactory"),
		setters("java/net/URL", "setURLStreamHandlerFactory"),
		setters("java/net/URLConnection", "setContentHandlerFactory setFileNameMap setDefaultAllowUserInteraction setDefaultUseCaches"),
		setters("java/net/HttpURLConnection", "setFollowRedirects"),
		setters("java/net/Authenticator", "setDefault"),
		setters("java/net/ProxySelector", "setDefault"),
		setters("java/net/CookieHandler", "setDefault"),
		setters("java/net/ResponseCache", "setDefault"),
		setters("java/net/Socket", "setSocketImplFactory?"),
		setters("java/net/ServerSocket", "setSocketFactory?"),
		setters("java/net/DatagramSocket", "setDatagramSocketImplFactory?"),
		setters("java/io/ObjectInputFilter$Config", "setSerialFilter setSerialFilterFactory"),
		setters("java/time/zone/ZoneRulesProvider", "registerProvider"),
		setters("java/util/logging/LogManager", "reset readConfiguration updateConfiguration addConfigurationListener"),
		onceNamed("java/util/logging/Logger",
			on("setLevel setFilter addHandler removeHandler setUseParentHandlers setParent setResourceBundle", "Settings.changeLogging", this)),
		onceNamed("java/util/logging/Handler", on("setLevel setFilter setFormatter setEncoding setErrorManager", "Settings.changeLogging", this)),
		onceNamed("java/sql/DriverManager",
			on("registerDriver", "Settings.register"), on("deregisterDriver setLoginTimeout setLogWriter setLogStream", "Settings.change")),
		setters("javax/naming/spi/NamingManager", "setInitialContextFactoryBuilder setObjectFactoryBuilder"),
		setters("java/rmi/server/RMISocketFactory", "setSocketFactory setFailureHandler"),
		setters("java/beans/Introspector", "setBeanInfoSearchPath"),
		setters("java/beans/PropertyEditorManager", "setEditorSearchPath"),
		setters("sun/misc/Signal", "handle"),
		setters("javax/imageio/ImageIO", "setUseCache setCacheDirectory"),
		setters("javax/swing/UIManager", "setLookAndFeel put"),
	}
}
