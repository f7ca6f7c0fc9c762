package classfile

import (
	"iter"
	"regexp"
)

var classInSignature = regexp.MustCompile(`L([^;<:.\[()]+)[;<]`)

// Mentions yields the internal name of each class that the pool names, by itself or in a descriptor or a signature.
// That includes the owners of inlined constants. A name may come more than once, and a string literal may look like one.
func (p *Pool) Mentions() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range p.Len() {
			switch tag, _ := p.entry(i); tag {
			case tagClass:
				if name, err := p.ClassName(i); err == nil && !yield(name) {
					return
				}
			case tagUTF8:
				text, _ := p.utf8(i) // A damaged entry names nothing.
				for name := range ClassesIn(text) {
					if !yield(name) {
						return
					}
				}
			}
		}
	}
}

// ClassesIn yields the internal name of each class in a descriptor or a generic signature.
func ClassesIn(signature string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, match := range classInSignature.FindAllStringSubmatch(signature, -1) {
			if !yield(match[1]) {
				return
			}
		}
	}
}
