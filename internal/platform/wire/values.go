package wire

import (
	"encoding/binary"
	"math"
)

type integer interface {
	~int | ~int32 | ~uint16 | ~uint64
}

// A Writer is the contents of a frame so far. Each method appends a value, and returns the Writer for the next.
type Writer []byte

// Message starts a frame whose first value says what kind of message it is.
func Message[Kind ~uint8](kind Kind) *Writer { return new(Writer).Int(int(kind)) }

// Long appends a number.
func (w *Writer) Long(n int64) *Writer {
	*w = binary.AppendVarint(*w, n)
	return w
}

// Int appends a number.
func (w *Writer) Int(n int) *Writer { return w.Long(int64(n)) }

// Double appends the bits of a float64.
func (w *Writer) Double(f float64) *Writer { return w.Long(int64(math.Float64bits(f))) }

// Bool appends 1 or 0.
func (w *Writer) Bool(truth bool) *Writer {
	if truth {
		return w.Long(1)
	}
	return w.Long(0)
}

// Bytes appends bytes with their count. If they are another Writer's, the receiver can read them later or skip them.
func (w *Writer) Bytes(data []byte) *Writer {
	*w = append(*w.Int(len(data)), data...)
	return w
}

// Text appends a string.
func (w *Writer) Text(s string) *Writer {
	*w = append(*w.Int(len(s)), s...)
	return w
}

// Texts appends a list of strings.
func (w *Writer) Texts(list []string) *Writer {
	return PutList(w, list, func(w *Writer, s string) { w.Text(s) })
}

// PutList appends a list, with put for each element.
func PutList[T any](w *Writer, list []T, put func(*Writer, T)) *Writer {
	w.Int(len(list))
	for _, element := range list {
		put(w, element)
	}
	return w
}

// PutNumbers appends a list of numbers.
func PutNumbers[T integer](w *Writer, list []T) *Writer {
	data := *w.Int(len(list))
	for _, n := range list {
		data = binary.AppendVarint(data, int64(n))
	}
	*w = data
	return w
}

// A Reader takes the values out of a frame. Past the end it yields zeros, so a caller can read a whole
// message and check [Reader.Finish] once. The zero Reader is an empty frame.
type Reader struct {
	data    []byte
	garbled bool
}

// More reports whether any value is left.
func (r *Reader) More() bool { return len(r.data) > 0 }

// Finish returns [ErrGarbled] unless the values that were read are exactly those of the frame.
func (r *Reader) Finish() error {
	if r.garbled || r.More() {
		return ErrGarbled
	}
	return nil
}

// Long reads a number.
func (r *Reader) Long() int64 {
	n, size := binary.Varint(r.data)
	if size <= 0 {
		r.data, r.garbled = nil, true
		return 0
	}
	r.data = r.data[size:]
	return n
}

// Int reads a number.
func (r *Reader) Int() int { return int(r.Long()) }

// Double reads the bits of a float64.
func (r *Reader) Double() float64 { return math.Float64frombits(uint64(r.Long())) }

// Bool reads a truth value.
func (r *Reader) Bool() bool { return r.Long() != 0 }

// Count reads the length of a list. It is safe to allocate: each element takes a byte, so it cannot exceed the frame.
func (r *Reader) Count() int {
	n := r.Long()
	if n < 0 || n > int64(len(r.data)) {
		r.data, r.garbled = nil, true
		return 0
	}
	return int(n)
}

// Text reads a string.
func (r *Reader) Text() string {
	size := r.Count()
	text := string(r.data[:size])
	r.data = r.data[size:]
	return text
}

// Texts reads a list of strings.
func (r *Reader) Texts() []string { return List(r, (*Reader).Text) }

// List reads a list, with read for each element.
func List[T any](r *Reader, read func(*Reader) T) []T {
	list := make([]T, r.Count())
	for i := range list {
		list[i] = read(r)
	}
	return list
}

// Numbers reads a list of numbers.
func Numbers[T integer](r *Reader) []T { return List(r, func(r *Reader) T { return T(r.Long()) }) }
