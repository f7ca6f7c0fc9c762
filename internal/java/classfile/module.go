package classfile

import "slices"

// A Module is what a module-info declares (JVMS 4.7.25).
type Module struct {
	Name string
	// Open says that it opens all its packages.
	Open           bool
	Requires       []Requirement
	Exports, Opens Grants
}

// A Requirement names a module that another reads.
type Requirement struct {
	Name string
	// Transitive says that whoever reads the other reads this one too.
	Transitive bool
}

// Grants maps a package ("java/util") to the modules that it is exported or opened to. An empty list stands for all.
type Grants map[string][]string

// Allow reports whether a package is granted to a module. The unnamed module is "".
func (g Grants) Allow(pkg, module string) bool {
	friends, ok := g[pkg]
	return ok && (len(friends) == 0 || slices.Contains(friends, module))
}

func (r *reader) module() *Module {
	const open, transitive = 0x20, 0x20
	m := &Module{Name: r.moduleName(), Open: r.u2()&open != 0}
	r.take(2) // version
	for range r.count(6) {
		m.Requires = append(m.Requires, Requirement{r.moduleName(), r.u2()&transitive != 0})
		r.take(2) // version
	}
	m.Exports = r.grants()
	m.Opens = r.grants()
	return m
}

func (r *reader) moduleName() string { return r.keep(r.pool.named(r.u2(), tagModule)) }

func (r *reader) grants() Grants {
	grants := Grants{}
	for range r.count(6) {
		pkg := r.keep(r.pool.named(r.u2(), tagPackage))
		r.take(2) // flags
		grants[pkg] = nil
		for range r.count(2) {
			grants[pkg] = append(grants[pkg], r.moduleName())
		}
	}
	return grants
}
