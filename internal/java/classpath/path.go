// Package classpath finds classes where a JVM would: in the JDK's module image, then in directories and JARs.
//
// A package that belongs to a JDK module is looked up only there. Any other class comes from the first entry that has
// it. As with the java command, "lib/*" stands for the JARs in lib, a JAR's Class-Path adds more entries, and a
// multi-release JAR shows the classes for the JDK's version. "@file" stands for the entries that the file lists.
//
// Opening reads only the image's header and each JAR's directory. A class is read and parsed when it is first asked
// for, and then shared: a [Path] is safe for concurrent use. Class names are internal names, such as
// "java/lang/String".
package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"clew/internal/java/classfile"
)

// ErrNotFound is wrapped by the error for a class that is neither in the JDK nor on an entry.
var ErrNotFound = errors.New("not found")

// A WrongNameError reports a file that holds another class than its path says. Usually the entry is not the root of
// the package tree.
type WrongNameError struct {
	File      string
	Want, Got string // internal names
}

func (e *WrongNameError) Error() string {
	return fmt.Sprintf("%s holds the class %s, not %s; a classpath entry must be the root of the package tree",
		e.File, classfile.JavaName(e.Got), classfile.JavaName(e.Want))
}

// A Path is a JDK and the user's entries.
type Path struct {
	jdk      JDK
	image    *image
	shelf    *Shelf
	search   []entry  // in look-up order, with those that manifests refer to
	given    []entry  // the ones that the user named
	paths    []string // of given
	warnings []string
	// concealed are the entries whose classes can run, but that tests cannot name.
	concealed []entry
	// held counts the bytes of the user's classes that are in memory.
	held atomic.Int64

	classes  memo[*classfile.Class]
	modules  memo[string]           // the JDK module of a package, or ""
	infos    memo[*classfile.Class] // the module-info of a JDK module
	names    func() []string
	origins  memo[entry] // the entry of a class, or nil
	declared func() map[entry]*classfile.Module

	releases memo[Classes]
	// symbols is the JDK's record of the APIs of older versions, once it is open.
	symbols atomic.Pointer[zip.ReadCloser]
}

// Open opens the entries of classpath, which the system's list separator divides. It fails if there are entries and
// none is usable; otherwise the unusable ones become warnings. An empty classpath gives the JDK alone.
func Open(jdk JDK, classpath string) (*Path, error) { return OpenWith(jdk, classpath, "") }

// OpenWith is Open, with further entries that a build has at run time only, so that no test may name their classes.
func OpenWith(jdk JDK, classpath, runtime string) (*Path, error) {
	return (*Shelf)(nil).Open(jdk, classpath, runtime)
}

// Open is [OpenWith], with the JARs that the shelf has.
func (s *Shelf) Open(jdk JDK, classpath, runtime string) (*Path, error) {
	elements, err := Split(classpath)
	if err != nil {
		return nil, err
	}
	further, err := Split(runtime)
	if err != nil {
		return nil, err
	}
	im, err := openImage(filepath.Join(jdk.Home, "lib", "modules"))
	if err != nil {
		return nil, fmt.Errorf("cannot read the JDK's classes: %w; install the JDK again, or set JAVA_HOME to another", err)
	}
	p := &Path{jdk: jdk, image: im, shelf: s}
	p.wire()

	opened := map[string]entry{}
	p.addAll(elements, opened)
	nameable := len(p.search)
	p.addAll(further, opened)
	p.concealed = p.search[nameable:]
	if len(p.given) == 0 && len(p.warnings) > 0 {
		return nil, errors.Join(errors.New(strings.Join(p.warnings, "\n  ")), p.Close())
	}
	return p, nil
}

func (p *Path) addAll(elements []string, opened map[string]entry) {
	for _, element := range elements {
		for _, path := range expand(element) {
			if err := p.add(path, opened); err != nil {
				p.warnings = append(p.warnings, fmt.Sprintf("classpath entry %q %v", path, err))
			}
		}
	}
}

func (p *Path) add(path string, opened map[string]entry) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return unreadable(err)
	}
	e, err := p.open(path, opened)
	if err == nil && !slices.Contains(p.paths, path) {
		p.given, p.paths = append(p.given, e), append(p.paths, path)
	}
	return err
}

func (p *Path) open(path string, opened map[string]entry) (entry, error) {
	if e := opened[path]; e != nil {
		return e, nil
	}
	e, err := p.shelf.openEntry(path, p.jdk.Version)
	if err != nil {
		return nil, err
	}
	opened[path], p.search = e, append(p.search, e)
	if j, ok := e.(*jar); ok {
		for _, ref := range j.references() {
			_, _ = p.open(ref, opened) // manifests name optional JARs, which a JVM skips in silence
		}
	}
	return e, nil
}

// Close releases the open files. The classes loaded so far stay valid.
func (p *Path) Close() error {
	err := p.image.file.Close()
	for _, e := range p.search {
		err = errors.Join(err, e.Close())
	}
	if symbols := p.symbols.Load(); symbols != nil {
		err = errors.Join(err, symbols.Close())
	}
	return err
}

// JDK returns the JDK that p was opened with.
func (p *Path) JDK() JDK { return p.jdk }

// Entries returns the absolute paths of the usable entries, in order.
func (p *Path) Entries() []string { return slices.Clone(p.paths) }

// Warnings returns one message for each entry that was left out.
func (p *Path) Warnings() []string { return slices.Clone(p.warnings) }

// Load returns the named class: the same pointer every time, until [Path.Trim] forgets it.
func (p *Path) Load(name string) (*classfile.Class, error) { return p.classes.get(name) }

// maxHeld is how much of the user's classes Trim leaves in memory. Most projects never get there.
const maxHeld = 16 << 20

// Trim forgets the user's classes if they have come to take much memory, and reports whether it did.
func (p *Path) Trim() bool {
	if p.held.Load() < maxHeld {
		return false
	}
	p.held.Store(0)
	for name := range p.classes.results.Range {
		if !p.InJDK(name.(string)) {
			p.classes.results.Delete(name)
		}
	}
	return true
}

// Bytes returns the named class's file, in a new slice.
func (p *Path) Bytes(name string) ([]byte, error) {
	data, _, err := p.read(name)
	return data, err
}

func (p *Path) parse(name string) (*classfile.Class, error) {
	if join := classfile.Join(name); join != nil {
		return join, nil
	}
	data, file, err := p.read(name)
	if err != nil {
		return nil, err
	}
	c, err := parseNamed(data, file, name)
	if err == nil && !p.InJDK(name) {
		p.held.Add(int64(len(data)))
	}
	return c, err
}

// parseNamed parses a file that must hold the named class.
func parseNamed(data []byte, file, name string) (*classfile.Class, error) {
	c, err := classfile.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if c.Name != name {
		return nil, &WrongNameError{File: file, Want: name, Got: c.Name}
	}
	return c, nil
}

// read returns a class's bytes, and their origin for messages.
func (p *Path) read(name string) (data []byte, origin string, err error) {
	if !validName(name) {
		return nil, "", fmt.Errorf("class %q %w: that is not a class name", name, ErrNotFound)
	}
	module, err := p.moduleOf(name)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", p.image.file.Name(), err)
	}
	if module != "" {
		return p.readJDK(module, name)
	}
	file := name + ".class"
	for _, e := range p.search {
		data, err := e.read(file)
		if errors.Is(err, ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, "", fmt.Errorf("%s: %w", e.describe(file), err)
		}
		return data, e.describe(file), nil
	}
	return nil, "", fmt.Errorf("class %s %w on the classpath", classfile.JavaName(name), ErrNotFound)
}

func resourceName(module, class string) string { return "/" + module + "/" + class + ".class" }

func (p *Path) readJDK(module, name string) (data []byte, origin string, err error) {
	resource := resourceName(module, name)
	origin = p.image.file.Name() + "!" + resource
	data, err = p.image.read(resource)
	if errors.Is(err, ErrNotFound) {
		return nil, "", fmt.Errorf("class %s %w in JDK %d, whose module %s owns that package",
			classfile.JavaName(name), err, p.jdk.Version, module)
	}
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", origin, err)
	}
	return data, origin, nil
}

// validName reports whether name is a class name (JVMS 4.2.1) that, taken as a path, stays inside its entry.
func validName(name string) bool {
	return !strings.ContainsAny(name, ".;[\\\x00") && !strings.Contains("/"+name+"/", "//") && filepath.IsLocal(name+".class")
}

func packageOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

func (p *Path) moduleOf(class string) (string, error) {
	pkg := packageOf(class)
	if pkg == "" {
		return "", nil
	}
	return p.modules.get(classfile.JavaName(pkg))
}

func (p *Path) moduleInfo(module string) (*classfile.Class, error) {
	data, _, err := p.readJDK(module, "module-info")
	if err != nil {
		return nil, err
	}
	return classfile.Parse(data)
}

// InJDK reports whether name is in a package of the JDK, so that the class can come from nowhere else.
func (p *Path) InJDK(name string) bool {
	module, _ := p.moduleOf(name) // Load reports a damaged image
	return module != ""
}

// Exported reports whether code on the classpath may refer to the class's package. That is false only for the
// packages that a JDK module keeps to itself or to its friends, and for the classes that are there only at run time.
func (p *Path) Exported(name string) bool {
	module, _ := p.moduleOf(name)
	if module == "" {
		has := func(e entry) bool { return e.has(name + ".class") }
		return !slices.ContainsFunc(p.concealed, has) || slices.ContainsFunc(p.search[:len(p.search)-len(p.concealed)], has)
	}
	info, err := p.infos.get(module)
	return err == nil && info.Module != nil && info.Module.Exports.Allow(packageOf(name), "")
}

// Names returns the classes on the user's entries, sorted. It goes by file names and opens no class.
func (p *Path) Names() []string { return slices.Clone(p.names()) }

// NamesIn is Names for one of [Path.Entries].
func (p *Path) NamesIn(path string) []string {
	if i := slices.Index(p.paths, path); i >= 0 {
		return namesOn(p.given[i : i+1])
	}
	return nil
}

func (p *Path) list() []string {
	return namesOn(slices.DeleteFunc(slices.Clone(p.given), func(e entry) bool { return slices.Contains(p.concealed, e) }))
}

func namesOn(entries []entry) []string {
	var names []string
	for _, e := range entries {
		for _, file := range e.classFiles() {
			name := strings.TrimSuffix(file, ".class")
			simple := name[strings.LastIndexByte(name, '/')+1:]
			if validName(name) && simple != "module-info" && simple != "package-info" && !strings.HasPrefix(name, "META-INF/") {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Nested returns the member, local and anonymous classes inside c, at any depth, sorted by name. It leaves out those
// that do not load.
func (p *Path) Nested(c *classfile.Class) []*classfile.Class {
	family := []*classfile.Class{c}
	seen := map[string]bool{c.Name: true}
	for i := 0; i < len(family); i++ {
		outer := family[i]
		for _, inner := range outer.InnerClasses {
			if seen[inner.Name] || inner.Outer != outer.Name && inner.Outer != "" {
				continue
			}
			if nested, err := p.Load(inner.Name); err == nil && (inner.Outer != "" || encloses(outer, nested)) {
				seen[inner.Name], family = true, append(family, nested)
			}
		}
	}
	slices.SortFunc(family[1:], func(a, b *classfile.Class) int { return strings.Compare(a.Name, b.Name) })
	return family[1:]
}

func encloses(outer, local *classfile.Class) bool {
	if local.EnclosingClass == "" { // before Java 5, only the name tells
		return strings.HasPrefix(local.Name, outer.Name+"$")
	}
	return local.EnclosingClass == outer.Name
}
