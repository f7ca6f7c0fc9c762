package plugin

import (
	"encoding/binary"
	"math"
)

// Each side sends frames: a length, and that many bytes. Numbers are big-endian. A list or a text is a count
// and its elements, for a text the bytes of UTF-8.
//
// A request of Clew's is a series of orders. Orders that need no reply wait for one that does, which is what
// batches the traffic. The host then sends any number of questions, each of which Clew answers, and ends with
// done or failed. Clew may make a request before it answers, as when one plugin's options name another.

// The orders, as Host.java lists them.
const (
	orderAnswer = iota
	orderLoad
	orderCreate
	orderTarget
	orderAdd
	orderSelect
	orderNext
	orderWeigh
	orderReset
	orderCoverage
	orderClose
)

// The host's messages, as Message.java lists them. All from messageOption on are questions.
const (
	messageDone = iota
	messageFailed
	messageAlive
	messageOption
	messageDetail
	messageConstraint
	messageWeigh
	messageReset
)

// A frame is being written. It starts with room for its length.
type frame []byte

const headerSize = 4

func newFrame() frame { return make(frame, headerSize, 64) }

func (f *frame) ints(values ...int) {
	for _, v := range values {
		*f = binary.BigEndian.AppendUint32(*f, uint32(v))
	}
}

func (f *frame) list(values []int) {
	f.ints(len(values))
	f.ints(values...)
}

func (f *frame) long(v int64)     { *f = binary.BigEndian.AppendUint64(*f, uint64(v)) }
func (f *frame) double(v float64) { f.long(int64(math.Float64bits(v))) }

func (f *frame) text(s string) {
	f.ints(len(s))
	*f = append(*f, s...)
}

func (f frame) sealed() []byte {
	binary.BigEndian.PutUint32(f, uint32(len(f)-headerSize))
	return f
}

func bit(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

// A message is being read. Past its end it yields zeros, as does the reply of a host that has failed.
type message []byte

func (m *message) take(size int) []byte {
	if size < 0 || size > len(*m) {
		*m = nil
		return make([]byte, 8)
	}
	taken := (*m)[:size]
	*m = (*m)[size:]
	return taken
}

func (m *message) int() int        { return int(int32(binary.BigEndian.Uint32(m.take(4)))) }
func (m *message) long() int64     { return int64(binary.BigEndian.Uint64(m.take(8))) }
func (m *message) double() float64 { return math.Float64frombits(uint64(m.long())) }
func (m *message) text() string    { return string(m.take(m.int())) }
