package jvm

import (
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode/utf16"

	"clew/internal/testcase"
)

// The protocol is a series of frames, each a length and that many bytes. Numbers are big-endian, and text is a count of
// UTF-16 units and the units, so that every Java string survives.
//
// Clew first sends the directories, the guest if any, and the classpath, and the worker answers with an empty frame. From then on each request is a batch of
// tests, and the worker answers with one frame for each test as it ends: a directive, then the outcome.
// In between, the worker may ask what some code could do (reach.go).

// A directive is what the worker asks of Clew after a test.
type directive byte

const (
	goOn directive = iota
	// restart says that the outcome stands, but that the JVM is unfit for more tests.
	restart
	// restartAndRetry says that what earlier tests left behind may have caused the outcome.
	restartAndRetry
)

// maxReply is far above what the recording limits allow.
const maxReply = 64 << 20

var errGarbled = errors.New("the JVM worker sent a garbled reply")

func appendInt(b []byte, n int) []byte { return binary.BigEndian.AppendUint32(b, uint32(n)) }

func appendBool(b []byte, truth bool) []byte {
	if truth {
		return append(b, 1)
	}
	return append(b, 0)
}

func appendBytes(b, data []byte) []byte { return append(appendInt(b, len(data)), data...) }

func appendString(b []byte, s string) []byte { return appendText(b, utf16.Encode([]rune(s))) }

func appendText(b []byte, text []uint16) []byte {
	b = appendInt(b, len(text))
	for _, unit := range text {
		b = binary.BigEndian.AppendUint16(b, unit)
	}
	return b
}

func appendStrings(b []byte, list []string) []byte {
	b = appendInt(b, len(list))
	for _, s := range list {
		b = appendString(b, s)
	}
	return b
}

func encodeGreeting(scratch string, opts Options, classpath []string) []byte {
	guest := ""
	if opts.Guest != nil {
		guest = opts.Guest.Class
	}
	return appendStrings(appendStrings(nil, []string{scratch, opts.Dir, guest}), classpath)
}

// encodeBatch encodes as many of the tests as make a request of modest size, since the request shares the worker's heap
// with the subject, and returns their number.
func encodeBatch(tests []testcase.Test, opts ReplayOptions, resume bool) (request []byte, n int) {
	const enough = 256 << 10
	b := appendBool(appendBool(nil, opts.Isolate), resume)
	b = appendBool(appendString(appendString(b, opts.Locale), opts.TimeZone), opts.NoAssertions)
	for _, fields := range [][]testcase.Member{opts.Fixture.Fields, opts.Fixture.Containers} {
		b = appendInt(b, len(fields))
		for _, field := range fields {
			b = appendMember(b, field)
		}
	}
	for ; n < len(tests) && len(b) < enough; n++ {
		b = appendBytes(binary.BigEndian.AppendUint64(b, uint64(opts.limitOf(tests[n]))), encodeTest(tests[n]))
	}
	return b, n
}

func encodeTest(t testcase.Test) []byte {
	b := appendInt(make([]byte, 0, 512), len(t.Steps))
	for _, s := range t.Steps {
		b = appendValues(appendValue(appendMember(append(b, byte(s.Kind)), s.Member), s.Receiver), s.Args)
		if s.Kind == testcase.Stub {
			b = appendInt(b, len(s.Answers))
			for _, a := range s.Answers {
				b = appendString(b, a.Name+a.Desc) // The stub's class depends on them.
			}
		}
		if s.Kind == testcase.Stub || s.Kind == testcase.Mock {
			b = appendAnswers(b, s.Answers)
		}
	}
	b = appendInt(b, len(t.Checks))
	for _, c := range t.Checks {
		check := appendInt(appendInt(appendInt([]byte{byte(c.Kind)}, c.Root), c.Same), len(c.Path))
		for _, a := range c.Path {
			check = appendValues(appendMember(append(check, byte(a.Kind)), a.Member), a.Args)
		}
		b = appendBytes(b, check)
	}
	return b
}

func appendMember(b []byte, m testcase.Member) []byte {
	return appendBool(appendString(appendString(appendString(b, m.Class), m.Name), m.Desc), m.Static)
}

