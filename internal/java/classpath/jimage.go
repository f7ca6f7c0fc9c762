package classpath

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
)

// An image is a JDK's lib/modules file, in the jimage format. It is laid out as
//
//	header, redirects, slots, locations, strings, resources
//
// where redirects and slots form a perfect hash table from a resource's name to its location. A look-up is a few
// small reads, so nothing of the file stays in memory. Numbers are in the byte order of the JDK's machine.
type image struct {
	file                                 *os.File
	tableLength                          uint32
	slots, locations, strings, resources int64 // where each section starts
}

const (
	imageMagic      = 0xcafedada
	imageHeaderSize = 28
	imageHashPrime  = 0x01000193

	compressedMagic      = 0xcafefafa
	compressedHeaderSize = 29
)

// A location is a resource's attributes, indexed by these constants. The four parts of its name are string offsets.
type location [8]uint64

const (
	atEnd = iota
	atModule
	atParent
	atBase
	atExtension
	atOffset
	atCompressedSize
	atSize
)

var errDamagedImage = errors.New("it is damaged, or not a JDK's module image")

func openImage(path string) (*image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var header struct{ Magic, Version, Flags, Resources, TableLength, LocationsSize, StringsSize uint32 }
	err = binary.Read(file, binary.NativeEndian, &header)
	if err != nil || header.Magic != imageMagic || header.Version>>16 != 1 || header.TableLength == 0 {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, errDamagedImage), file.Close())
	}
	im := &image{file: file, tableLength: header.TableLength}
	im.slots = imageHeaderSize + 4*int64(header.TableLength)
	im.locations = im.slots + 4*int64(header.TableLength)
	im.strings = im.locations + int64(header.LocationsSize)
	im.resources = im.strings + int64(header.StringsSize)
	return im, nil
}

func (im *image) bytesAt(offset int64, size uint64) ([]byte, error) {
	if size > maxFileSize {
		return nil, errDamagedImage
	}
	data := make([]byte, size)
	_, err := im.file.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		err = errDamagedImage
	}
	return data, err
}

func (im *image) wordAt(table int64, index uint32) (uint32, error) {
	data, err := im.bytesAt(table+4*int64(index), 4)
	if err != nil {
		return 0, err
	}
	return binary.NativeEndian.Uint32(data), nil
}

func (im *image) stringAt(offset uint64) (string, error) {
	for size := uint64(128); ; size *= 4 {
		data, err := im.bytesAt(im.strings+int64(offset), size)
		if text, _, ended := bytes.Cut(data, []byte{0}); ended || err != nil {
			return string(text), err
		}
	}
}

func (im *image) hash(name string, seed uint32) uint32 {
	for i := range len(name) {
		seed = seed*imageHashPrime ^ uint32(name[i])
	}
	return seed & 0x7fffffff % im.tableLength
}

// find looks up a name such as "/java.base/java/lang/String.class". It returns ErrNotFound if there is none.
func (im *image) find(name string) (location, error) {
	redirect, err := im.wordAt(imageHeaderSize, im.hash(name, imageHashPrime))
	if err != nil {
		return location{}, err
	}
	if redirect == 0 {
		return location{}, ErrNotFound
	}
	// A negative redirect is the slot's complement. A positive one is the seed that separates colliding names.
	slot := ^redirect
	if int32(redirect) > 0 {
		slot = im.hash(name, redirect)
	}
	loc, err := im.locationIn(slot)
	if err != nil {
		return location{}, err
	}
	// The table is perfect only for the names that it holds: any other name leads to a stranger.
	found, err := im.nameOf(loc)
	if err == nil && found != name {
		err = ErrNotFound
	}
	return loc, err
}

func (im *image) locationIn(slot uint32) (loc location, err error) {
	offset, err := im.wordAt(im.slots, slot)
	if err != nil {
		return loc, err
	}
	// Each attribute is a byte with its kind and length, then up to 8 big-endian bytes.
	data, err := im.bytesAt(im.locations+int64(offset), uint64(9*len(loc)))
	for err == nil && data[0]>>3 != atEnd {
		kind, size := int(data[0]>>3), int(data[0]&7)+1
		if kind >= len(loc) || 1+size >= len(data) {
			return loc, errDamagedImage
		}
		for _, b := range data[1 : 1+size] {
			loc[kind] = loc[kind]<<8 | uint64(b)
		}
		data = data[1+size:]
	}
	return loc, err
}

func (im *image) nameOf(loc location) (string, error) {
	var name string
	for i, around := range [][2]string{{"/", "/"}, {"", "/"}, {"", ""}, {".", ""}} {
		part, err := im.stringAt(loc[atModule+i])
		if err != nil {
			return "", err
		}
		if part != "" {
			name += around[0] + part + around[1]
		}
	}
	return name, nil
}

func (im *image) read(name string) ([]byte, error) {
	loc, err := im.find(name)
	if err != nil {
		return nil, err
	}
	start := im.resources + int64(loc[atOffset])
	if loc[atCompressedSize] == 0 {
		return im.bytesAt(start, loc[atSize])
	}
	data, err := im.bytesAt(start, loc[atCompressedSize])
	if err != nil {
		return nil, err
	}
	return im.inflate(data)
}

func (im *image) inflate(data []byte) ([]byte, error) {
	if len(data) < compressedHeaderSize || binary.NativeEndian.Uint32(data) != compressedMagic {
		return nil, errDamagedImage
	}
	size := binary.NativeEndian.Uint64(data[12:])
	method, err := im.stringAt(uint64(binary.NativeEndian.Uint32(data[20:])))
	if err != nil {
		return nil, err
	}
	if method != "zip" {
		return nil, fmt.Errorf("jlink compressed it with %q; use a JDK that is zip-compressed or not compressed", method)
	}
	inflated, err := zlib.NewReader(bytes.NewReader(data[compressedHeaderSize:]))
	if err != nil {
		return nil, err
	}
	return readSized(inflated, size)
}

// moduleOf returns the module that has resources in a package, given with dots. It returns "" if none does.
func (im *image) moduleOf(pkg string) (string, error) {
	// The resource lists the modules that have this directory, as pairs: whether it is empty there, and their name.
	pairs, err := im.read("/packages/" + pkg)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	for ; err == nil && len(pairs) >= 8; pairs = pairs[8:] {
		if binary.NativeEndian.Uint32(pairs) == 0 {
			return im.stringAt(uint64(binary.NativeEndian.Uint32(pairs[4:])))
		}
	}
	return "", err
}
