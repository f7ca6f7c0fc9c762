package testfile

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"clew/internal/junit"
)

// A Stamp is the end of a generated file's first line, which says whose the file is: "[com.example.Cart v2:0a1b2c3d4e5f]".
// It is in the file, so it needs no index and survives a Git checkout.
type Stamp struct {
	// Subject is the class that the file was generated for, or "" if the file has no stamp.
	Subject, Checksum string
	// Holds says that nobody has edited the file since.
	Holds bool
}

// A formatter may break the line at any space, so a gap may hold the marks that start a line of a comment.
const gap = `[\s/*]+`

// stampSyntax has groups for the rest of the sentence, the whole stamp, the subject, the version and the checksum. Version 1 has no number.
var stampSyntax = regexp.MustCompile(`Generated` + gap + `by` + gap + `Clew([^\[]*)(\[(\S+)` + gap + `(v\d+:)?([0-9a-f]{12})\])`)

// header returns the text before the package, where a licence may stand beside the stamp.
func (f *File) header() string {
	for _, t := range f.tokens {
		if !t.isComment() {
			return f.Text[:t.start]
		}
	}
	return f.Text
}

// Stamp reads the file's stamp.
func (f *File) Stamp() Stamp {
	parts := stampSyntax.FindStringSubmatch(f.header())
	if parts == nil {
		return Stamp{}
	}
	subject, err := url.PathUnescape(parts[3])
	if err != nil {
		return Stamp{}
	}
	stamp := Stamp{Subject: subject, Checksum: parts[5]}
	switch parts[4] {
	case "":
		// Version 1 covers every byte from the first line on, but for the stamp and the kind of line end.
		_, text, _ := strings.Cut(strings.ReplaceAll(f.Text, "\r\n", "\n"), junit.Marker)
		stamp.Holds = stamp.Checksum == digest(junit.Marker+strings.Replace(text, " "+parts[2], "", 1))
	case "v2:":
		stamp.Holds = stamp.Checksum == f.checksum(parts[1])
	}
	return stamp
}

// checksum leaves out what tools change in passing: white space, imports, and the comments above them
// but for the sentence that the stamp ends.
func (f *File) checksum(sentence string) string {
	return digest(words(sentence) + "\n" + f.Package + "\n" + canonical(f.tokens[f.code:]))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:6])
}

// Stamped returns the text with a stamp that holds. It must have a stamp already, or start with the printer's marker.
func (f *File) Stamped(subject string) string {
	stamp := func(sentence string) string {
		// Escaping leaves ASCII with no space and no backslash, which javac would read as an escape even in a comment.
		return "[" + url.PathEscape(subject) + " v2:" + f.checksum(sentence) + "]"
	}
	if at := stampSyntax.FindStringSubmatchIndex(f.header()); at != nil {
		return f.Text[:at[4]] + stamp(f.Text[at[2]:at[3]]) + f.Text[at[5]:]
	}
	first, rest, _ := strings.Cut(f.Text, "\n")
	return first + " " + stamp(strings.TrimPrefix(first, junit.Marker)) + "\n" + rest
}

// Under returns the file with the opening comments of an older one, which may hold a licence, in place of its own.
func (f *File) Under(older *File) *File {
	return f.apply([]edit{{0, len(f.header()), older.header()}})
}
