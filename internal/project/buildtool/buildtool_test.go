//go:build unix

package buildtool

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"clew/internal/java/classpath"
	"clew/internal/project"
)

// These tests put shell scripts in the place of Maven and Gradle. The end-to-end scripts run the real ones.

var quiet = slog.New(slog.DiscardHandler)

// checkout makes a repository with the given files, all executable, and leaves nothing on PATH but its directory bin.
// In their texts, ROOT stands for the repository's path.
func checkout(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	err = errors.Join(err, os.Mkdir(filepath.Join(root, ".git"), 0o700))
	for name, text := range files {
		file := filepath.Join(root, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(strings.ReplaceAll(text, "ROOT", root)), 0o700))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(root, "bin"))
	t.Setenv("MAVEN_ARGS", "")
	t.Chdir(root)
	return root
}

func wantError(t *testing.T, err error, root, want string) {
	t.Helper()
	if got := strings.ReplaceAll(fmt.Sprint(err), root, "ROOT"); got != want {
		t.Errorf("got the error\n%s\nwant\n%s", got, want)
	}
}

func TestFindTheBuildAndItsProgram(t *testing.T) {
	root := checkout(t, map[string]string{
		"bin/mvn": "", "bin/gradle": "",
		"reactor/pom.xml": "<module>mid</module>", "reactor/mvnw": "", "reactor/mid/pom.xml": "<module>leaf</module>", "reactor/mid/leaf/pom.xml": "", "reactor/mid/leaf/src/A.java": "",
		"four/pom.xml": "<subproject>a</subproject>", "four/a/pom.xml": "",
		"found/pom.xml": "<modelVersion>4.1.0</modelVersion>\n<packaging>pom</packaging>", "found/a/pom.xml": "",
		"plain/pom.xml": "", "plain/mvnw": "", "plain/inner/pom.xml": "",
		"both/pom.xml": "", "both/build.gradle": "",
		"multi/settings.gradle.kts": "", "multi/gradlew": "", "multi/app/build.gradle.kts": "",
		"multi/included/settings.gradle": "", "single/build.gradle": "",
		"reactor/vendored/.git": "", "reactor/vendored/pom.xml": "",
	})
	// Each answer is the tool, the top of the build, the nearest project and the program.
	for dir, want := range map[string]string{
		"reactor/mid/leaf/src": "Maven reactor reactor/mid/leaf reactor/mvnw",
		"reactor/vendored":     "Maven reactor/vendored reactor/vendored bin/mvn",
		"four/a":               "Maven four four/a bin/mvn",
		"found/a":              "Maven found found/a bin/mvn",
		"plain/inner":          "Maven plain/inner plain/inner plain/mvnw",
		"both":                 "Maven both both bin/mvn",
		"multi/app":            "Gradle multi multi/app multi/gradlew",
		"multi/included":       "Gradle multi/included multi/included multi/gradlew",
		"single":               "Gradle single single bin/gradle",
	} {
		b, err := Find(filepath.Join(root, dir))
		if err != nil {
			t.Fatal(err)
		}
		program, err := b.Program()
		if got := strings.ReplaceAll(strings.Join([]string{b.Name, b.Root, b.Dir, program}, " "), root+"/", ""); got != want || err != nil {
			t.Errorf("in %s: got %s (%v), want %s", dir, got, err, want)
		}
	}
	if _, err := Find(filepath.Join(root, "bin")); !errors.Is(err, ErrNoProject) {
		t.Errorf("outside any project: got %v", err)
	}
}

// gradlew returns a wrapper that logs its directory and arguments, and gives some descriptions, a file for each.
func gradlew(descriptions ...string) string {
	script := `#!/bin/sh
echo "$PWD $*" >>ROOT/log
for arg; do case $arg in -Pclew.description=*) out=${arg#*=};; *.gradle) test -s "$arg" || exit 9;; esac; done
`
	for i, text := range descriptions {
		script += fmt.Sprintf("printf '%%s' '%s' >\"$out/%d\"\n", text, i)
	}
	return script
}

