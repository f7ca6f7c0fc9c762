package jvm

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"clew/internal/classfile"
	"clew/internal/classpath"
)

const guardClass = "jdk/internal/event/ClewGuard"

// hooks lists the methods of one JDK class that ask the guard before they act.
type hooks struct {
	class string
	calls []classfile.EntryCall
}

// on makes every overload of method call the guard's method check with the given parameters.
func on(method, check string, args ...int) classfile.EntryCall {
	return classfile.EntryCall{Method: method, Class: guardClass, Callee: check, Args: args}
}

func in(class string, calls ...classfile.EntryCall) hooks { return hooks{class, calls} }

// hooksFor lists the last Java methods on the ways to a file, a socket, a process and the exit. Where an internal
// method differs between versions, the table names a steadier one above it.
func hooksFor(system string, version int) []hooks {
	const this = classfile.Receiver
	createTempFile := on("createTempFile", "makeTemporary", 2)
	createTempFile.Params = "Ljava/lang/String;Ljava/lang/String;Ljava/io/File;"
	all := []hooks{
		in("java/io/File",
			on("createNewFile", "write", this), createTempFile, on("mkdir", "makeDirectory", this),
			on("renameTo", "rename", this, 0), on("delete", "delete", this), on("deleteOnExit", "delete", this),
			on("setLastModified", "write", this), on("setReadOnly", "write", this), on("setReadable", "write", this),
			on("setWritable", "write", this), on("setExecutable", "write", this)),
		in("java/io/FileOutputStream", on("open", "write", 0)),
		in("java/io/RandomAccessFile", on("open", "openRandomAccess", 0, 1)),
		in("sun/nio/ch/Net", on("socket", "socket"), on("serverSocket", "socket")),
		in("sun/nio/ch/UnixDomainSockets", on("socket", "socket")),
		in("java/net/InetAddress",
			on("getAddressesFromNameService", "lookUp"), on("getHostFromNameService", "lookUp"), on("isReachable", "socket")),
		in("java/lang/ProcessBuilder", on("start", "startProcess")),
		in("java/lang/ProcessHandleImpl", on("destroyProcess", "endProcess")),
		in("java/lang/Runtime", on("exit", "exit"), on("halt", "exit")),
	}
	if version <= 17 {
		// A system property can still select the old socket implementations.
		all = append(all,
			in("java/net/AbstractPlainSocketImpl", on("create", "socket")),
			in("java/net/AbstractPlainDatagramSocketImpl", on("create", "socket")))
	}
	return slices.Concat(all, fileSystemHooks(system))
}

func fileSystemHooks(system string) []hooks {
	provider := []classfile.EntryCall{
		on("newByteChannel", "open", 0, 1), on("newFileChannel", "open", 0, 1), on("newAsynchronousFileChannel", "open", 0, 1),
		on("copy", "write", 1), on("move", "rename", 0, 1), on("implDelete", "delete", 0),
		on("createDirectory", "makeDirectory", 0), on("createSymbolicLink", "alter"), on("createLink", "alter"),
	}
	if system == "windows" {
		return []hooks{
			in("sun/nio/fs/WindowsFileSystemProvider", provider...),
			in("sun/nio/fs/WindowsFileAttributeViews$Basic", on("setTimes", "alter")),
			in("sun/nio/fs/WindowsFileAttributeViews$Dos", on("updateAttributes", "alter")),
			in("sun/nio/fs/WindowsAclFileAttributeView", on("setOwner", "alter"), on("setAcl", "alter")),
			in("sun/nio/fs/WindowsUserDefinedFileAttributeView", on("write", "alter"), on("delete", "alter")),
		}
	}
	unix := []hooks{
		in("sun/nio/fs/UnixFileSystemProvider", provider...),
		in("sun/nio/fs/UnixFileAttributeViews$Basic", on("setTimes", "alter")),
		in("sun/nio/fs/UnixFileAttributeViews$Posix", on("setMode", "alter"), on("setOwners", "alter")),
		in("sun/nio/fs/UnixUserDefinedFileAttributeView", on("write", "alter"), on("delete", "alter")),
		in("sun/nio/fs/UnixSecureDirectoryStream",
			on("newByteChannel", "openRelative", 1), on("implDelete", "deleteRelative"), on("move", "alter")),
		in("sun/nio/fs/UnixSecureDirectoryStream$BasicFileAttributeViewImpl", on("setTimes", "alter")),
		in("sun/nio/fs/UnixSecureDirectoryStream$PosixFileAttributeViewImpl",
			on("setPermissions", "alter"), on("setOwners", "alter")),
	}
	if system == "linux" {
		unix = append(unix, in("sun/nio/fs/LinuxDosFileAttributeView", on("updateDosAttribute", "alter")))
	}
	return unix
}

// patchJDK returns the hooked classes in the form that Worker.installGuard reads.
func patchJDK(path *classpath.Path, table []hooks) ([]byte, error) {
	out := appendInt(nil, len(table))
	for _, h := range table {
		data, err := path.Bytes(h.class)
		if err == nil {
			data, err = classfile.Patch(data, h.calls)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot guard the JDK at %s on %s, so no subject will run on it: %w\n"+
				"  set JAVA_HOME to an OpenJDK build of version 17 to %d", path.JDK().Home, runtime.GOOS, err, classfile.MaxRelease)
		}
		out = appendBytes(appendString(out, classfile.JavaName(h.class)), data)
	}
	return out, nil
}

// patchedDir, in a worker's directory, goes before the user's classpath.
const patchedDir = "patched"

// forbid writes copies of the user's classes in which some methods call the guard first.
func forbid(path *classpath.Path, methods map[string][]*classfile.Method, dir string) error {
	for class, list := range methods {
		var calls []classfile.EntryCall
		for _, m := range list {
			call := on(m.Name, "forbidden")
			call.Params = m.Desc[1:]
			calls = append(calls, call)
		}
		file := filepath.Join(dir, patchedDir, filepath.FromSlash(class)+".class")
		data, err := path.Bytes(class)
		if err == nil {
			data, err = classfile.Patch(data, calls)
		}
		if err == nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, data, 0o600))
		}
		if err != nil {
			return fmt.Errorf("cannot keep tests from calling %s: %w", classfile.JavaName(class), err)
		}
	}
	return nil
}
