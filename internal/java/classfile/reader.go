package classfile

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// A reader takes big-endian values from the front of data. After its first error it yields zeros, so a caller checks
// err once, at the end.
type reader struct {
	data []byte
	pool *Pool
	err  error
}

func malformed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
}

func (r *reader) fail(err error) {
	if err != nil && r.err == nil {
		r.err, r.data = err, nil
	}
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.fail(ErrCutOff)
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) u1() int {
	if b := r.take(1); b != nil {
		return int(b[0])
	}
	return 0
}

func (r *reader) u2() int {
	if len(r.data) < 2 {
		r.fail(ErrCutOff)
		return 0
	}
	v := binary.BigEndian.Uint16(r.data)
	r.data = r.data[2:]
	return int(v)
}

func (r *reader) s4() int32 {
	if b := r.take(4); b != nil {
		return int32(binary.BigEndian.Uint32(b))
	}
	return 0
}

// count reads the length of a table whose items take at least itemSize bytes each. A length that the remaining bytes
// cannot hold is an error, which keeps allocation in proportion to the input.
func (r *reader) count(itemSize int) int {
	n := r.u2()
	if n*itemSize > len(r.data) {
		r.fail(ErrCutOff)
		return 0
	}
	return n
}

func (r *reader) utf8() string { return r.keep(r.pool.utf8(r.u2())) }

func (r *reader) class() string { return r.keep(r.pool.ClassName(r.u2())) }

func (r *reader) optionalUTF8() string {
	if i := r.u2(); i != 0 {
		return r.keep(r.pool.utf8(i))
	}
	return ""
}

func (r *reader) optionalClass() string {
	if i := r.u2(); i != 0 {
		return r.keep(r.pool.ClassName(i))
	}
	return ""
}

func (r *reader) classes() []string {
	n := r.count(2)
	if n == 0 {
		return nil
	}
	names := make([]string, n)
	for i := range names {
		names[i] = r.class()
	}
	return names
}

func (r *reader) keep(s string, err error) string {
	r.fail(err)
	return s
}

// attributes reads a table of attributes. While visit runs, r is narrowed to one attribute's body; visit need not
// read all of it.
func (r *reader) attributes(visit func(name string)) {
	for range r.count(6) {
		name := r.utf8()
		body := r.take(int(r.s4()))
		if r.err != nil {
			return
		}
		rest := r.data
		r.data = body
		visit(name)
		if r.err != nil {
			r.blame("the " + name + " attribute")
			return
		}
		r.data = rest
	}
}

// blame rewords the error of running past the end of a part that declares its own length: the file is whole, but
// wrong.
func (r *reader) blame(part string) {
	if errors.Is(r.err, ErrCutOff) {
		r.err = malformed("%s is too short for its contents", part)
	}
}
