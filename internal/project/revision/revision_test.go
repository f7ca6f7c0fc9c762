//go:build unix

package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"clew/internal/project"
	"clew/internal/project/buildtool"
)

// These tests use the real Git, and a shell script in the place of Gradle. The end-to-end scripts run the real tools.

// wrapper "compiles" a source by copying it, and notes each run with the version that Git gives it.
const wrapper = `#!/bin/sh
out=build/classes/java/main
git describe --tags --always >>"$RUNS"
if grep -r broken src; then echo "FAILURE: in $PWD/src"; exit 1; fi
rm -rf $out; mkdir -p $out
for f in src/main/java/*.java vendor/*.java; do [ -f $f ] && cp $f $out/$(basename $f .java).class; done
for arg; do case $arg in -Pclew.description=*)
	printf "module\tshop\ndirectory\t$PWD\nclasses\t$PWD/$out\nsources\t$PWD/src/main/java\ntests\t$PWD/src/test/java\nclasspath\t$PWD/$out\nclasspath\t$LIBRARY\n" >"${arg#*=}/module"
esac; done
`

// repository makes one with a project in its directory "shop", which becomes the working directory.
func repository(t *testing.T) (scratch string) {
	scratch = project.RealPath(t.TempDir())
	for name, value := range map[string]string{
		"CLEW_CACHE": scratch + "/cache", "RUNS": scratch + "/runs", "LIBRARY": scratch + "/library.jar", "GIT_CONFIG_GLOBAL": scratch + "/config", "WRAPPER": wrapper,
	} {
		t.Setenv(name, value)
	}
	t.Chdir(scratch)
	sh(t, `touch runs library.jar
		git config --global user.name A; git config --global user.email a@example.com; git config --global protocol.file.allow always
		mkdir -p repo/shop/src/main/java; cd repo; git init -q -b main; cd shop
		printf %s "$WRAPPER" >gradlew; chmod +x gradlew; touch build.gradle README.md versions.txt
		echo a1 >src/main/java/A.java; echo b1 >src/main/java/B.java
		git add .; git commit -qm first; git tag v1`)
	t.Chdir("repo/shop")
	return scratch
}

