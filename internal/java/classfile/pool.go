package classfile

import (
	"unicode/utf16"
	"unicode/utf8"
)

// The tags of constant pool entries (JVMS 4.4).
const (
	tagUTF8               = 1
	tagInteger            = 3
	tagFloat              = 4
	tagLong               = 5
	tagDouble             = 6
	tagClass              = 7
	tagString             = 8
	tagFieldref           = 9
	tagMethodref          = 10
	tagInterfaceMethodref = 11
	tagNameAndType        = 12
	tagMethodHandle       = 15
	tagMethodType         = 16
	tagDynamic            = 17
	tagInvokeDynamic      = 18
	tagModule             = 19
	tagPackage            = 20
)

// A Pool is a class's constant pool. It keeps the pool's bytes as one string, so that an ASCII name, which nearly
// every name is, costs no allocation.
type Pool struct {
	raw    string
	starts []uint32 // where each entry's body starts in raw, just after its tag; 0 for an unusable index
}

// A Member is a reference to a field or a method.
type Member struct {
	Class, Name, Desc string
	Interface         bool
}

// A Dynamic is a call site or a constant that a bootstrap method computes.
type Dynamic struct {
	Bootstrap  int // an index into Class.Bootstraps, which the caller must check
	Name, Desc string
}

// A Handle is a method handle constant.
type Handle struct {
	Kind   uint8 // RefGetField to RefInvokeInterface
	Member Member
}

