package foreign

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"slices"
)

// Every number is a zigzag varint, and a name is a length and that many bytes of UTF-8.
// The other end of this format is Cursor.java and Export.java in package jvm.

// Append adds the request's encoding to b.
func (r *Request) Append(b []byte) []byte {
	b = appendNumber(b, uint64(r.Action))
	for _, name := range [...]string{r.Class, r.Name, r.Desc, r.Caller, r.Initializer} {
		b = appendName(b, name)
	}
	b = appendCall(appendNumber(b, uint64(r.Repeat)), r.Setting)
	b = appendNumber(appendCells(b, r.Args), uint64(len(r.Objects)))
	for i := range r.Objects {
		o := &r.Objects[i]
		b = appendNumber(appendNumber(b, uint64(o.Kind)), uint64(o.Traits))
		b = appendName(appendName(b, o.Class), o.Name)
		b = appendNumber(appendCall(b, o.Origin.Call), uint64(o.Origin.Index))
		b = appendCells(b, o.Cells)
	}
	return b
}

// NewCall freezes a request, given its encoding.
func NewCall(r *Request, encoded []byte, method string, lasting bool) *Call {
	hash := fnv.New64a()
	_, _ = hash.Write(encoded) // A hash never fails.
	c := &Call{ID: hash.Sum64() | 1, Bytes: slices.Clone(encoded), Method: method, Lasting: lasting}
	need := func(earlier *Call) {
		if earlier != nil && !slices.Contains(c.Needs, earlier) {
			c.Needs = append(c.Needs, earlier)
		}
	}
	need(r.Setting)
	for i := range r.Objects {
		need(r.Objects[i].Origin.Call)
	}
	return c
}

func appendNumber(b []byte, n uint64) []byte { return binary.AppendVarint(b, int64(n)) }

func appendName(b []byte, name string) []byte {
	return append(appendNumber(b, uint64(len(name))), name...)
}

func appendCall(b []byte, c *Call) []byte {
	if c == nil {
		return appendNumber(b, 0)
	}
	return appendNumber(b, c.ID)
}

func appendCells(b []byte, cells []uint64) []byte {
	b = appendNumber(b, uint64(len(cells)))
	for _, cell := range cells {
		b = appendNumber(b, cell)
	}
	return b
}

// ErrGarbled is the error for bytes that are no reply.
var ErrGarbled = errors.New("the JVM sent a garbled reply")

// ParseReply decodes the JVM's reply to a call.
func ParseReply(c *Call, data []byte) (*Reply, error) {
	in := &cursor{data: data}
	r := &Reply{Call: c, Varies: in.number() != 0, Ending: Ending(in.number())}
	if r.Ending >= Refused {
		r.Reason = in.name()
	} else {
		r.Result = in.number()
		for kind := in.number(); int64(kind) >= 0 && !in.garbled; kind = in.number() {
			o := Object{Kind: Kind(kind), Traits: Traits(in.number()), Index: int(in.number()), Class: in.name(), Name: in.name()}
			o.Cells = make([]uint64, in.count())
			for i := range o.Cells {
				o.Cells[i] = in.number()
			}
			r.Objects = append(r.Objects, o)
		}
		for i := range r.Objects {
			r.Objects[i].Identity = uint32(in.number())
		}
	}
	if in.garbled || len(in.data) > 0 || r.Ending > Stopped {
		return nil, ErrGarbled
	}
	return r, nil
}

// A cursor reads a reply. Past the end it yields zeros and remembers the fault.
type cursor struct {
	data    []byte
	garbled bool
}

func (c *cursor) number() uint64 {
	n, size := binary.Varint(c.data)
	if size <= 0 {
		c.data, c.garbled = nil, true
		return 0
	}
	c.data = c.data[size:]
	return uint64(n)
}

func (c *cursor) count() int {
	n := c.number()
	if n > uint64(len(c.data)) {
		c.data, c.garbled = nil, true
		return 0
	}
	return int(n)
}

func (c *cursor) name() string {
	n := c.count()
	name := string(c.data[:n])
	c.data = c.data[n:]
	return name
}
