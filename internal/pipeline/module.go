package pipeline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/input/steer"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/suite/junit/dialect"
)

// A module is an open classpath, with all that depends on it.
type module struct {
	run  *run
	opts *Options
	// Module is its description, with the version of JUnit and the release that the options settle on.
	project.Module
	path    *classpath.Path // which also knows the JDK
	records recordDir
	sources *project.SourceFinder

	// jvmArgs go to each JVM that runs its classes, and the properties that they set go to the interpreter.
	jvmArgs    []string
	properties map[string]string
	jvms       *jvms // nil until startJVMs

	steering steer.Steering
	// steeringErrors has one for each entry that does not suit the classpath.
	steeringErrors []error
	// mockito says what the classpath's version has, if tests may use it at all.
	mockito    dialect.Mockito
	hasMockito bool
	// inlineMocks says that its mocks replace final methods too.
	inlineMocks bool
	// habits are the libraries of new test classes. runsBoth says that tests could be for JUnit as well as for TestNG.
	habits   project.Habits
	runsBoth bool

	lessons lessons

	// These are caches.
	libraries map[classpath.Classes]*lookup.Library // one for each Java version among the subjects
	digests   map[string][sha256.Size]byte          // of class files, by name
}

// openModule opens a module's classpath, and starts no JVM. The caller must call close.
func openModule(r *run, spec project.Module, jdk classpath.JDK) (*module, error) {
	path, err := r.session.jars.Open(jdk, project.JoinPath(spec.Classpath...), project.JoinPath(spec.Runtime...))
	if err != nil {
		return nil, err
	}
	for _, warning := range path.Warnings() {
		r.logOnce(slog.LevelWarn, warning, warning) // Modules share many entries.
	}
	opts := r.opts
	m := &module{
		run: r, opts: opts, Module: spec, path: path, records: recordDir{spec.Tests, opts.FlatOutput},
		libraries: map[classpath.Classes]*lookup.Library{}, digests: map[string][sha256.Size]byte{},
	}
	m.sources = project.NewSourceFinder(spec.Sources, path.Entries())
	m.JUnit, m.Release = cmp.Or(opts.JUnit, spec.JUnit), cmp.Or(opts.Release, spec.Release)
	if m.JUnit == 0 {
		m.JUnit = cmp.Or(project.JUnitIn(path), 5)
	}
	m.chooseLibraries(spec)
	// The user's options come last, so that they override the build's.
	var ofBuild steer.Config
	for _, arg := range spec.JVMArgs {
		ofBuild.JVMArgs = append(ofBuild.JVMArgs, steer.Entry{Text: arg})
	}
	m.jvmArgs, m.properties = ofBuild.Then(opts.Steering).Options()
	m.steering, m.steeringErrors = opts.Steering.Resolve(path)
	if !opts.NoMocks && (!opts.Verification.On || opts.isDiff()) {
		m.mockito, m.hasMockito = findMockito(path)
		m.inlineMocks = m.hasMockito && spec.InlinesMocks(path)
	}
	if _, err := m.indirectTarget(); err != nil {
		m.close()
		return nil, err
	}
	return m, nil
}

// variables returns the build's environment by name.
func (m *module) variables() map[string]string {
	variables := map[string]string{}
	for _, variable := range m.Environment {
		name, value, _ := strings.Cut(variable, "=")
		variables[name] = value
	}
	return variables
}

func (m *module) close() {
	if m.jvms != nil {
		m.jvms.close()
	}
	_ = m.path.Close() // It was only read.
}

// findMockito reports whether tests can name a Mockito that is new enough, and what it has.
func findMockito(path *classpath.Path) (features dialect.Mockito, ok bool) {
	has := func(class, method string) bool {
		c, err := path.Load("org/mockito/" + class)
		return err == nil && path.Exported(c.Name) && (method == "" || slices.ContainsFunc(c.Methods, func(m *classfile.Method) bool { return m.Name == method }))
	}
	if !has("Mockito", "lenient") {
		return features, false
	}
	return dialect.Mockito{
		Extension: has("junit/jupiter/MockitoExtension", ""), OpenMocks: has("MockitoAnnotations", "openMocks"), MatchesVarargsByType: has("ArgumentMatcher", "type"),
	}, true
}

// indirectTarget loads the class of --indirect-target and its nested classes, if there is one.
func (m *module) indirectTarget() ([]*classfile.Class, error) {
	if m.opts.IndirectTarget == "" {
		return nil, nil
	}
	class, err := project.ResolveClass(m.path, m.opts.IndirectTarget)
	if err != nil {
		return nil, fmt.Errorf("--indirect-target: %w", err)
	}
	return m.withNested(class), nil
}

func (m *module) withNested(class *classfile.Class) []*classfile.Class {
	return append([]*classfile.Class{class}, m.path.Nested(class)...)
}

// trim forgets the loaded classes, and all that points to them, if they have come to take much memory.
func (m *module) trim() {
	trimmed := m.path.Trim()
	if trimmed {
		clear(m.libraries)
	}
}

// releaseOf is the Java version that a subject's tests are for.
func (m *module) releaseOf(subject *classfile.Class) int {
	return min(subject.Release(), cmp.Or(m.Release, classfile.MaxRelease))
}

// libraryFor returns the classes that tests of a subject may use.
func (m *module) libraryFor(subject *classfile.Class) *lookup.Library {
	classes := m.path.Release(m.releaseOf(subject))
	if m.libraries[classes] == nil {
		m.libraries[classes] = lookup.NewLibrary(m.withoutTests(classes))
	}
	return m.libraries[classes]
}