func sh(t *testing.T, script string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

func open(ctx context.Context, revision string) (*Builds, error) {
	return Open(ctx, Options{Revision: revision, Log: slog.New(slog.DiscardHandler)})
}

// classes returns the text of the classes of both versions, and says if the new ones are the tree's own.
func classes(t *testing.T, revision string) string {
	t.Helper()
	b, err := open(t.Context(), revision)
	if b == nil {
		return fmt.Sprint(err)
	}
	defer b.Close()
	text := sh(t, fmt.Sprintf("cat %s/*; echo to; cat %s/*", b.Old.Modules[0].Classes[0], b.New.Modules[0].Classes[0]))
	if sources := b.New.Modules[0].Sources[0]; sources != project.RealPath("src/main/java") {
		t.Errorf("the new sources are %s", sources)
	}
	if b.entries[1] == nil {
		text += " in place"
	}
	return text
}

func want(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheTreesClassesServeOnlyIfTheyAreCurrent(t *testing.T) {
	const edit, compile = "echo a2 >src/main/java/A.java;", "./gradlew;"
	for script, result := range map[string]string{
		"touch README.md src/main/java/*;" + compile: "<nil>",
		edit + compile: "a1 b1 to a2 b1 in place",
		edit + compile + "echo x | tee README.md out.json; mkdir src/test; touch src/test/T.java": "a1 b1 to a2 b1 in place",
		"rm src/main/java/B.java; echo c >src/main/java/C.java;" + compile:                        "a1 b1 to a1 c in place",
		edit: "a1 b1 to a2 b1",
		compile + edit + "touch -t 200001010000 src/main/java/A.java":                             "a1 b1 to a2 b1",
		edit + compile + "touch -t 200001010000 build/classes/java/main/A.class":                  "a1 b1 to a2 b1",
		compile + "rm src/main/java/B.java":                                                       "a1 b1 to a1",
		edit + "echo b2 >src/main/java/B.java;" + compile + "git checkout src/main/java/B.java":   "a1 b1 to a2 b1",
		edit + compile + "echo Unresolved compilation problem >build/classes/java/main/A.class":   "a1 b1 to a2 b1",
		edit + compile + "echo x >build.gradle":                                                   "a1 b1 to a2 b1",
		edit + compile + "echo x >versions.txt":                                                   "a1 b1 to a2 b1",
		"rm README.md; mkdir README.md; touch README.md/x; ln -s A.java src/main/java/Link.java;": "a1 b1 to a1 b1 a1",
	} {
		t.Run(script, func(t *testing.T) {
			repository(t)
			sh(t, script)
			want(t, classes(t, "HEAD"), result)
		})
	}
}

func TestBuildsOnceAndLeavesTheRepositoryAlone(t *testing.T) {
	scratch := repository(t)
	sh(t, "echo a2 >src/main/java/A.java; touch -t 200001010000 README.md; git config core.splitIndex true")
	const state = "find .. -type f | sort | xargs cksum; find .. -type d | sort"
	before := sh(t, state)
	// As in a hook.
	t.Setenv("GIT_DIR", scratch+"/repo/.git")
	t.Setenv("GIT_INDEX_FILE", scratch+"/repo/.git/index")
	for _, revision := range []string{"HEAD", "v1", "main..."} {
		want(t, classes(t, revision), "a1 b1 to a2 b1")
	}
	want(t, sh(t, "cat $RUNS"), "v1 v1")
	want(t, sh(t, state), before)

	// The builds are made again if a dependency has gone.
	sh(t, "mv $LIBRARY $LIBRARY.jar")
	t.Setenv("LIBRARY", scratch+"/library.jar.jar")
	want(t, classes(t, "HEAD"), "a1 b1 to a2 b1")
	want(t, classes(t, "HEAD"), "a1 b1 to a2 b1")
	want(t, sh(t, "cat $RUNS"), "v1 v1 v1 v1")
}

func TestSubmodules(t *testing.T) {
	scratch := repository(t)
	sh(t, `cd ../..; git init -q library; cd library; echo v1 >V.java; git add .; git commit -qm first
		cd ../repo/shop; git submodule -q add `+scratch+`/library vendor; git commit -qm second
		cd vendor; echo v2 >V.java; git commit -qam second; echo w >W.java`)
	want(t, classes(t, "HEAD"), "a1 b1 v1 to a1 b1 v2 w")
	want(t, classes(t, "v1"), "a1 b1 to a1 b1 v2 w")
	sh(t, "git rm -qf vendor; rm -rf $CLEW_CACHE")
	want(t, classes(t, "HEAD"), "a1 b1 v1 to a1 b1")
}

func TestOtherCheckouts(t *testing.T) {
	for _, script := range []string{"git worktree add -q ../../other", "git clone -q --depth 1 file://$PWD/.. ../../other"} {
		scratch := repository(t)
		sh(t, "git commit -qm second --allow-empty; git tag v2;"+script+"; echo a2 >../../other/shop/src/main/java/A.java")
		t.Chdir(scratch + "/other/shop")
		want(t, classes(t, "HEAD"), "a1 b1 to a2 b1")
		want(t, sh(t, "cat $RUNS"), "v2 v2")
	}
}

func TestErrors(t *testing.T) {
	scratch := repository(t)
	commit := sh(t, "echo broken >src/main/java/A.java; git commit -qam second; git rev-parse --short=7 HEAD; echo a2 >src/main/java/A.java")
	want(t, classes(t, "HEAD"), "cannot build HEAD ("+commit+"): Gradle failed (exit status 1)\n| FAILURE: in src\n"+
		"if it needs arguments, give each to Clew too, as in --build-arg=-Pname=value\n  or compile both versions yourself, and give --old and --classpath")
	want(t, sh(t, "ls $CLEW_CACHE/revisions | grep clew- || true"), "")
	want(t, classes(t, "mian"), "Git knows no commit \"mian\"\n  did you mean main?")

	sh(t, "git clone -q --depth 1 file://$PWD/.. ../../shallow")
	for dir, problem := range map[string]string{"shallow/shop": "in this shallow clone\n  fetch it", ".": "needs a Git checkout"} {
		t.Chdir(filepath.Join(scratch, dir))
		if got := classes(t, "HEAD~1"); !strings.Contains(got, problem) {
			t.Errorf("in %s: %s", dir, got)
		}
	}
}

func TestConcurrentRuns(t *testing.T) {
	repository(t)
	sh(t, "echo a2 >src/main/java/A.java")
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() { want(t, classes(t, "HEAD"), "a1 b1 to a2 b1") })
	}
	runs.Wait()
	want(t, sh(t, "ls $CLEW_CACHE/revisions | wc -l"), "2")
}

func TestInterruptedBuildLeavesNothing(t *testing.T) {
	repository(t)
	sh(t, `printf '#!/bin/sh\necho started >$RUNS; exec sleep 60' >gradlew; git commit -qam second; echo x >README.md`)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for runs := []byte(nil); !bytes.Contains(runs, []byte("started")) && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			runs, _ = os.ReadFile(os.Getenv("RUNS"))
		}
	}()
	if _, err := open(ctx, "HEAD"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	want(t, sh(t, "ls $CLEW_CACHE/revisions"), "")
}

func TestCacheDropsTheOldestEntriesThatNoRunUses(t *testing.T) {
	c := cache{dir: t.TempDir()}
	for i := range maxEntries + 2 {
		e, err := c.add(fmt.Sprint(i), func(string) (buildtool.Record, error) { return buildtool.Record{}, nil })
		if err != nil {
			t.Fatal(err)
		}
		if i > 0 {
			e.release()
		}
		if err := os.Chtimes(filepath.Join(e.dir, "users"), time.Time{}, time.Unix(int64(i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	c.trim()
	want(t, fmt.Sprint(c.find("0") != nil, c.find("1") != nil, c.find("2") != nil), "true false true")

	sh(t, `cd `+c.dir+`; for key in 3 4; do echo '{"formatVersion": 1, "bytes": 1500000000}' >$key/build.json; done; echo '{"formatVersion": 2}' >5/build.json`)
	c.trim()
	want(t, fmt.Sprint(c.find("3") != nil, c.find("4") != nil, c.find("5") != nil), "false true false")
}
