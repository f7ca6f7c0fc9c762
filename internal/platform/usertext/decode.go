// Package usertext reads the text that users save, and makes text safe to show on a terminal.
package usertext

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader decodes a file that a user saved. It is UTF-8, unless a byte order mark says UTF-16, as Windows
// PowerShell's does. The mark is dropped. Bytes that are not UTF-8 become U+FFFD.
func NewReader(saved io.Reader) io.Reader { return transform.NewReader(saved, decoder()) }

// Decode is [NewReader] for a file that is already in memory.
func Decode(saved []byte) string {
	decoded, _, _ := transform.Bytes(decoder(), saved) // the decoders replace what they cannot read, and never fail
	return string(decoded)
}

func decoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }
