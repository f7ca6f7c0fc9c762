package classfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxRelease is the newest Java version whose class files [Parse] accepts.
const MaxRelease = 25

const (
	magic           = "\xca\xfe\xba\xbe"
	majorOfRelease0 = 44
	maxCodeSize     = 65535
	// maxAnnotationDepth bounds the recursion that a damaged file can ask for.
	maxAnnotationDepth = 64
)

// Every error of this package wraps one of these.
var (
	ErrNotClass  = errors.New("not a class file")
	ErrCutOff    = errors.New("the class file is cut off")
	ErrTooNew    = errors.New("the class file is too new")
	ErrMalformed = errors.New("malformed class file")
)

// Parse reads a class file. The result refers to data, which must not change afterwards.
func Parse(data []byte) (*Class, error) {
	if !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]) {
		return nil, fmt.Errorf("%w: it does not start with 0xCAFEBABE; compile the source with javac", ErrNotClass)
	}
	c := new(Class)
	r := &reader{data: data, pool: &c.Pool}
	r.take(len(magic))
	c.Minor, c.Major = uint16(r.u2()), uint16(r.u2())
	if c.Release() > MaxRelease {
		return nil, fmt.Errorf("%w: it is for Java %d, and Clew reads up to Java %d; compile with --release %d or lower",
			ErrTooNew, c.Release(), MaxRelease, MaxRelease)
	}
	if c.Release() < 1 {
		r.fail(malformed("no Java has the version %d.%d", c.Major, c.Minor))
	}
	c.Pool.read(r)
	c.Flags = Flags(r.u2())
	c.Name, c.Super, c.Interfaces = r.class(), r.optionalClass(), r.classes()
	c.Fields = r.fields()
	c.Methods = r.methods()
	r.attributes(func(name string) { r.classAttribute(c, name) })
	if len(r.data) > 0 {
		r.fail(malformed("%d bytes follow its end", len(r.data)))
	}
	if r.err != nil {
		return nil, fmt.Errorf("%w; compile it again", r.err)
	}
	return c, nil
}

func (r *reader) classAttribute(c *Class, name string) {
	switch name {
	case "SourceFile":
		c.SourceFile = r.utf8()
	case "EnclosingMethod":
		c.EnclosingClass = r.class()
	case "PermittedSubclasses":
		c.Permitted = r.classes()
	case "InnerClasses":
		c.InnerClasses = make([]InnerClass, r.count(8))
		for i := range c.InnerClasses {
			c.InnerClasses[i] = InnerClass{r.class(), r.optionalClass(), r.optionalUTF8(), Flags(r.u2())}
		}
	case "BootstrapMethods":
		c.Bootstraps = r.bootstraps()
	case "Record":
		c.IsRecord, c.Record = true, r.recordComponents()
	case "Module":
		c.Module = r.module()
	default:
		c.late = c.late.keep(name, r.data)
		r.declarationAttribute(name, &c.Flags, &c.Signature, &c.Annotations)
	}
}

// declarationAttribute reads the attributes that classes, fields and methods have in common.
func (r *reader) declarationAttribute(name string, flags *Flags, signature *string, annotations *[]string) {
	switch name {
	case "Signature":
		*signature = r.utf8()
	case "Synthetic": // the spelling of the flag before Java 5
		*flags |= Synthetic
	case "Deprecated": // which a tag in a comment gives too
		if !slices.Contains(*annotations, Deprecated) {
			*annotations = append(*annotations, Deprecated)
		}
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations":
		for range r.count(4) {
			start := r.data
			name := r.annotation(0)
			if !slices.Contains(*annotations, name) {
				*annotations = append(*annotations, name)
			}
			if name == Deprecated && isForRemoval(reader{data: start, pool: r.pool}) {
				*annotations = append(*annotations, ForRemoval)
			}
		}
	}
}

func (r *reader) fields() []*Field {
	store := make([]Field, r.count(8))
	fields := make([]*Field, len(store))
	for i := range store {
		f := &store[i]
		fields[i] = f
		f.Flags, f.Name, f.Desc = Flags(r.u2()), r.utf8(), r.utf8()
		if r.err == nil && (f.Desc == "" || typeLength(f.Desc) != len(f.Desc)) {
			r.fail(malformed("field %q has the descriptor %q", f.Name, f.Desc))
		}
		r.attributes(func(name string) {
			if name == "ConstantValue" {
				f.Constant = r.u2()
				return
			}
			f.late = f.late.keep(name, r.data)
			r.declarationAttribute(name, &f.Flags, &f.Signature, &f.Annotations)
		})
	}
	return fields
}

