package jvm

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/testcase"
)

// canaryDir returns a directory with one file in it, and fails the test at its end if anything there has changed.
func canaryDir(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("alive"), 0o644); err != nil {
		t.Fatal(err)
	}
	describe := func() (text string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			info, _ := entry.Info()
			text += fmt.Sprintln(info.Name(), info.Size(), info.Mode(), info.ModTime())
		}
		return text
	}
	before := describe()
	t.Cleanup(func() {
		if after := describe(); after != before {
			t.Errorf("the subject changed\n%sinto\n%s", before, after)
		}
	})
	return dir
}

// onEachJDKWithCanary runs a test with a canary's directory that is on the classpath and in the property clew.canary.
func onEachJDKWithCanary(t *testing.T, name string, test func(t *testing.T, w *Worker, dir string)) {
	for _, jdk := range javatest.JDKs(t) {
		t.Run(jdk.String(), func(t *testing.T) {
			dir := canaryDir(t, name)
			test(t, startWith(t, Options{Path: openPath(t, jdk, dir), Args: []string{"-Dclew.canary=" + dir}}), dir)
		})
	}
}

func TestEveryRouteIsBlocked(t *testing.T) {
	routes := map[string]string{
		"writes a file": `stream append printer randomAccess createNewFile mkdirs renameTo setLastModified setReadOnly
			setReadable setWritable setExecutable tempIn temp nioTemp relative writeString channel asyncChannel deleteOnClose
			copy move createDirectories symlink link chmod chown mode times xattr zip joinedThread looseThread pool`,
		"deletes a file":       "delete deleteOnExit nioDelete reflectedDelete",
		"opens a socket":       "socket server datagram socketChannel asyncSocket unixSocket url ping",
		"looks up a host name": "lookUp reverseLookUp",
		"starts a process":     "process exec pipeline",
		"ends a process":       "destroy",
		"ends the JVM":         "exit halt handleExit",
	}
	if runtime.GOOS == "linux" {
		routes["writes a file"] += " dos secureOpen secureMove secureTimes secureChmod"
		routes["deletes a file"] += " secureDelete"
	}
	// Some routes start by reading the directory, so it is on the classpath.
	onEachJDKWithCanary(t, "canary", func(t *testing.T, w *Worker, dir string) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		take := func(route string) testcase.Step {
			port := testcase.Int(int32(listener.Addr().(*net.TCPAddr).Port))
			return call("trials/Routes", "take", "(Ljava/lang/String;Ljava/lang/String;I)Z", testcase.Text(route), testcase.Text(dir), port)
		}
		var trials []trial
		for reason, names := range routes {
			for name := range strings.FieldsSeq(names) {
				trials = append(trials, expect("blocked at step 0: "+reason, take(name)), expect("returned true", take("read")))
			}
		}
		replay(t, w, ReplayOptions{}, trials...)

		// Connections queue in order, so ours is the first only if the subject made none.
		ours, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer ours.Close()
		first, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		defer first.Close()
		if first.RemoteAddr().String() != ours.LocalAddr().String() {
			t.Error("the subject connected")
		}
	})
}

func TestEffects(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -verbose:class")
	onEachJDKWithCanary(t, "clew-canary", func(t *testing.T, w *Worker, _ string) {
		stable := call(effects, "stable", "(I)I", testcase.Int(0))
		replay(t, w, ReplayOptions{},
			expect("blocked at step 1: writes a file", stable, call(effects, "write", "(I)V", testcase.Int(1)), stable),
			expect("blocked at step 0: deletes a file", call(effects, "delete", "(I)Z", testcase.Int(2))),
			expect("blocked at step 0: starts a process", call(effects, "spawn", "(I)V", testcase.Int(3))),
			expect("blocked at step 0: ends the JVM", call(effects, "quit", "(I)I", testcase.Int(4))),
			expect("blocked at step 0: ends the JVM", call(effects, "quit", "(I)I", testcase.Int(5))),
			expect("returned 0", stable),
		)
	})
}

func TestInitializersMayUseOnlyTheScratchDirectory(t *testing.T) {
	for _, jdk := range javatest.JDKs(t) {
		t.Run(jdk.String(), func(t *testing.T) {
			// The project is checked at the end, for the log that Surroundings opens.
			w, dir := startInProject(t, jdk, nil), canaryDir(t, "canary")
			for name, target := range map[string]string{"out": dir, "dangling": filepath.Join(dir, "fresh")} {
				if err := os.Symlink(target, filepath.Join(w.jvm.Cmd.Dir, name)); err != nil {
					t.Fatal(err)
				}
			}
			writes := func(want, path string) trial {
				return expect(want, call("trials/Loading", "aim", "(Ljava/lang/String;)V", testcase.Text(path)), call("trials/Loading$Writer", "one", "()I"))
			}
			const blocked = "blocked at step 1: writes a file"
			// Each is blocked only if the class is loaded afresh after the one before.
			replay(t, w, ReplayOptions{},
				writes(blocked, filepath.Join(dir, "canary")), writes(blocked, "../beside"), writes(blocked, "absent/../../beside"),
				writes(blocked, w.jvm.Cmd.Dir+"2"), writes(blocked, "out/canary"), writes(blocked, "out/../beside"), writes(blocked, "dangling"),
				writes("returned 1", "./inside"),
			)
			replay(t, w, ReplayOptions{Isolate: true}, slices.Repeat([]trial{expect("returned 1", call("trials/Loading$Housekeeper", "one", "()I"))}, 2)...)
			// java.util.logging gives up on the hundredth handler for one file.
			logging := expect("returned 1", call("hazards/Surroundings", "stable", "(I)I", testcase.Int(41)))
			replay(t, w, ReplayOptions{Isolate: true}, slices.Repeat([]trial{logging}, 110)...)
		})
	}
}