// The kinds of method handles (JVMS 5.4.3.5).
const (
	RefGetField = iota + 1
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// A ConstantKind says which field of a [Constant] holds its value.
type ConstantKind uint8

// The kinds of loadable constants.
const (
	ConstInt ConstantKind = iota + 1
	ConstLong
	ConstFloat
	ConstDouble
	ConstString
	ConstClass
	ConstMethodType
	ConstMethodHandle
	ConstDynamic
)

// A Constant is a value that ldc can load or a bootstrap method can take.
type Constant struct {
	Kind    ConstantKind
	Bits    uint64   // a number: an int is sign-extended, and a float's bits are the low 32
	Text    []uint16 // a string, exactly, lone surrogates included
	Name    string   // a class's name or a method type's descriptor
	Handle  Handle
	Dynamic Dynamic
}

func (p *Pool) read(r *reader) {
	count := r.u2()
	if 3*(count-1) > len(r.data) {
		r.fail(ErrCutOff)
		return
	}
	data := r.data
	starts := make([]uint32, count)
	at := 0
	for i := 1; i < count; i++ {
		if at+3 > len(data) {
			r.fail(ErrCutOff)
			return
		}
		starts[i] = uint32(at + 1)
		switch data[at] {
		case tagUTF8:
			at += 3 + int(data[at+1])<<8 + int(data[at+2])
		case tagClass, tagString, tagMethodType, tagModule, tagPackage:
			at += 3
		case tagMethodHandle:
			at += 4
		case tagInteger, tagFloat, tagFieldref, tagMethodref, tagInterfaceMethodref, tagNameAndType, tagDynamic,
			tagInvokeDynamic:
			at += 5
		case tagLong, tagDouble:
			at += 9
			i++
		default:
			r.fail(malformed("constant #%d has the unknown tag %d", i, data[at]))
			return
		}
	}
	if raw := r.take(at); r.err == nil {
		p.raw, p.starts = string(raw), starts
	}
}

// Len returns one more than the highest index. Index 0 and the index after a long or a double hold nothing.
func (p *Pool) Len() int { return len(p.starts) }

// entry returns the tag of entry i and the pool from its body on. The tag is 0 if there is no such entry.
func (p *Pool) entry(i int) (tag byte, body string) {
	if i < 0 || i >= len(p.starts) || p.starts[i] == 0 {
		return 0, ""
	}
	return p.raw[p.starts[i]-1], p.raw[p.starts[i]:]
}

func be16(s string) int { return int(s[0])<<8 | int(s[1]) }

func be32(s string) uint64 { return uint64(be16(s))<<16 | uint64(be16(s[2:])) }

func wrongEntry(i int, want string) error { return malformed("constant #%d is not %s", i, want) }

func (p *Pool) encoded(i int) (string, error) {
	tag, body := p.entry(i)
	if tag != tagUTF8 {
		return "", wrongEntry(i, "text")
	}
	return body[2 : 2+be16(body)], nil
}

func (p *Pool) utf8(i int) (string, error) {
	s, err := p.encoded(i)
	// The class file's encoding departs from UTF-8 only in sequences that UTF-8 forbids.
	if utf8.ValidString(s) {
		return s, err
	}
	units, err := p.utf16(i)
	return string(utf16.Decode(units)), err
}

// utf16 decodes modified UTF-8 (JVMS 4.4.7), in which each UTF-16 unit is encoded by itself.
func (p *Pool) utf16(i int) ([]uint16, error) {
	s, err := p.encoded(i)
	if err != nil {
		return nil, err
	}
	units := make([]uint16, 0, len(s))
	for s != "" {
		var unit uint16
		var size int
		switch lead := uint16(s[0]); {
		case lead < 0x80:
			unit, size = lead, 1
		case lead&0xe0 == 0xc0 && len(s) >= 2 && s[1]&0xc0 == 0x80:
			unit, size = lead&0x1f<<6|uint16(s[1]&0x3f), 2
		case lead&0xf0 == 0xe0 && len(s) >= 3 && s[1]&0xc0 == 0x80 && s[2]&0xc0 == 0x80:
			unit, size = lead<<12|uint16(s[1]&0x3f)<<6|uint16(s[2]&0x3f), 3
		default:
			return nil, wrongEntry(i, "valid modified UTF-8")
		}
		units, s = append(units, unit), s[size:]
	}
	return units, nil
}

// named returns the text of an entry that is only a reference to a name.
func (p *Pool) named(i int, want byte) (string, error) {
	tag, body := p.entry(i)
	if tag != want {
		return "", wrongEntry(i, "the name of a class or package")
	}
	name, err := p.utf8(be16(body))
	if err == nil && name == "" {
		err = malformed("constant #%d has an empty name", i)
	}
	return name, err
}

// ClassName returns the class at index i: an internal name, or a descriptor if it is an array class.
func (p *Pool) ClassName(i int) (string, error) { return p.named(i, tagClass) }

func (p *Pool) nameAndType(i int) (name, desc string, err error) {
	tag, body := p.entry(i)
	if tag != tagNameAndType {
		return "", "", wrongEntry(i, "a name and type")
	}
	name, err = p.utf8(be16(body))
	if err != nil {
		return "", "", err
	}
	desc, err = p.utf8(be16(body[2:]))
	if err == nil && desc == "" {
		err = malformed("constant #%d has an empty descriptor", i)
	}
	return name, desc, err
}

// Member returns the field or method reference at index i.
func (p *Pool) Member(i int) (Member, error) {
	tag, body := p.entry(i)
	if tag != tagFieldref && tag != tagMethodref && tag != tagInterfaceMethodref {
		return Member{}, wrongEntry(i, "a field or a method")
	}
	class, err := p.ClassName(be16(body))
	if err != nil {
		return Member{}, err
	}
	name, desc, err := p.nameAndType(be16(body[2:]))
	return Member{class, name, desc, tag == tagInterfaceMethodref}, err
}

// Dynamic returns the dynamic call site or dynamic constant at index i.
func (p *Pool) Dynamic(i int) (Dynamic, error) {
	tag, body := p.entry(i)
	if tag != tagDynamic && tag != tagInvokeDynamic {
		return Dynamic{}, wrongEntry(i, "a dynamic call site or constant")
	}
	name, desc, err := p.nameAndType(be16(body[2:]))
	return Dynamic{be16(body), name, desc}, err
}

func (p *Pool) handle(i int) (Handle, error) {
	tag, body := p.entry(i)
	if tag != tagMethodHandle || body[0] < RefGetField || body[0] > RefInvokeInterface {
		return Handle{}, wrongEntry(i, "a method handle")
	}
	member, err := p.Member(be16(body[1:]))
	return Handle{body[0], member}, err
}

// Constant returns the loadable constant at index i.
func (p *Pool) Constant(i int) (c Constant, err error) {
	switch tag, body := p.entry(i); tag {
	case tagInteger:
		c.Kind, c.Bits = ConstInt, uint64(int32(be32(body)))
	case tagFloat:
		c.Kind, c.Bits = ConstFloat, be32(body)
	case tagLong:
		c.Kind, c.Bits = ConstLong, be32(body)<<32|be32(body[4:])
	case tagDouble:
		c.Kind, c.Bits = ConstDouble, be32(body)<<32|be32(body[4:])
	case tagString:
		c.Kind = ConstString
		c.Text, err = p.utf16(be16(body))
	case tagClass:
		c.Kind = ConstClass
		c.Name, err = p.ClassName(i)
	case tagMethodType:
		c.Kind = ConstMethodType
		c.Name, err = p.utf8(be16(body))
	case tagMethodHandle:
		c.Kind = ConstMethodHandle
		c.Handle, err = p.handle(i)
	case tagDynamic:
		c.Kind = ConstDynamic
		c.Dynamic, err = p.Dynamic(i)
	default:
		err = wrongEntry(i, "a loadable constant")
	}
	return c, err
}