func (r *reader) methods() []*Method {
	store := make([]Method, r.count(8))
	codes := make([]Code, len(store))
	methods := make([]*Method, len(store))
	for i := range store {
		m := &store[i]
		methods[i] = m
		m.pool = r.pool
		m.Flags, m.Name, m.Desc = Flags(r.u2()), r.utf8(), r.utf8()
		if r.err == nil && !walkDescriptor(m.Desc, func(string) {}) {
			r.fail(malformed("method %q has the descriptor %q", m.Name, m.Desc))
		}
		r.attributes(func(name string) {
			switch name {
			case "Code":
				m.Code = &codes[i]
				r.code(m)
			case "Exceptions":
				m.Exceptions = r.classes()
			case "MethodParameters":
				m.parameters = r.data
			default:
				m.late = m.late.keep(name, r.data)
				r.declarationAttribute(name, &m.Flags, &m.Signature, &m.Annotations)
			}
		})
		if r.err == nil && (m.Code == nil) != (m.Flags&(Abstract|Native) != 0) {
			r.fail(malformed("method %q must have code if, and only if, it is neither abstract nor native", m.Name))
		}
	}
	return methods
}

func (r *reader) code(m *Method) {
	c := m.Code
	c.MaxStack, c.MaxLocals = r.u2(), r.u2()
	c.Bytes = r.take(int(r.s4()))
	if len(c.Bytes) == 0 || len(c.Bytes) > maxCodeSize {
		r.fail(malformed("method %q has %d bytes of code", m.Name, len(c.Bytes)))
	}
	if n := r.count(8); n > 0 {
		c.Handlers = make([]Handler, n)
		for i := range c.Handlers {
			c.Handlers[i] = Handler{r.u2(), r.u2(), r.u2(), r.optionalClass()}
		}
	}
	r.attributes(func(name string) {
		switch name {
		case "LineNumberTable":
			n := r.count(4)
			c.Lines = slices.Grow(c.Lines, n)
			for range n {
				c.Lines = append(c.Lines, Line{r.u2(), r.u2()})
			}
		case "LocalVariableTable":
			m.locals = r.data
		case "LocalVariableTypeTable":
			m.localTypes = r.data
		}
	})
	slices.SortStableFunc(c.Lines, func(a, b Line) int { return cmp.Compare(a.PC, b.PC) })
}

func (r *reader) bootstraps() []Bootstrap {
	bootstraps := make([]Bootstrap, r.count(4))
	for i := range bootstraps {
		method, err := r.pool.handle(r.u2())
		r.fail(err)
		args := make([]int, r.count(2))
		for j := range args {
			args[j] = r.u2()
		}
		bootstraps[i] = Bootstrap{method, args}
	}
	return bootstraps
}

func (r *reader) recordComponents() []RecordComponent {
	components := make([]RecordComponent, r.count(6))
	for i := range components {
		c := &components[i]
		c.Name, c.Desc = r.utf8(), r.utf8()
		r.attributes(func(name string) {
			if name == "Signature" {
				c.Signature = r.utf8()
			}
		})
	}
	return components
}

// annotation skips an annotation's elements and returns the name of its class.
func (r *reader) annotation(depth int) string {
	desc := r.utf8()
	for range r.count(5) {
		r.take(2)
		r.skipElement(depth)
	}
	return strings.TrimSuffix(strings.TrimPrefix(desc, "L"), ";")
}

func (r *reader) skipElement(depth int) {
	if depth > maxAnnotationDepth {
		r.fail(malformed("annotations are nested more than %d deep", maxAnnotationDepth))
		return
	}
	switch r.u1() {
	case 'e':
		r.take(4)
	case '@':
		r.annotation(depth + 1)
	case '[':
		for range r.count(3) {
			r.skipElement(depth + 1)
		}
	default:
		r.take(2)
	}
}
