package cover

import (
	"bytes"
	"encoding/base64"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

var sampleDir = flag.String("sample", "", "compare with JaCoCo on every class file under this `directory`")

// A sample is a class file, and where it came from.
type sample struct {
	origin string
	data   []byte
}

func samplesIn(t testing.TB, label, dir string) []sample {
	t.Helper()
	var samples []sample
	err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && strings.HasSuffix(path, ".class") {
			var data []byte
			data, err = os.ReadFile(path)
			samples = append(samples, sample{label + strings.TrimPrefix(path, dir), data})
		}
		return err
	})
	if err != nil || len(samples) == 0 {
		t.Fatalf("found %d classes in %s: %v", len(samples), dir, err)
	}
	return samples
}

// trials returns probe arrays of several densities and, if each is set, one for each probe alone.
func trials(probes int, each bool, random *rand.Rand) []Set {
	var sets []Set
	for _, density := range []float64{0.1, 0.5, 1} {
		set := NewSet(probes)
		for probe := range probes {
			if random.Float64() < density {
				set.Add(probe)
			}
		}
		sets = append(sets, set)
	}
	for probe := 0; each && probe < probes; probe++ {
		sets = append(sets, setOf(probes, probe))
	}
	return sets
}

// compareWithJaCoCo gives the same probe arrays to Count and to JaCoCo's analyzer. The covered counts agree only if
// the probes have the same places and the same order.
func compareWithJaCoCo(t *testing.T, samples []sample, eachProbe bool) {
	t.Helper()
	var input bytes.Buffer
	ours := make([][]Counts, len(samples))
	random := rand.New(rand.NewPCG(1, 2))
	for i, s := range samples {
		class, err := classfile.Parse(s.data)
		if err != nil {
			t.Fatalf("%s: %v", s.origin, err)
		}
		m := mapOf(t, class)
		fmt.Fprint(&input, class.Name, " ", base64.StdEncoding.EncodeToString(s.data))
		for _, set := range trials(m.Probes(), eachProbe, random) {
			bits := bytes.Repeat([]byte{'0'}, m.Probes())
			for probe := range set.All() {
				bits[probe] = '1'
			}
			fmt.Fprintf(&input, " p%s", bits)
			ours[i] = append(ours[i], m.Count(set))
		}
		fmt.Fprintln(&input)
	}
	answers := askJaCoCo(t, &input)
	for i, s := range samples {
		agreed := true
		for trial, got := range ours[i] {
			var want Counts
			if _, err := fmt.Fscanln(answers, &want.Branches, &want.BranchesCovered, &want.Instructions, &want.InstructionsCovered); err != nil {
				t.Fatal(err)
			}
			if got != want && agreed {
				t.Errorf("%s, trial %d: got %+v, JaCoCo has %+v", s.origin, trial, got, want)
				agreed = false
			}
		}
	}
	t.Logf("compared %d classes", len(samples))
}

func askJaCoCo(t *testing.T, input *bytes.Buffer) *bytes.Buffer {
	t.Helper()
	jdk, jacoco := javatest.Default(t), javatest.Jar(t, "jacoco-cli")
	oracle := jdk.CompileDir(t, "testdata/oracle", "-cp", jacoco, "-Xlint:all", "-Werror")
	cmd := exec.Command(jdk.Tool("java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
		"-cp", oracle+string(filepath.ListSeparator)+jacoco, "Oracle")
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return &stdout
}

func TestFilteredConstructsCountAsInJaCoCo(t *testing.T) {
	var samples []sample
	add := func(jdk javatest.JDK, dir string, flags ...string) {
		samples = append(samples, samplesIn(t, fmt.Sprint("javac ", jdk.Version, flags), jdk.CompileDir(t, dir, flags...))...)
	}
	for _, jdk := range javatest.JDKs(t) {
		for _, debug := range []string{"-g", "-g:source,lines", "-g:none"} {
			add(jdk, "testdata/constructs", debug)
			add(jdk, "testdata/modern", debug)
			if jdk.Version >= 21 {
				add(jdk, "testdata/patterns", debug)
			}
		}
	}
	add(javatest.Default(t), "testdata/constructs", "--release", "8")
	compareWithJaCoCo(t, samples, true)
}

func TestLibraryClassesCountAsInJaCoCo(t *testing.T) {
	if *sampleDir != "" {
		compareWithJaCoCo(t, samplesIn(t, *sampleDir, *sampleDir), false)
		return
	}
	var samples []sample
	for _, jdk := range javatest.JDKs(t) {
		path := openPath(t, jdk, "")
		for _, name := range []string{
			"java/io/ObjectInputStream", "java/math/BigDecimal", "java/nio/file/Files", "java/util/Formatter",
			"java/util/concurrent/ConcurrentHashMap", "java/util/regex/Pattern", "java/util/zip/ZipFile",
		} {
			for _, class := range family(t, path, name) {
				data, err := path.Bytes(class.Name)
				if err != nil {
					t.Fatal(err)
				}
				samples = append(samples, sample{fmt.Sprint(class.Name, " of JDK ", jdk.Version), data})
			}
		}
	}
	compareWithJaCoCo(t, samples, false)
}

func openPath(t testing.TB, jdk javatest.JDK, entries string) *classpath.Path {
	t.Helper()
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, entries)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

// family returns a class and those nested in it.
func family(t testing.TB, path *classpath.Path, name string) []*classfile.Class {
	t.Helper()
	class, err := path.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return append([]*classfile.Class{class}, path.Nested(class)...)
}

func mapOf(t testing.TB, classes ...*classfile.Class) *Map {
	t.Helper()
	m, err := New(classes)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func setOf(room int, ids ...int) Set {
	s := NewSet(room)
	for _, id := range ids {
		s.Add(id)
	}
	return s
}

func TestClassesFromEcjAndScalacCountAsInJaCoCo(t *testing.T) {
	jdk, classes := javatest.Default(t), t.TempDir()
	ecj := exec.Command(jdk.Tool("java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", javatest.Jar(t, "ecj"),
		"-17", "-g", "-nowarn", "-proc:none", "-d", classes, "testdata/constructs", "testdata/modern")
	if out, err := ecj.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	using, err := openPath(t, jdk, javatest.Jar(t, "scala")).Bytes("scala/util/Using$")
	if err != nil {
		t.Fatal(err)
	}
	compareWithJaCoCo(t, append(samplesIn(t, "ecj", classes), sample{"scala/util/Using$", using}), true)
}
