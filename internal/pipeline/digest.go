package pipeline

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"clew/internal/project"
	"clew/internal/report"
)

// settingsDigest covers all that bears on the tests of a module's classes, but for the classes themselves and the build
// of Clew. It holds no path of this machine, so that shards can compare it. [Options] says which of its fields count.
func (m *module) settingsDigest() []byte {
	r, opts := m.run, *m.opts
	opts.JUnit, opts.Release = m.JUnit, m.Release // whether they come from a flag or from the build
	settings := []any{opts, m.path.JDK().Version, m.jvmArgs, m.Environment, m.mockito, m.hasMockito, m.inlineMocks, m.TestNG, r.solverPath != "", r.strategies.configuration()}
	for _, property := range m.PathProperties {
		name, _, _ := strings.Cut(property, "=")
		settings = append(settings, name)
	}
	for _, jar := range r.strategies.jars() {
		settings = append(settings, jar.SHA256)
	}
	if r.baseline != nil {
		settings = append(settings, r.baseline.Digest())
	}
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(settings); err != nil {
		panic(err) // An option has a type that JSON cannot hold.
	}
	return hash.Sum(nil)
}

// inputsOf identifies all that a class's tests were made from: the settings, the classes that its search read, and its test files.
func (m *module) inputsOf(target project.Target, classes, files []string) *report.Inputs {
	hash := sha256.New()
	fmt.Fprintf(hash, "%x %s %s\n", m.settingsDigest(), buildID(), target.Package)
	// An edit leaves a file's stamp as it is. Another stamp means other tests, such as those of another branch.
	for _, file := range files {
		fmt.Fprintln(hash, project.ReadTests(file).Stamp().Checksum)
	}
	for _, name := range classes {
		digest, known := m.digests[name]
		if !known {
			data, _ := m.path.Bytes(name) // A missing class counts as empty, so that its arrival is a change.
			// Tests may no longer name a class that has moved to the runtime classpath.
			digest = sha256.Sum256(strconv.AppendBool(data, m.path.Exported(name)))
			m.digests[name] = digest
		}
		fmt.Fprintf(hash, "%s %x\n", name, digest)
	}
	return &report.Inputs{Classes: classes, Digest: fmt.Sprintf("%x", hash.Sum(nil))}
}

// buildID changes with each build of Clew, so that a mended one does not skip the classes that a faulty one did.
// If the program cannot read itself, no other run has the same id.
var buildID = sync.OnceValue(func() string {
	program, _ := os.Executable() // If it fails, so does Open.
	file, err := os.Open(program)
	if err != nil {
		return time.Now().String()
	}
	defer file.Close()
	// A cryptographic hash would take a good part of a short run.
	hash := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if _, err := io.Copy(hash, file); err != nil {
		return time.Now().String()
	}
	return strconv.FormatUint(uint64(hash.Sum32()), 16)
})
