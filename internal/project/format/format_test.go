//go:build unix

package format

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/testfile"
	"clew/internal/project"
)

const cartTest = testfile.Marker + `. Once you edit this file, Clew will not replace it.
package shop;

import java.util.List;
import org.junit.jupiter.api.Test;

class CartTest {
    @Test
    void first() {
        int size = List.of().size();
    }

    @Test
    void second() {}
}
`

// newStyle makes a module with some files, and one of Clew's.
func newStyle(t *testing.T, files map[string]string) (Style, *project.TestSource) {
	t.Helper()
	dir := filepath.Join(project.RealPath(t.TempDir()), "a, b; $c")
	m := project.Module{Dir: dir, Sources: []string{filepath.Join(dir, "src/main/java")}, Tests: filepath.Join(dir, "src/test/java")}
	own := project.TestFile(m.Tests, "shop.CartTest")
	err := project.WriteFile(own, []byte(testfile.Parse(cartTest).Stamped("shop.Cart")))
	for name, text := range files {
		err = errors.Join(err, project.WriteFile(filepath.Join(dir, name), []byte(text)))
	}
	if err != nil {
		t.Fatal(err)
	}
	m.RunBuild = func(context.Context, ...string) ([]byte, error) { return nil, errors.New("the build was run") }
	return Style{Module: m, Log: slog.New(slog.DiscardHandler)}, project.ReadTests(own)
}

func TestNoTestIsLostToAFormatter(t *testing.T) {
	rewrite := func(filter string) string { return filter + ` "$0" > new; mv new "$0"` }
	for _, test := range []struct{ script, wantText, wantError string }{
		{rewrite(`sed 's/    /  /g'`), "\n  void first", ""},
		{rewrite(`sed 's/int size/final &/'`), "final int size", ""},
		{rewrite(`sed 's/int size/final &/'`) + "; echo no good; exit 3", "  int size", "exit status 3\n| no good\n"},
		{rewrite("grep -v Generated"), "Generated", "put back"},
		{rewrite("grep -v second"), "second", "put back"},
		{rewrite(`sed '$d'`), "{}\n}\n", "put back"},
		{`rm "$0"`, "second", "put back"},
	} {
		style, source := newStyle(t, nil)
		style.Command = &Command{Args: []string{"sh", "-c", test.script}, Dir: style.Module.Dir}
		_, err := style.Apply(t.Context(), []*project.TestSource{source})
		if (err == nil) != (test.wantError == "") || !strings.Contains(fmt.Sprint(err), test.wantError) {
			t.Errorf("%s: got the error %v, want %q", test.script, err, test.wantError)
		}
		if after := project.ReadTests(source.Path); after.Author != project.ByClew || len(after.Tests) != 2 || !strings.Contains(after.Text, test.wantText) {
			t.Errorf("%s left\n%s", test.script, after.Text)
		}
	}
}

func TestTheHeaderThatSourcesShare(t *testing.T) {
	const old, recent, other, own = "/* Copyright 2019 Acme */\n\n", "/* Copyright 2024 Acme */\n\n", "// Licensed by another\n", "// Acme only\n"
	for _, test := range []struct {
		plugin  string
		headers []string
		want    string
	}{
		{"", []string{old, recent, other}, recent},
		{"", []string{old, "\ufeff" + strings.ReplaceAll(old, "\n", "\r\n"), recent, ""}, old},
		{"", []string{old, "", ""}, ""},
		{"org.apache.rat:apache-rat-plugin", []string{old, "", ""}, old},
		{"org.apache.rat:apache-rat-plugin", []string{other, "", "", "", ""}, ""},
		{"", []string{own, own}, ""},
		{"org.apache.maven.plugins:maven-checkstyle-plugin", []string{own, own}, own},
	} {
		files := map[string]string{}
		for i, header := range test.headers {
			files[fmt.Sprintf("src/main/java/shop/C%d.java", i)] = header + "package shop;"
		}
		style, source := newStyle(t, files)
		style.Module.Plugins = []string{test.plugin}
		printed := source.Text
		applies, err := style.Apply(t.Context(), []*project.TestSource{source})
		after := project.ReadTests(source.Path)
		if err != nil || after.Author != project.ByClew || applies && after.Header() != test.want || test.want == "" && after.Text != printed || applies != (test.want != "") {
			t.Errorf("%q: %v; got\n%s", test.headers, err, after.Text)
		}
	}
}

func TestOnlySomeLoggedErrorsAreFailures(t *testing.T) {
	for output, fails := range map[string]bool{
		"[ERROR] Processed 2 files in 1s (Formatted: 1, Skipped: 0, Unchanged: 0, Failed: 1, Readonly: 0)": true,
		`[ERROR] An internal error occurred during: "Periodic workspace save.".`:                           false,
	} {
		if err := loggedFailure(mavenFormatters, []byte(output)); (err != nil) != fails {
			t.Errorf("%s: got %v", output, err)
		}
	}
}

const quickJVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

// checkRealBuild runs a build tool's formatters, and checks that they leave their traces in Clew's file and in no other.
func checkRealBuild(t *testing.T, tool string, files map[string]string, plugins []string, traces ...string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil || testing.Short() {
		t.Skip("this needs " + tool)
	}
	const untidy = "package shop;\nimport java.util.List;\nimport org.junit.Test;\nclass   CartTest {  }"
	files["src/main/java/shop/CartTest.java"], files["src/test/java/till/CartTest.java"] = untidy, untidy
	style, source := newStyle(t, files)
	jdk, err := classpath.FindJDK()
	if err != nil {
		t.Fatal(err)
	}
	style.JDK, style.Module.Plugins, style.Module.Tasks = jdk, plugins, plugins
	style.Module.RunBuild = func(ctx context.Context, args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, tool, args...)
		// These builds are over too soon to gain from the optimizing compiler.
		cmd.Dir, cmd.Env = style.Module.Dir, append(os.Environ(), "MAVEN_OPTS="+quickJVM, "GRADLE_OPTS="+quickJVM,
			"GRADLE_USER_HOME="+filepath.Join(javatest.Root(), "build", "tools", "gradle-home"))
		output, err := cmd.CombinedOutput()
		if err != nil {
			return nil, fmt.Errorf("%w\n%s", err, output)
		}
		return output, nil
	}
	if _, err := style.Apply(t.Context(), []*project.TestSource{source}); err != nil {
		t.Fatal(err)
	}
	after := project.ReadTests(source.Path)
	for _, trace := range traces {
		if !strings.Contains(after.Text, trace) || after.Author != project.ByClew {
			t.Errorf("want %q in a file of Clew's own:\n%s", trace, after.Text)
		}
	}
	for name, text := range files {
		if got := project.ReadTests(filepath.Join(style.Module.Dir, name)).Text; got != text {
			t.Errorf("%s has become\n%s", name, got)
		}
	}
}

// The POM selects every file, which a property on the command line could not undo, and has its style in an execution.
func TestMavenFormatsNoOtherFile(t *testing.T) {
	const pom = `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version><build><plugins>
<plugin><groupId>io.spring.javaformat</groupId><artifactId>spring-javaformat-maven-plugin</artifactId><version>0.0.47</version>
  <configuration><includes><include>**/*.java</include></includes></configuration></plugin>
<plugin><groupId>com.mycila</groupId><artifactId>license-maven-plugin</artifactId><version>4.6</version><configuration><licenseSets>
  <licenseSet><inlineHeader>Copyright of tests</inlineHeader><includes><include>src/test/**</include></includes></licenseSet>
  <licenseSet><inlineHeader>Copyright of code</inlineHeader><includes><include>src/main/**</include></includes></licenseSet>
</licenseSets></configuration></plugin>
<plugin><groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>2.43.0</version>
  <executions><execution><goals><goal>check</goal></goals>
  <configuration><java><importOrder><order>org,java</order></importOrder></java></configuration></execution></executions></plugin>
</plugins></build></project>`
	plugins := []string{"io.spring.javaformat:spring-javaformat-maven-plugin", "com.mycila:license-maven-plugin", "com.diffplug.spotless:spotless-maven-plugin"}
	checkRealBuild(t, "mvn", map[string]string{"pom.xml": pom}, plugins, "Copyright of tests", "\tvoid first", "Test;\n\nimport java")
}

func TestGradleFormatsNoOtherFile(t *testing.T) {
	if os.Getenv("CLEW_TEST_GRADLE_FORMAT") == "" {
		t.Skip("this starts a Gradle daemon, so it runs only with CLEW_TEST_GRADLE_FORMAT=1")
	}
	const script = `buildscript {
    repositories { mavenCentral() }
    dependencies { classpath 'io.spring.javaformat:spring-javaformat-gradle-plugin:0.0.47', 'com.diffplug.spotless:spotless-plugin-gradle:6.25.0' }
}
['java', 'io.spring.javaformat', 'com.diffplug.spotless'].each { apply plugin: it }
spotless { java { licenseHeader '/* MIT */' } }
formatTest.dependsOn formatMain, compileJava
spotlessJava.mustRunAfter formatTest
`
	files := map[string]string{"settings.gradle": "", "gradle.properties": "org.gradle.daemon.idletimeout=60000\norg.gradle.jvmargs=" + quickJVM, "build.gradle": script}
	checkRealBuild(t, "gradle", files, []string{"checkFormatTest", "spotlessCheck"}, "/* MIT */\npackage", "\tvoid first")
}
