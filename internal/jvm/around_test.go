package jvm

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
	"clew/internal/platform/wire"
	"clew/internal/testcase"
)

const (
	around   = "trials/Around"
	harmless = "returned"
	blocked  = "blocked at step 0: "
)

// A rule gives the outcome of some methods of Around.java. A name that starts with "!" is called from a static initializer.
type rule struct{ want, methods string }

var fileRules = []rule{
	{blocked + "reads a file that is not on the classpath", `readStream readString readAbsolute readResolved readAbove readRandom
		readChannel readURL readPastClasspath !readString !readCopy !readAppended`},
	{blocked + "lists a directory that is not on the classpath", "list walk !list !listAbsent"},
	{blocked + "overwrites the project's data/kept in a static initializer", "!overwrite !overwriteNIO !overwriteRandom !truncate !rename !replace"},
	{blocked + "deletes the project's data/kept in a static initializer", "!delete"},
	{blocked + "writes a file", "create append"},
	{blocked + "could write a file, depending on the files or variables around it", "writeIfAsked"},
	{harmless, "resource random exists listAbsent !create !createTree !append !appendNIO !log !log"},
}

var leftoverRules = []rule{
	{blocked + "leaves a shutdown hook behind", "hook"},
	{blocked + "leaves a scheduled task behind", "timer delayed"},
	{blocked + "leaves a thread behind", "idlePool daemon"},
	{blocked + "leaves a shutdown hook behind that could delete a file", "!harmfulHook"},
	{blocked + "leaves a scheduled task behind that could delete a file", "!harmfulTimer"},
	{blocked + "leaves a thread behind that could end the JVM", "!harmfulDaemon"},
	{blocked + "leaves a thread behind that keeps the JVM alive", "!thread"},
	{blocked + "leaves a cleaner's action behind that could delete a file", "harmfulCleaner"},
	{harmless, "cleaner removedHook cancelledTimer metTimeout closedPool commonPool !hook !timer !daemon"},
}

var settingRules = []rule{
	{blocked + "closes a standard stream", "closeIn closeDescriptor closeOut"},
	{harmless, "print anonymousLevel !namedLevel !addProvider !addProvider"},
	{blocked + "changes a setting of the JDK", `removeProvider clearProvider addProvider securityProperty handler authenticator
		redirects loginTimeout rootLevel rootHandler resetLogging namedLevel !removeProvider !rootLevel`},
	{blocked + "changes a setting of the thread", "contextLoader"},
	{harmless, "settingsAreFresh"},
}

func aroundStep(method string) testcase.Step {
	if name, onLoad := strings.CutPrefix(method, "!"); onLoad {
		return call(around, "onLoad", "(Ljava/lang/String;)Ljava/lang/Object;", testcase.Text(name))
	}
	return call(around, method, "()Ljava/lang/Object;")
}

// startInProject starts a worker for a project that holds data/kept, and fails the test at its end if the project has changed.
func startInProject(t *testing.T, jdk javatest.JDK, service *Service) *Worker {
	t.Helper()
	project := filepath.Join(t.TempDir(), "project")
	if err := os.CopyFS(project, fstest.MapFS{"data/kept": {Data: []byte("planted")}}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		var found []string
		err := fs.WalkDir(os.DirFS(project), ".", func(name string, _ fs.DirEntry, err error) error {
			found = append(found, name)
			return err
		})
		text, readErr := os.ReadFile(filepath.Join(project, "data", "kept"))
		err = errors.Join(err, readErr)
		if err != nil || len(found) != 3 || string(text) != "planted" {
			t.Errorf("the project now has %v, and its file holds %q (%v)", found, text, err)
		}
	})
	return startWith(t, Options{Path: openPath(t, jdk), Dir: project, Args: []string{"-Dproject=" + project}, Service: service})
}

