package project

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"

	"clew/internal/junit"
)

// maxTestFile bounds what is read to tell whose a file is.
const maxTestFile = 256 << 20

// stampSyntax matches the end of a stamped first line: " [com.example.Cart 0a1b2c3d4e5f]".
var stampSyntax = regexp.MustCompile(` \[(\S+) ([0-9a-f]{12})\]$`)

// stamp adds the subject and a checksum to the marker line of source.
func stamp(source []byte, subject string) []byte {
	if !bytes.HasPrefix(source, []byte(junit.Marker)) {
		source = append([]byte(junit.Marker+"\n"), source...)
	}
	first, rest := splitSource(source)
	return fmt.Appendf(nil, "%s [%s %s]\n%s", first, escapeSubject(subject), checksum(first, rest), rest)
}

// stampedSubject returns the escaped name of the class that the file at path was
// generated for. It returns "" if a person wrote the file or has changed it, and
// for a file that cannot be read, which is the safe guess.
func stampedSubject(path string) string {
	// A link is a person's arrangement, and opening a named pipe would block.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(file, maxTestFile))
	if err != nil || !bytes.HasPrefix(source, []byte(junit.Marker)) {
		return ""
	}
	first, rest := splitSource(source)
	parts := stampSyntax.FindSubmatch(first)
	if parts == nil || string(parts[2]) != checksum(bytes.TrimSuffix(first, parts[0]), rest) {
		return ""
	}
	return string(parts[1])
}

// splitSource cuts off the first line. It makes the line ends uniform, because
// Git changes them on checkout and that is no edit.
func splitSource(source []byte) (first, rest []byte) {
	first, rest, _ = bytes.Cut(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), []byte("\n"))
	return first, rest
}

func checksum(first, rest []byte) string {
	sum := sha256.Sum256(bytes.Join([][]byte{first, rest}, []byte("\n")))
	return fmt.Sprintf("%x", sum[:6])
}

// escapeSubject leaves ASCII with no space and no backslash, which javac would
// read as an escape even in a comment.
func escapeSubject(name string) string { return url.PathEscape(name) }

// Unstamped returns the source that a file was written from, or nil if it is not Clew's or has been edited.
func Unstamped(path string) []byte {
	source, err := os.ReadFile(path)
	if err != nil || stampedSubject(path) == "" {
		return nil
	}
	first, rest := splitSource(source)
	return bytes.Join([][]byte{stampSyntax.ReplaceAll(first, nil), rest}, []byte("\n"))
}

// CameFrom reports whether Clew wrote a file for the subject, whatever has been done to it since.
func CameFrom(path, subject string) bool {
	if !isSmallFile(path) {
		return false
	}
	source, err := os.ReadFile(path)
	return err == nil && bytes.Contains(source, []byte(junit.Marker)) && bytes.Contains(source, []byte(" ["+escapeSubject(subject)+" "))
}
