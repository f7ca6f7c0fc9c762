package baseline

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"slices"
)

// An execution file is a series of blocks, each after a byte for its type. Runs that append to it repeat the header.
const (
	headerBlock, sessionBlock, classBlock = 0x01, 0x10, 0x11

	execMagic   = "\x01\xc0\xc0"
	execVersion = 0x1007
	// maxProbes is more than the methods of a class have room for in practice.
	maxProbes = 1 << 22
)

// A dataInput reads what a java.io.DataOutput wrote. After its first error it yields zeros.
type dataInput struct {
	*bufio.Reader
	err error
}

func (in *dataInput) take(n int) []byte {
	data := make([]byte, n)
	if _, err := io.ReadFull(in, data); err != nil && in.err == nil {
		in.err = errors.New("it is cut off")
	}
	return data
}

func (in *dataInput) text() string { return string(in.take(int(binary.BigEndian.Uint16(in.take(2))))) }

func (r *Report) readExec(reader *bufio.Reader) error {
	in := &dataInput{Reader: reader}
	for in.err == nil {
		switch block, err := in.ReadByte(); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case block == headerBlock:
			if version := binary.BigEndian.Uint16(in.take(4)[2:]); version != execVersion && in.err == nil {
				return fmt.Errorf("it has format %#x, and Clew reads that of JaCoCo 0.7.5 and later", version)
			}
		case block == sessionBlock:
			in.text()
			in.take(16)
		case block == classBlock:
			r.readClass(in)
		default:
			return errors.New("it is damaged")
		}
	}
	return in.err
}

func (r *Report) readClass(in *dataInput) {
	id, name := binary.BigEndian.Uint64(in.take(8)), in.text()
	count, err := binary.ReadUvarint(in)
	if err != nil || count > maxProbes {
		in.err = errors.New("it is cut off or damaged")
		return
	}
	if r.probes[name] == nil {
		r.probes[name] = map[uint64][]bool{}
	}
	probes, bits := r.probes[name][id], in.take(int(count+7)/8)
	if len(probes) != int(count) {
		probes = make([]bool, count)
	}
	for i := range probes {
		probes[i] = probes[i] || bits[i/8]>>(i%8)&1 != 0
	}
	r.probes[name][id] = probes
}

// checksum is JaCoCo's id of a class: a CRC-64 that, unlike Go's, inverts neither its start nor its result.
func checksum(class []byte) uint64 {
	// JaCoCo once read the files of Java 9 as those of Java 8, and has kept their ids.
	const java9, versionByte = 53, 7
	if len(class) > versionByte && class[versionByte-1] == 0 && class[versionByte] == java9 {
		class = slices.Clone(class)
		class[versionByte]--
	}
	return ^crc64.Update(^uint64(0), crc64.MakeTable(crc64.ISO), class)
}
