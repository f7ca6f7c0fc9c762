package rerun

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// An overlay puts compiled tests before a classpath.
type overlay struct {
	vm.Classes
	compiled map[string][]byte
	loaded   map[string]*classfile.Class
}

// newOverlay holds on to the subject's classes: goals and mutants belong to those very objects, and the classpath may forget them.
func newOverlay(path vm.Classes, compiled map[string][]byte, subject []*classfile.Class) *overlay {
	o := &overlay{Classes: path, compiled: compiled, loaded: map[string]*classfile.Class{}}
	for _, class := range subject {
		o.loaded[class.Name] = class
	}
	return o
}

func (o *overlay) Load(name string) (class *classfile.Class, err error) {
	class = o.loaded[name]
	if class != nil {
		return class, nil
	}
	if data, ok := o.compiled[name+".class"]; ok {
		class, err = classfile.Parse(data)
	} else {
		class, err = o.Classes.Load(name)
	}
	if err == nil && !o.InJDK(name) {
		o.loaded[name] = class
	}
	return class, err
}

// frameOf describes a place on the classpath. It returns the zero Frame for one in the tests.
func (o *overlay) frameOf(place vm.Place) testcase.Frame {
	for name, class := range o.loaded {
		if o.compiled[name+".class"] == nil && slices.Contains(class.Methods, place.Method) {
			return testcase.Frame{Class: name, Method: place.Method.Name, File: class.SourceFile, Line: place.Method.Code.LineAt(place.PC)}
		}
	}
	return testcase.Frame{}
}