func appendAnswers(b []byte, answers []testcase.Answer) []byte {
	b = appendInt(b, len(answers))
	for _, a := range answers {
		b = appendBool(appendValue(appendString(b, a.Name+a.Desc), a.Journal), a.LogsArgument)
		b = appendInt(b, len(a.Replies))
		for _, r := range a.Replies {
			b = appendValue(appendBool(appendBool(b, r.Throws), r.Echoes), r.Value)
		}
	}
	return b
}

func appendValues(b []byte, values []testcase.Value) []byte {
	b = appendInt(b, len(values))
	for _, v := range values {
		b = appendValue(b, v)
	}
	return b
}

func appendValue(b []byte, v testcase.Value) []byte {
	b = appendString(append(b, byte(v.Kind)), v.Type)
	switch v.Kind {
	case testcase.Primitive, testcase.Boxed:
		return binary.BigEndian.AppendUint64(append(b, v.PrimitiveType()), v.Bits)
	case testcase.String, testcase.Enum:
		return appendText(b, v.Text)
	case testcase.Array:
		return appendValues(b, v.Elems)
	case testcase.Result:
		return appendInt(b, v.Step)
	default:
		return b
	}
}

func readFrame(r io.Reader) ([]byte, error) {
	var header [4]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(header[:])
	if size > maxReply {
		return nil, errGarbled
	}
	frame := make([]byte, size)
	_, err := io.ReadFull(r, frame)
	return frame, err
}

// A decoder reads a frame. Past the end it yields zeros and remembers the fault.
type decoder struct {
	data    []byte
	garbled bool
}

func decodeReply(frame []byte) (directive, testcase.Outcome, error) {
	d := &decoder{data: frame}
	next := directive(d.number(1))
	o := testcase.Outcome{Kind: testcase.OutcomeKind(d.number(1)), Step: int(d.number(4))}
	switch o.Kind {
	case testcase.Returned:
		o.Value = d.value()
		after := d.values()
		for _, v := range after {
			if !v.IsZero() {
				o.After = after
			}
		}
	case testcase.Threw:
		for range d.count() {
			o.Exception = append(o.Exception, d.string())
		}
		o.Thrower = testcase.Frame{Class: d.string(), Method: d.string(), File: d.string(), Line: int(d.number(4))}
	default:
		o.Reason = d.string()
	}
	if o.Kind == testcase.Returned || o.Kind == testcase.Threw {
		for range d.count() {
			call := testcase.MockCall{Mock: int(d.number(4)), During: int(d.number(4))}
			name, desc, _ := strings.Cut(d.string(), "(")
			call.Name, call.Desc, call.Args = name, "("+desc, d.value().Elems
			o.Calls = append(o.Calls, call)
		}
		o.Checks = append(o.Checks, d.values()...)
		o.Disturbs, o.Varies = testcase.Settings(d.number(1)), d.number(1) != 0
	}
	if d.garbled || len(d.data) > 0 || o.Kind > testcase.Failed {
		return 0, testcase.Outcome{}, errGarbled
	}
	return next, o, nil
}

func (d *decoder) number(size int) (n uint64) {
	if size > len(d.data) {
		d.data, d.garbled = nil, true
		return 0
	}
	for _, b := range d.data[:size] {
		n = n<<8 | uint64(b)
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) count() int {
	n := d.number(4)
	if n > uint64(len(d.data)) {
		d.data, d.garbled = nil, true
		return 0
	}
	return int(n)
}

func (d *decoder) text() []uint16 {
	text := make([]uint16, d.count())
	for i := range text {
		text[i] = uint16(d.number(2))
	}
	return text
}

func (d *decoder) string() string { return string(utf16.Decode(d.text())) }

func (d *decoder) strings() []string {
	list := make([]string, d.count())
	for i := range list {
		list[i] = d.string()
	}
	return list
}

func (d *decoder) values() []testcase.Value {
	values := make([]testcase.Value, d.count())
	for i := range values {
		values[i] = d.value()
	}
	return values
}

func (d *decoder) value() testcase.Value {
	v := testcase.Value{Kind: testcase.ValueKind(d.number(1)), Type: d.string()}
	switch v.Kind {
	case testcase.Primitive, testcase.Boxed:
		v.Bits = d.number(8)
	case testcase.String, testcase.Enum:
		v.Text = d.text()
	case testcase.Array, testcase.List, testcase.Set, testcase.Map:
		v.Elems = d.values()
	case testcase.Result:
		v.Step = int(d.number(4))
	}
	return v.Sorted()
}
