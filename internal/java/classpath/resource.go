package classpath

// Resources returns the contents of each file of this name on the classpath, in order. It passes over those that it cannot read.
func (p *Path) Resources(name string) (contents [][]byte) {
	for _, e := range p.search {
		if data, err := readResource(e, name); err == nil {
			contents = append(contents, data)
		}
	}
	return contents
}

func readResource(e entry, name string) ([]byte, error) {
	if j, ok := e.(*jar); ok {
		for _, f := range j.resources {
			if f.Name == name {
				return inflate(f)
			}
		}
	}
	return e.read(name)
}
