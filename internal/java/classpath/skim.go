package classpath

import "clew/internal/java/classfile"

// Skim is [Path.Load] for a caller that looks through many classes: the path does not keep the class in memory.
func (p *Path) Skim(name string) (*classfile.Class, error) {
	data, file, err := p.read(name)
	if err != nil {
		return nil, err
	}
	return parseNamed(data, file, name)
}
