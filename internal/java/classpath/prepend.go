package classpath

import (
	"slices"
	"sync"
)

// Prepend returns a path with some directories before the entries of p. It shares p's open JARs, whose tables take
// much memory, so it is not to be closed and lasts as long as p does. A directory that cannot be read is left out.
func (p *Path) Prepend(dirs []string) *Path {
	q := &Path{jdk: p.jdk, image: p.image, concealed: p.concealed}
	q.wire()
	q.addAll(slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return slices.Contains(p.paths, dir) }), map[string]entry{})
	q.search, q.given, q.paths = append(q.search, p.search...), append(q.given, p.given...), append(q.paths, p.paths...)
	return q
}

// wire connects what a path remembers to the functions that compute it.
func (p *Path) wire() {
	p.classes.compute, p.modules.compute, p.infos.compute = p.parse, p.image.moduleOf, p.moduleInfo
	p.releases.compute = p.openRelease
	p.names, p.declared, p.origins.compute = sync.OnceValue(p.list), sync.OnceValue(p.readModules), p.findEntry
}

// CompileEntries returns those of [Path.Entries] whose classes tests may name.
func (p *Path) CompileEntries() (paths []string) {
	for i, e := range p.given {
		if !slices.Contains(p.concealed, e) {
			paths = append(paths, p.paths[i])
		}
	}
	return paths
}
