package classpath

// JARs returns the absolute paths of the open JARs, with those that their manifests refer to.
func (p *Path) JARs() (paths []string) {
	for _, e := range p.search {
		if j, ok := e.(*jar); ok {
			paths = append(paths, j.path)
		}
	}
	return paths
}
