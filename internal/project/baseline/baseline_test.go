package baseline

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
)

const gate = `package p;
public class Gate {
    static int sign(int n) {
        if (n < 0)
            return -1;
        return 1;
    }
    static int either(int n) {
        int k = n > 5 ? 2 : 3;
        return k;
    }
    public static void main(String[] args) {
        int n = Integer.parseInt(args[0]);
        sign(n);
        either(n);
    }
}`

func mustRun(t *testing.T, program string, args ...string) {
	t.Helper()
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func write(t *testing.T, data string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report")
	if err := os.WriteFile(file, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// coveredBranches returns the line of each branch of Gate that the reports are sure of.
func coveredBranches(t *testing.T, classes string, reports ...string) ([]int, error) {
	t.Helper()
	data := []byte(read(t, filepath.Join(classes, "p", "Gate.class")))
	class, err := classfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	coverage, err := cover.New([]*classfile.Class{class})
	if err != nil {
		t.Fatal(err)
	}
	report, err := Read(reports)
	if err != nil {
		return nil, err
	}
	goals, err := report.Covered(coverage, []*classfile.Class{class}, func(string) ([]byte, error) { return data, nil })
	var lines []int
	for goal := range goals.All() {
		if _, _, line := coverage.Describe(goal); coverage.IsBranch(goal) {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines, err
}

func TestReportsOfTheRealJaCoCo(t *testing.T) {
	jdk, dir := javatest.Default(t), t.TempDir()
	classes := jdk.Compile(t, map[string]string{"Gate.java": gate})
	run := func(n string) string {
		file := filepath.Join(dir, n+".exec")
		mustRun(t, jdk.Tool("java"), "-javaagent:"+javatest.Jar(t, "jacoco-agent")+"=includes=p.*,destfile="+file, "-cp", classes, "p.Gate", n)
		return file
	}
	negative, large, xml := run("-1"), run("9"), filepath.Join(dir, "negative.xml")
	mustRun(t, jdk.Tool("java"), "-jar", javatest.Jar(t, "jacoco-cli"), "report", negative, "--classfiles", classes, "--xml", xml)

	// The name of the report is not ASCII, so a reader that took the bytes for UTF-8 would fail.
	encoded := func(name string, e encoding.Encoding) []string {
		text, err := e.NewEncoder().String(strings.NewReplacer("UTF-8", name, "JaCoCo Coverage", "Café").Replace(read(t, xml)))
		if err != nil {
			t.Fatal(err)
		}
		return []string{write(t, text)}
	}
	empty := filepath.Join(dir, "killed.exec")
	if err := os.WriteFile(empty, nil, 0o600); err != nil {
		t.Fatal(err)
	}

	for name, c := range map[string]struct {
		reports []string
		want    []int
	}{
		"one run":            {[]string{negative}, []int{4, 9}},
		"two files":          {[]string{negative, large}, []int{4, 4, 9, 9}},
		"two appended runs":  {[]string{write(t, read(t, negative)+read(t, large))}, []int{4, 4, 9, 9}},
		"the same run twice": {[]string{large, large}, []int{4, 9}},
		// The counts of line 9 say that one side ran, but not which.
		"XML":                     {[]string{xml}, []int{4}},
		"XML with a BOM":          {[]string{write(t, "\ufeff"+read(t, xml))}, []int{4}},
		"Latin-1":                 {encoded("iso-8859-1", charmap.ISO8859_1), []int{4}},
		"a code page":             {encoded("Cp1252", charmap.Windows1252), []int{4}},
		"UTF-16":                  {encoded("UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), []int{4}},
		"an empty execution file": {[]string{empty, large}, []int{4, 9}},
		"both kinds":              {[]string{xml, large}, []int{4, 4, 9}},
	} {
		got, err := coveredBranches(t, classes, c.reports...)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}

	edited := jdk.Compile(t, map[string]string{"Gate.java": strings.Replace(gate, "n < 0", "n < 0 && n > -9", 1)})
	for _, report := range []string{negative, xml} {
		if _, err := coveredBranches(t, edited, report); !errors.Is(err, ErrStale) {
			t.Errorf("%s of an edited class gives %v", filepath.Base(report), err)
		}
	}
	for _, report := range []string{negative, xml} {
		whole := read(t, report)
		if _, err := Read([]string{write(t, whole[:len(whole)-1])}); !strings.Contains(fmt.Sprint(err), "cut off") {
			t.Errorf("%s without its last byte gives %v", filepath.Base(report), err)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for data, want := range map[string]string{
		"":                      "neither an execution file nor an XML report",
		"GROUP,PACKAGE,CLASS\n": "neither an execution file nor an XML report",
		`<?xml version="1.0" encoding="x-own"?><report/>`: `unknown encoding "x-own"; set JaCoCo`,
		"<html></html>":                 "neither an execution file nor an XML report",
		execMagic + "\x10\x06":          "it has format 0x1006",
		execMagic + "\x10\x07" + "\x7f": "it is damaged",
	} {
		if _, err := Read([]string{write(t, data)}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, want %q", data, err, want)
		}
	}
}
