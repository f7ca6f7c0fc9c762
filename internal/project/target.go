// Package project connects a run to the user's files: it finds the classes that
// they named, and decides where the tests go.
//
// [Resolve] turns names into targets. Most first runs fail here, so a name that
// is not found gets a diagnosis (missing.go): a look at the files around the
// classpath (survey.go), bounded so that it is quick even from the root of a
// disk, tells a slip in the name from a wrong classpath or uncompiled source.
//
// [Place] names a target's test file and [Placement.Write] saves it. The rule is
// that a person's work is never lost. Each file is stamped with its subject and
// a checksum, and only a file whose stamp still holds is written to. [Earlier] finds
// the files that a later run starts from.
//
// An error's first line gives the cause, and its later lines the remedy.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// A Target is a class to write tests for, together with its nested classes.
type Target struct {
	Name    string           // the binary name, such as "com.example.Cart$Item"
	Class   *classfile.Class // nil until [Target.On] loads it
	Package string           // of the tests, dotted; "" is the default package
	Skip    string           // why the class gets no tests, if it gets none
	// Broken says that the reason is a fault in the class's file.
	Broken bool
	// SourceFile is the file name that the class gives, if any, and Size the bytes of its code.
	SourceFile string
	Size       int
	// Spot is set if the user named the source file.
	Spot Spot
	// Purpose, if set, follows the subject's name in that of the test class.
	Purpose string

	path *classpath.Path
	// testStem and firstName, if set, give the name that its tests got elsewhere: the stem, and which of the stem's names.
	testStem  string
	firstName int
}

// On returns the target with its class, as a path has it. A list of targets holds no classes, so that it may be long.
func (t Target) On(path *classpath.Path) (Target, error) {
	var err error
	t.Class, err = path.Load(internalName(t.Name))
	t.path = path
	return t, err
}

// stem is the part of the test class's name that comes from the subject.
func (t Target) stem(flat bool) string {
	simple := lastWord(t.Name)
	if t.Class == nil {
		return cmp.Or(t.testStem, simple)
	}
	nesting, nested := t.Class.Nesting()
	switch {
	case !nested:
		return simple
	case flat:
		return nesting.SimpleName
	}
	return strings.ReplaceAll(simple, "$", "")
}

// hasNeighbour reports whether the classpath has a class of that simple name in
// the tests' package.
func (t Target) hasNeighbour(simple string) bool {
	if t.path == nil {
		return false
	}
	_, err := t.path.Load(internalName(strings.TrimPrefix(t.Package+"."+simple, ".")))
	return !errors.Is(err, classpath.ErrNotFound)
}

// An obstacle is the reason that a class can get no tests. It fails the run if
// the user named the class, and only skips a class that came with its package.
type obstacle struct{ cause, remedy string }

func (o *obstacle) errorFor(class string) error {
	if o.remedy == "" {
		return fmt.Errorf("cannot test %s: %s", class, o.cause)
	}
	return fmt.Errorf("cannot test %s: %s\n  %s", class, o.cause, o.remedy)
}

func (o *obstacle) String() string { return strings.TrimSuffix(o.cause+"; "+o.remedy, "; ") }

type resolver struct {
	path        *classpath.Path
	testPackage *string
}

// Resolve finds the classes that targets name, each once, in the order given. A
// target is a class (a.B, a/B.class, a.B$Inner or a.B.Inner), or else it stands for top-level
// classes: those of a package and its subpackages, of a glob, of a directory or JAR on the path, or of a source file (sourcetarget.go).
//
// If method is not "", classes without a public method of that name are skipped.
// testPackage is the package of the tests, or nil for each subject's own, unless a signed or sealed JAR closes that. At
// least one of the results is not skipped.
func Resolve(path *classpath.Path, targets []string, method string, testPackage *string) ([]Target, error) {
	if len(targets) == 0 {
		return nil, errors.New("no class or package to test")
	}
	r := resolver{path, testPackage}
	var resolved []Target
	lines := map[string]int{}
	for _, typed := range targets {
		found, err := r.resolve(typed)
		if err != nil {
			return nil, err
		}
		for _, t := range found {
			if line, seen := lines[t.Name]; !seen {
				lines[t.Name] = t.Spot.Line
				resolved = append(resolved, t)
			} else if line != t.Spot.Line {
				return nil, fmt.Errorf("%s is in %s, and so is an earlier target\n  a line must be its class's only target: run Clew once for each", typed, t.Name)
			}
		}
	}
	if method != "" {
		if err := r.restrict(resolved, method); err != nil {
			return nil, err
		}
	}
	return resolved, nil
}

