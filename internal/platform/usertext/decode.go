// Package usertext reads the text that users save, and makes text safe to show on a terminal.
package usertext

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file that a user saved. It is UTF-8, unless a byte order mark says UTF-16, as Windows
// PowerShell's does. The mark is dropped. Bytes that are not UTF-8 become U+FFFD.
func Decode(saved []byte) string { return DecodeAs(saved, unicode.UTF8) }

// DecodeAs is [Decode] with another encoding for a file that has no byte order mark.
// With [encoding.Nop] such a file is left as it is, for a caller that refuses what is not UTF-8.
func DecodeAs(saved []byte, unmarked encoding.Encoding) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), saved) // Decoders replace what they cannot read.
	return string(decoded)
}

// NewReader decodes a stream by its byte order mark, and drops the mark. A stream without one is left as it is.
func NewReader(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}

// ReadFile returns the bytes of a file or a pipe of at most some mebibytes. Its errors do not repeat the path.
func ReadFile(path string, mebibytes int) ([]byte, error) {
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, int64(mebibytes)<<20+1))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cause.Err
	}
	if len(data) > mebibytes<<20 {
		return nil, fmt.Errorf("it is over the limit of %d MiB", mebibytes)
	}
	return data, err
}
