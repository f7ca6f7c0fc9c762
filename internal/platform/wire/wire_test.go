package wire

import (
	"bytes"
	"errors"
	"io"
	"testing"
)

func TestBadFramesAreRefused(t *testing.T) {
	var pipe bytes.Buffer
	conn := NewConn(&pipe, &pipe, 8)
	for name, c := range map[string]struct {
		frame *Writer
		want  error
	}{
		"as expected":          {new(Writer).Texts([]string{"ab"}), nil},
		"empty":                {new(Writer), ErrGarbled},
		"a value too many":     {new(Writer).Texts(nil).Int(0), ErrGarbled},
		"a value too few":      {new(Writer).Int(2).Text("a"), ErrGarbled},
		"a count beyond it":    {new(Writer).Long(1 << 40), ErrGarbled},
		"a negative count":     {new(Writer).Int(-1), ErrGarbled},
		"a number that is cut": {&Writer{0x80}, ErrGarbled},
	} {
		if err := conn.Send(c.frame); err != nil {
			t.Fatal(err)
		}
		r, err := conn.Receive()
		if err != nil {
			t.Fatal(err)
		}
		r.Texts()
		if err := r.Finish(); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	for data, want := range map[string]error{"\x00\x00\x00\x09": ErrGarbled, "\x00\x00\x00\x08cut": io.ErrUnexpectedEOF, "": io.EOF} {
		if _, err := NewConn(bytes.NewBufferString(data), nil, 8).Receive(); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", data, err, want)
		}
	}
}