func (r resolver) resolve(typed string) ([]Target, error) {
	_, statErr := os.Stat(typed)
	isFile, dotted := statErr == nil, dottedName(typed)
	switch {
	case IsSource(typed):
		return r.resolveSource(typed)
	case isFile && (!isQualifiedName(typed) || !isDirectory(typed)) && strings.ContainsAny(typed, `./\`):
		return r.resolveFile(typed)
	case isGlob(typed):
		return r.resolveGlob(typed)
	case slices.Contains(strings.Split(dotted, "."), ""), strings.Contains(typed, "/") && IsArchive(typed):
		return nil, r.missing(typed)
	case isFile && isDirectory(typed) && !slices.ContainsFunc(r.path.Names(), func(name string) bool { return isOrIsIn(name, dotted) }):
		return r.resolveFile(typed)
	}
	return r.resolveName(dotted)
}

func (r resolver) resolveName(typed string) ([]Target, error) {
	for _, name := range Readings(typed) {
		class, err := r.path.Load(name)
		if errors.Is(err, classpath.ErrNotFound) {
			continue
		}
		if r.path.InJDK(name) {
			return nil, partOfJDK(typed)
		}
		if wrong, ok := errors.AsType[*classpath.WrongNameError](err); ok {
			return nil, r.misplaced(typed, wrong)
		}
		t, blocked := r.target(name, class, err)
		if blocked != nil {
			return nil, blocked.errorFor(t.Name)
		}
		return []Target{t}, nil
	}
	return r.resolvePackage(typed)
}

// Readings lists the internal names that a dotted name may stand for: a/B/C, then a/B$C, then a$B$C.
func Readings(dotted string) []string {
	names := []string{internalName(dotted)}
	for {
		name := names[len(names)-1]
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return names
		}
		names = append(names, name[:slash]+"$"+name[slash+1:])
	}
}

func (r resolver) resolvePackage(dotted string) ([]Target, error) {
	prefix := internalName(dotted) + "/"
	if !r.mayHavePackage(prefix) {
		return nil, r.missing(dotted)
	}
	names := slices.DeleteFunc(r.path.Names(), func(name string) bool { return !strings.HasPrefix(name, prefix) })
	if len(names) == 0 {
		return nil, r.missing(dotted)
	}
	return r.resolveAll(names, dotted, "package "+dotted)
}

// resolveAll makes targets of the top-level classes with code among some names. They are a group that the user typed.
func (r resolver) resolveAll(names []string, typed, group string) ([]Target, error) {
	var targets []Target
	var firstErr error
	usable := false
	for _, name := range names {
		r.path.Trim()
		class, err := r.path.Load(name)
		if err == nil && !r.standsForPackage(class) {
			continue
		}
		t, blocked := r.target(name, class, err)
		targets = append(targets, t)
		if blocked == nil {
			usable = true
		} else if firstErr == nil {
			firstErr = blocked.errorFor(t.Name)
			if wrong, ok := errors.AsType[*classpath.WrongNameError](err); ok {
				firstErr = r.misplaced(typed, wrong)
			}
		}
	}
	switch {
	case usable:
		return targets, nil
	case firstErr != nil:
		return nil, firstErr
	}
	return nil, fmt.Errorf("%s has no code to test, only interfaces and annotations\n  name the package of their implementations", group)
}

func (r resolver) standsForPackage(c *classfile.Class) bool {
	_, nested := c.Nesting()
	return !nested && !c.Flags.Has(classfile.Synthetic) && r.hasCode(c)
}

func (r resolver) hasCode(c *classfile.Class) bool {
	if c.Flags.Has(classfile.Annotation) {
		return false
	}
	return slices.ContainsFunc(c.Methods, hasBody) || slices.ContainsFunc(r.path.Nested(c), func(nested *classfile.Class) bool {
		return slices.ContainsFunc(nested.Methods, hasBody)
	})
}

func hasBody(m *classfile.Method) bool {
	return m.Code != nil && m.Name != "<clinit>" && !m.Flags.Has(classfile.Synthetic)
}

// sealedSuffix makes the package of the tests for a class whose own package is closed to them.
const sealedSuffix = ".clew"

// target makes a Target of the outcome of loading name.
func (r resolver) target(name string, class *classfile.Class, loadErr error) (Target, *obstacle) {
	t := Target{Name: classfile.JavaName(name), Class: class, Package: packageOf(classfile.JavaName(name))}
	if r.testPackage != nil {
		t.Package = *r.testPackage
	} else if t.Package != "" && r.path.IsSealed(name) {
		t.Package += sealedSuffix
	}
	blocked := r.obstacle(t, loadErr)
	if blocked != nil {
		t.Skip = blocked.String()
		t.Broken = loadErr != nil && !errors.As(loadErr, new(*classpath.WrongNameError))
	}
	t.Class = nil
	if class != nil {
		t.SourceFile = class.SourceFile
		for _, c := range append(r.path.Nested(class), class) {
			for _, m := range c.Methods {
				if hasBody(m) {
					t.Size += len(m.Code.Bytes)
				}
			}
		}
	}
	return t, blocked
}

// previewMinor marks a class file that uses preview features (JVMS 4.1).
const previewMinor = 0xFFFF

func (r resolver) obstacle(t Target, loadErr error) *obstacle {
	jdk := r.path.JDK()
	switch {
	case errors.Is(loadErr, classfile.ErrCutOff), errors.Is(loadErr, classfile.ErrMalformed):
		return &obstacle{loadErr.Error(), "compile it again, or fetch a fresh copy"}
	case loadErr != nil:
		return &obstacle{cause: loadErr.Error()}
	case t.Class.Release() > jdk.Version:
		return &obstacle{
			fmt.Sprintf("it is compiled for Java %d, but the JDK at %s is Java %d", t.Class.Release(), jdk.Home, jdk.Version),
			fmt.Sprintf("set JAVA_HOME to a JDK %d or later, or compile with --release %d", t.Class.Release(), jdk.Version),
		}
	case t.Class.Minor == previewMinor:
		return &obstacle{"it uses preview features of Java", "compile it without --enable-preview"}
	case !r.hasCode(t.Class):
		return &obstacle{"it has no code", "name a class that implements it"}
	}
	return r.hidden(t)
}

func internalName(dotted string) string { return strings.ReplaceAll(dotted, ".", "/") }

func packageOf(dotted string) string { return dotted[:max(0, strings.LastIndexByte(dotted, '.'))] }

func lastWord(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }
