package classpath

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// An Access says what the tests of one class may do with other classes. If the class is in a module, a build compiles its
// tests into that module, with the modules that it needs on the module path, and the other entries on the classpath.
// The nil Access is that of a class in no module, and allows everything.
type Access struct {
	path *Path
	home entry
	name string
	// resolved holds the modules that the home module needs, and read those of them that it reads.
	resolved, read map[string]bool
}

// AccessFrom returns the access that the tests of a class have.
func (p *Path) AccessFrom(class string) *Access {
	home := p.entryOf(class)
	if home == nil || p.declaredBy(home) == nil {
		return nil
	}
	own := p.declaredBy(home)
	a := &Access{path: p, home: home, name: own.Name, resolved: map[string]bool{}, read: map[string]bool{}}
	for _, r := range own.Requires {
		p.require(r.Name, a.resolved, false)
		p.require(r.Name, a.read, true)
	}
	return a
}

// require adds a module to a set, with those that it requires in turn.
func (p *Path) require(name string, set map[string]bool, onlyTransitive bool) {
	if set[name] {
		return
	}
	set[name] = true
	if module := p.moduleNamed(name); module != nil {
		for _, r := range module.Requires {
			if r.Transitive || !onlyTransitive {
				p.require(r.Name, set, onlyTransitive)
			}
		}
	}
}

// MayName reports whether the module system lets the tests refer to a class.
func (a *Access) MayName(class string) bool {
	if a == nil {
		return true
	}
	if module, _ := a.path.moduleOf(class); module != "" {
		return a.read[module] // Path.Exported knows the JDK's packages.
	}
	e := a.path.entryOf(class)
	if e == nil || e == a.home {
		return true
	}
	module := a.path.declaredBy(e)
	if module == nil {
		name := automaticName(e)
		return a.read[name] || !a.resolved[name]
	}
	return (a.read[module.Name] || !a.resolved[module.Name]) && module.Exports.Allow(packageOf(class), a.name)
}

// MayReflect reports whether the module system lets the tests use the private members of one of the user's classes.
func (a *Access) MayReflect(class string) bool {
	if a == nil {
		return true
	}
	e := a.path.entryOf(class)
	if e == nil || e == a.home {
		return true
	}
	module := a.path.declaredBy(e)
	return module == nil || !a.resolved[module.Name] || module.Open || module.Opens.Allow(packageOf(class), a.name)
}

// entryOf returns the entry that one of the user's classes comes from, or nil.
func (p *Path) entryOf(class string) entry {
	e, _ := p.origins.get(class) // It has no errors.
	return e
}

func (p *Path) findEntry(class string) (entry, error) {
	if i := slices.IndexFunc(p.search, func(e entry) bool { return e.has(class + ".class") }); i >= 0 && !p.InJDK(class) {
		return p.search[i], nil
	}
	return nil, nil
}

// declaredBy returns an entry's module, or nil if it has no module-info that can be read.
func (p *Path) declaredBy(e entry) *classfile.Module { return p.declared()[e] }

func (p *Path) readModules() map[entry]*classfile.Module {
	modules := map[entry]*classfile.Module{}
	for _, e := range p.search {
		if data, err := e.read("module-info.class"); err == nil {
			if info, err := classfile.Parse(data); err == nil {
				modules[e] = info.Module
			}
		}
	}
	return modules
}

// moduleNamed returns the declaration of a module of the JDK or of an entry, or nil.
func (p *Path) moduleNamed(name string) *classfile.Module {
	if info, err := p.infos.get(name); err == nil {
		return info.Module
	}
	for _, e := range p.search {
		if module := p.declaredBy(e); module != nil && module.Name == name {
			return module
		}
	}
	return nil
}

var versionSuffix, separators = regexp.MustCompile(`-\d+(\..*)?$`), regexp.MustCompile(`[^A-Za-z0-9]+`)

// automaticName returns the name that a JAR without a module-info has on the module path, by the rules of java.lang.module.ModuleFinder.
func automaticName(e entry) string {
	j, ok := e.(*jar)
	if !ok {
		return ""
	}
	if name := j.sections[""]["automatic-module-name"]; name != "" {
		return name
	}
	name := versionSuffix.ReplaceAllString(strings.TrimSuffix(filepath.Base(j.path), ".jar"), "")
	return strings.Trim(separators.ReplaceAllString(name, "."), ".")
}
