// Package wire is the one format in which Clew talks to the JVMs that it starts. java/Wire.java is its Java twin.
//
// A connection carries frames: a length in four big-endian bytes, then that many bytes. A frame is a sequence of
// values with no names or types, so both sides must read them in the order in which they were written.
//
//	number   a zigzag varint, for every integer, boolean and kind, and for the bits of a double
//	list     a count, then the elements
//	bytes    a count, then the bytes
//	text     the bytes of UTF-8
//
// A Java string that must survive exactly, lone surrogates included, is sent as a list of its UTF-16 units.
//
// Each protocol declares its kinds of message as Go constants, in a file protocol.go. A go:generate line there runs
// the command javaconst, which writes the same constants as Protocol.java.
package wire

import (
	"bufio"
	"embed"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
)

//go:embed java
var sources embed.FS

// Sources returns the source of the class clew.wire.Wire, to be compiled into each Java program that uses it.
func Sources() fs.FS { return sources }

// ErrGarbled is the error for a frame that is too large, or that does not hold what its reader expects.
var ErrGarbled = errors.New("the JVM sent a garbled reply")

const headerSize = 4

// A Conn sends and receives frames.
type Conn struct {
	in       *bufio.Reader
	out      io.Writer
	maxFrame uint32
}

// NewConn returns a connection that refuses to receive a frame of more than maxFrame bytes.
func NewConn(in io.Reader, out io.Writer, maxFrame uint32) *Conn {
	return &Conn{in: bufio.NewReaderSize(in, 1<<16), out: out, maxFrame: maxFrame}
}

// Send writes a frame in a single Write, so that goroutines can share a pipe.
func (c *Conn) Send(frame *Writer) error {
	header := binary.BigEndian.AppendUint32(make([]byte, 0, headerSize+len(*frame)), uint32(len(*frame)))
	_, err := c.out.Write(append(header, *frame...))
	return err
}

// Receive waits for the next frame.
func (c *Conn) Receive() (*Reader, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(c.in, header[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(header[:])
	if size > c.maxFrame {
		return nil, ErrGarbled
	}
	frame := make([]byte, size)
	if _, err := io.ReadFull(c.in, frame); err != nil {
		return nil, err
	}
	return &Reader{data: frame}, nil
}
