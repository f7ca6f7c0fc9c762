package amend

import (
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/suite/junit"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Each test class in testdata was written for an earlier Till.
func TestFile(t *testing.T) {
	jdk := javatest.Default(t)
	entries := []string{jdk.Compile(t, map[string]string{"Till.java": read(t, "Till.java")})}
	for _, jar := range strings.Fields("junit junit4 hamcrest assertj testng jcommander slf4j mockito mockito-jupiter byte-buddy byte-buddy-agent objenesis") {
		entries = append(entries, javatest.Jar(t, jar))
	}
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, project.JoinPath(entries...))
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()
	checker := lastcheck.Start(t.Context(), lastcheck.Options{Path: path, Module: project.Module{Classpath: entries}, Log: slog.New(slog.DiscardHandler)})
	defer checker.Close()
	check := func(file *testfile.File) ([]lastcheck.Fault, error) {
		result, err := checker.Check(t.Context(), file, project.ByClew)
		if err != nil {
			return nil, err
		}
		return result.Faults, nil
	}

	for _, name := range []string{"JupiterTest", "VintageTest", "FluentTest"} {
		t.Run(name, func(t *testing.T) {
			file := testfile.Parse(read(t, name+".java"))
			printer, err := junit.NewChecker(junit.Suite{Subject: "shop/Till", ClassName: name, Classes: path}, junit.Options{
				Package: "shop", Version: file.JUnit(), TestNG: file.UsesTestNG(), AssertJ: file.UsesAssertJ(), NoAssertThrows: file.JUnit() == 4, Idiomatic: true,
			})
			if err != nil {
				t.Fatal(err)
			}
			faults, err := check(file)
			if err == nil {
				file, _, err = File(file, faults, Options{Printer: printer, Check: check})
			}
			if err == nil {
				faults, err = check(file)
			}
			if err == nil && *update {
				err = os.WriteFile(filepath.Join("testdata", name+".golden"), []byte(file.Text), 0o600)
			}
			if err != nil || len(faults) > 0 {
				t.Fatal(err, faults)
			}
			if diff := cmp.Diff(read(t, name+".golden"), file.Text); diff != "" {
				t.Error(diff)
			}
		})
	}
}