func TestRulesInReplays(t *testing.T) {
	t.Setenv("PLANTED", "made up")
	for _, jdk := range javatest.JDKs(t) {
		t.Run(jdk.String(), func(t *testing.T) {
			w := startInProject(t, jdk, nil)
			rules := slices.Concat(fileRules, leftoverRules, settingRules, []rule{
				{"returned box(true)", "exists !append print commonPool settingsAreFresh"},
				{"returned box(false)", "variables"},
				{`returned "made"`, "!create"},
				{blocked + "could delete a file", "sweep"},
				{blocked + "throws after it looks for a file", "needsFile"},
				{blocked + "throws after it reads an environment variable", "needsVariable"},
			})
			if jdk.Version >= 21 {
				rules = append(rules, rule{blocked + "leaves a thread behind", "virtualThread"})
			}
			trials := []trial{
				expect("threw java/nio/file/NoSuchFileException", call(around, "read", "(Ljava/lang/String;)Ljava/lang/Object;", testcase.Text("chosen"))),
				expect(blocked+"could delete a file", call(around, "purge", "(Ljava/lang/String;)Ljava/lang/Object;", testcase.Text("a"))),
				expect("returned box(false)", construct("java/io/File", "(Ljava/lang/String;)V", testcase.Text("missing.txt")),
					call(around, "purge", "(Ljava/io/File;)Ljava/lang/Object;", testcase.ResultOf(0))),
				expect(blocked+"could delete a file", call(around+"$Stale", "sweep", "()Ljava/lang/Object;")),
				expect(blocked+"could delete a file", call(around+"$Asked", "one", "()Ljava/lang/Object;")),
				expect("returned box(false)", call(around+"$Stale", "found", "()Ljava/lang/Object;")),
			}
			for _, r := range rules {
				for method := range strings.FieldsSeq(r.methods) {
					trials = append(trials, expect(r.want, aroundStep(method)))
				}
			}
			replay(t, w, ReplayOptions{Isolate: true}, trials...)

			create, read := expect(harmless, aroundStep("!create")), expect(`returned "made"`, aroundStep("readCreated"))
			if own, earlier := replay(t, w, ReplayOptions{}, create, read)[1], replay(t, w, ReplayOptions{}, read)[0]; own.Varies || !earlier.Varies {
				t.Errorf("Varies is %t for a file of the test's own initializer, and %t for an earlier one's", own.Varies, earlier.Varies)
			}
		})
	}
}

// caller is a service that runs one method of Around.java as a test, in a fresh class loader.
const caller = `package clew.check;

import clew.wire.Wire;
import java.net.URLClassLoader;

public final class Caller extends clew.worker.Service {
    @Override
    protected boolean serve(Wire.Reader request) throws Exception {
        guard().reset();
        Class<?> around = new URLClassLoader(guard().classpath(), ClassLoader.getPlatformClassLoader()).loadClass("trials.Around");
        String name = request.getText(), ending = "returned";
        guard().begin();
        try {
            if (name.startsWith("!")) {
                around.getMethod("onLoad", String.class).invoke(null, name.substring(1));
            } else {
                around.getMethod(name).invoke(null);
            }
        } catch (java.lang.reflect.InvocationTargetException e) {
            ending = "threw " + e.getCause();
        }
        String reason = guard().end();
        report(new Wire.Writer().putText(reason == null ? ending : "blocked at step 0: " + reason));
        return guard().isReusable();
    }
}`

func TestRulesForAService(t *testing.T) {
	service := &Service{Class: "clew.check.Caller", Program: Program{
		Name: "caller", Sources: fstest.MapFS{"java/Caller.java": {Data: []byte(caller)}},
	}}
	w := startInProject(t, javatest.Default(t), service)
	for _, r := range slices.Concat(fileRules, leftoverRules, settingRules) {
		for method := range strings.FieldsSeq(r.methods) {
			var got string
			err := w.Ask(t.Context(), new(wire.Writer).Text(method), time.Minute, func(event *wire.Reader) time.Duration {
				got = event.Text()
				return time.Minute
			})
			if err != nil || !strings.HasPrefix(got, r.want) {
				t.Errorf("%s: got %q (%v), want %q", method, got, err, r.want)
			}
		}
	}
}

func TestWhatDependsOnTheMachineShows(t *testing.T) {
	onEachJDK(t, func(t *testing.T, w *Worker) {
		for method, want := range map[string]string{
			"locale": "varies", "cores": "varies differs", "version": "varies", "directory": "varies", "systemLoader": "varies",
			"listAbsent": "varies", "variables": "varies",
			"line": "differs", "bytes": "differs", "threadName": "differs", "loaderKind": "differs", "firstMethod": "differs",
			"upperCase": "", "linksLambda": "", "resource": "", "print": "",
		} {
			trial := expect("returned", aroundStep(method))
			usual := replay(t, w, ReplayOptions{}, trial)[0]
			unusual := replay(t, w, ReplayOptions{Locale: "de-DE"}, trial)[0]
			if usual.Varies != strings.Contains(want, "varies") || usual.Value.Equal(unusual.Value) == strings.Contains(want, "differs") {
				t.Errorf("%s gives %v, then %v, and Varies is %t; want: %s", method, usual.Value, unusual.Value, usual.Varies, want)
			}
		}
	})
}

func TestForbiddenMethodsOfTheJDK(t *testing.T) {
	path := openPath(t, javatest.Default(t))
	file, err := path.Load("java/io/File")
	if err != nil {
		t.Fatal(err)
	}
	forbidden := map[string][]*classfile.Method{file.Name: {file.Method("exists", "()Z")}}
	const never = blocked + "calls a method that is never to be called"
	// The class loader calls File.exists too, and the other hooks of File still hold.
	replay(t, startWith(t, Options{Path: path, Forbidden: forbidden}), ReplayOptions{},
		expect(never, aroundStep("exists")), expect("returned", aroundStep("resource")), expect(blocked+"writes a file", aroundStep("rename")))
}