func TestDescribeReadsTheModules(t *testing.T) {
	root := checkout(t, map[string]string{
		"settings.gradle": "", "app/classes/A.class": "", "app/src/A.java": "", "app/run/x": "", "app/fixtures/x": "",
		"gradlew": gradlew(
			"module\tlib\ndirectory\tROOT/lib\nworkdir\tROOT/lib/unmade\nrelease\t1.8\nnovelty\tROOT/app\nmodule\ttop\ndirectory\tROOT",
			strings.Join([]string{
				"module\tapp", "directory\tROOT/app", "classes\tROOT/app/classes", "classes\tROOT/app/unmade", "sources\tROOT/app/src", "fixtures\tROOT/app/fixtures",
				"tests\tROOT/app/no tests yet", "classpath\tROOT/a.jar", "runtime\tROOT/b.jar", "workdir\tROOT/app/run", "patched\tROOT/app/classes",
				"release\t21", "javac\t--release=21", "javac\t-Werror", "javac\t-proc:full",
			}, "\r\n")),
	})
	b, err := Describe(t.Context(), root, nil, classpath.JDK{Version: 17}, quiet)
	if err != nil {
		t.Fatal(err)
	}
	app := root + "/app"
	want := []project.Module{
		{Name: "top", Dir: root},
		{
			Name: "app", Dir: app, Classes: []string{app + "/classes"}, Sources: []string{app + "/src"}, Fixtures: []string{app + "/fixtures"},
			Tests: app + "/no tests yet", Classpath: []string{root + "/a.jar"}, Runtime: []string{root + "/b.jar"}, WorkDir: app + "/run",
			Patched: app + "/classes", Release: 21, Javac: []string{"-Werror"},
		},
		{Name: "lib", Dir: root + "/lib", WorkDir: root + "/lib", Release: 8},
	}
	var got []project.Module
	for _, m := range b.Modules {
		got = append(got, m.Module)
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(project.Module{}, "RunBuild", "BuildCommand", "JDK")); diff != "" {
		t.Error(diff)
	}
}

func TestProjectThatIsNoModuleOfTheBuildAroundIt(t *testing.T) {
	root := checkout(t, map[string]string{"settings.gradle": "", "sample/build.gradle": "", "gradlew": gradlew("module\ttop\ndirectory\tROOT")})
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	b, err := Describe(t.Context(), filepath.Join(root, "sample"), nil, classpath.JDK{}, quiet)
	if err != nil || b.Root != b.Dir || len(b.Modules) != 1 {
		t.Fatalf("got %+v, %v", b, err)
	}
	log, _ := os.ReadFile(filepath.Join(root, "log"))
	runs := strings.Split(strings.TrimSpace(string(log)), "\n")
	if len(runs) != 2 {
		t.Fatalf("Gradle ran so:\n%s", log)
	}
	for i, dir := range []string{root, b.Dir} {
		if !strings.HasPrefix(runs[i], dir+" --quiet --console=plain -Dorg.gradle.configuration-cache=false ") || !strings.HasSuffix(runs[i], " clewDescribe") {
			t.Errorf("in %s, Gradle ran so: %s", dir, runs[i])
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the scratch directory is left: %v", left)
	}
}

func TestMavenCompilesTheExtensionOnceAndRunsNoGoal(t *testing.T) {
	root := checkout(t, map[string]string{
		"pom.xml": "", "maven home/lib/core.jar": "", "maven home/lib/notes.txt": "",
		"jdk/bin/javac": "#!/bin/sh\necho \"javac $*\" >>ROOT/log\n/bin/mkdir classes",
		"bin/mvn": `#!/bin/sh
echo "mvn $*" >>ROOT/log
for arg; do case $arg in
--version) printf 'Apache Maven 3.9\r\nMaven home: ROOT/maven home\r\n';;
-Dmaven.ext.class.path=*) test -s "${arg#*=}" || exit 9;;
-Dclew.description=*) printf 'module\tshop\ndirectory\tROOT\n' >"${arg#*=}/modules";;
esac; done`,
	})
	t.Setenv("CLEW_CACHE", t.TempDir())
	for range 2 {
		if b, err := Describe(t.Context(), root, nil, classpath.JDK{Home: root + "/jdk"}, quiet); err != nil || b.Modules[0].Name != "shop" {
			t.Fatalf("got %+v, %v", b, err)
		}
	}
	log, _ := os.ReadFile(filepath.Join(root, "log"))
	runs := strings.Split(strings.TrimSpace(string(log)), "\n")
	if len(runs) != 4 || runs[0] != "mvn --batch-mode --version" || !strings.Contains(runs[1], " -classpath "+root+"/maven home/lib/core.jar -d ") ||
		!strings.HasPrefix(runs[3], "mvn --batch-mode --quiet -Dmaven.ext.class.path=") || !strings.HasSuffix(runs[3], " validate") {
		t.Errorf("the commands were:\n%s", log)
	}
}

// The wrapper has carriage returns and no execute bit, and like Maven it says little if the project's maven.config is quiet.
func TestMavenWithADamagedWrapperAndTheUsersArguments(t *testing.T) {
	root := checkout(t, map[string]string{
		"pom.xml": "<module>", "a/pom.xml": "", "a/mine.xml": "", ".mvn/maven.config": "--quiet", ".mvn/wrapper/url": "",
		"jdk/bin/javac": "#!/bin/sh\n/bin/mkdir classes",
		"mvnw": strings.ReplaceAll(`#!/bin/sh
test -f "${0%/*}/.mvn/wrapper/url" || exit 9
for arg; do case $arg in
--version) test -f "${0%/*}/.mvn/maven.config" || echo 'Maven home: ROOT';;
-Dclew.description=*) printf 'module\ta\ndirectory\tROOT/a\n' >"${arg#*=}/modules";;
format) echo "$MAVEN_ARGS|$*"; exit 1;;
esac; done
`, "\n", "\r\n"),
	})
	if err := os.Chmod("mvnw", 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CLEW_CACHE", t.TempDir())
	t.Setenv("MAVEN_ARGS", "-o  -U")
	t.Chdir("a")
	b, err := Describe(t.Context(), ".", []string{"-Pci", "--settings=mine.xml"}, classpath.JDK{Home: root + "/jdk"}, quiet)
	if err != nil {
		t.Fatal(err)
	}
	output, err := b.Modules[0].RunBuild(t.Context(), "format")
	if want := "|-o -U -Pci --settings " + root + "/a/mine.xml format\n"; string(output) != want {
		t.Errorf("got %q, want %q", output, want)
	}
	if want := `"mvn $MAVEN_ARGS -Pci --settings ` + root + `/a/mine.xml compile" in ` + root; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want the advice %s", err, want)
	}
}

func TestModuleThatBuildsAloneInABrokenBuild(t *testing.T) {
	root := checkout(t, map[string]string{
		"settings.gradle": "", "a/build.gradle": "",
		"gradlew": gradlew("module\ta\ndirectory\tROOT/a") + "test -f build.gradle",
	})
	if b, err := Describe(t.Context(), root+"/a", nil, classpath.JDK{}, quiet); err != nil || b.Root != root+"/a" {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestErrorsNameTheRemedy(t *testing.T) {
	const orFlags = "give --classpath and --output-path"
	const ifArgs = "\nif it needs arguments, give each to Clew too, as in --build-arg="
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"no project": {nil, "no pom.xml or build.gradle here or above\n  run Clew in a Maven or Gradle project, or " + orFlags},
		"no tool": {
			map[string]string{"pom.xml": ""},
			"ROOT is a Maven project, but mvn is not on PATH and there is no mvnw to run\n  install Maven, or " + orFlags,
		},
		"no home": {
			map[string]string{"pom.xml": "", "mvnw": "#!/bin/sh\necho Apache Maven 2"},
			"mvn --version does not name Maven's home\n  use Maven 3.6 or later, or " + orFlags,
		},
		"no module": {map[string]string{"build.gradle": "", "gradlew": gradlew()}, "Gradle described no module of ROOT\n  " + orFlags},
		"Maven fails": {
			map[string]string{"pom.xml": "", "bin/mvn": "#!/bin/sh\nprintf 'WARNING: of the JVM\\n\\033[0m[ERROR] bad POM\\n[ERROR] \\n[ERROR] To see the full stack trace, use -e\\n'; exit 1"},
			"Maven failed in ROOT (exit status 1)\n| bad POM\nget \"mvn compile\" to work, or " + orFlags + ifArgs + "-Pprofile",
		},
		"Gradle fails": {
			map[string]string{"build.gradle": "", "gradlew": "#!/bin/sh\nprintf 'FAILURE\\n\\n  no plugin\\n* Try:\\n--scan\\n' >&2; exit 3"},
			"Gradle failed in ROOT (exit status 3)\n| FAILURE\n| no plugin\nget \"./gradlew classes\" to work, or " + orFlags + ifArgs + "-Pname=value",
		},
	} {
		t.Run(name, func(t *testing.T) {
			root := checkout(t, c.files)
			t.Setenv("CLEW_CACHE", t.TempDir())
			_, err := Describe(t.Context(), root, nil, classpath.JDK{}, quiet)
			wantError(t, err, root, c.want)
		})
	}
}

func TestLongComplaintIsCut(t *testing.T) {
	if got, want := excerpt([]byte(strings.Repeat(strings.Repeat("é", 500)+"\n", 20))), strings.Repeat("| "+strings.Repeat("é", 400)+"\n", 8); got != want {
		t.Errorf("got %q", got)
	}
}

func TestInterruptIsNotTheToolsFailure(t *testing.T) {
	root := checkout(t, map[string]string{"build.gradle": "", "gradlew": "#!/bin/sh\nexec /bin/sleep 60"})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := Describe(ctx, root, nil, classpath.JDK{}, quiet)
	wantError(t, err, root, context.DeadlineExceeded.Error())
}

func TestCompiled(t *testing.T) {
	root := checkout(t, map[string]string{
		"fresh/src/A.java": "", "fresh/classes/A.class": "", "stale/src/A.kt": "", "stale/classes/A.class": "",
		"unbuilt/src/A.java": "", "empty/src/package-info.java": "",
	})
	for file, age := range map[string]time.Duration{"fresh/src/A.java": time.Hour, "stale/classes/A.class": time.Hour} {
		if err := os.Chtimes(filepath.Join(root, file), time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	const unbuilt = "not compiled: unbuilt\n  run \"mvn compile\" first"
	for _, c := range []struct {
		modules, dir       string
		all                bool
		want, warning, err string
	}{
		{modules: "fresh empty", want: "fresh"},
		{modules: "fresh stale", want: "fresh stale", warning: "sources are newer than the classes in: stale"},
		{modules: "fresh stale", dir: "fresh", want: "fresh"},
		{modules: "fresh stale", dir: "fresh", all: true, want: "fresh stale", warning: "sources are newer"},
		{modules: "fresh unbuilt", err: unbuilt},
		{modules: "fresh unbuilt", dir: "unbuilt", err: unbuilt},
		{modules: "fresh unbuilt", dir: "fresh", want: "fresh", warning: "not compiled: unbuilt"},
		{modules: "fresh unbuilt", all: true, want: "fresh", warning: "not compiled: unbuilt"},
		{modules: "fresh unresolved", dir: "fresh", want: "fresh"},
		{modules: "fresh unresolved", want: "fresh", warning: "cannot work out the classpath of unresolved"},
		{modules: "fresh unresolved", dir: "unresolved", err: "Maven cannot work out the classpath of unresolved\n| no such JAR\n" +
			"get \"mvn test-compile\" to work, or give --classpath and --output-path\nif it needs arguments, give each to Clew too, as in --build-arg=-Pprofile"},
		{modules: "fresh empty", dir: "empty", err: "the Maven project in ROOT/empty has no main classes or sources\n  run Clew in a module that has some"},
	} {
		b := &Build{Tool: maven, Root: root, Dir: filepath.Join(root, c.dir)}
		for name := range strings.FieldsSeq(c.modules) {
			dir := filepath.Join(root, name)
			m := Module{Module: project.Module{Name: name, Dir: dir, Sources: []string{dir + "/src"}, Classes: []string{dir + "/classes"}}}
			if name == "unresolved" {
				m.unresolved = "no such JAR"
			}
			b.Modules = append(b.Modules, m)
		}
		var log strings.Builder
		modules, err := b.Compiled(c.all, slog.New(slog.NewTextHandler(&log, nil)))
		if err != nil || c.err != "" {
			wantError(t, err, root, c.err)
		}
		var names []string
		for _, m := range modules {
			names = append(names, m.Name)
		}
		if strings.Join(names, " ") != c.want || !strings.Contains(log.String(), c.warning) || c.warning == "" && log.Len() > 0 {
			t.Errorf("%+v: got %v, and the log %q", c, names, log.String())
		}
	}
}
