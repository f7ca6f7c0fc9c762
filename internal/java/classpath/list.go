package classpath

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"clew/internal/platform/usertext"

	"golang.org/x/text/encoding"
)

// maxListMebibytes is room for some 100,000 entries.
const maxListMebibytes = 16

// Split returns the elements of a classpath, with each "@file" replaced by those that the file lists.
func Split(classpath string) ([]string, error) {
	var elements []string
	for _, element := range filepath.SplitList(classpath) {
		file, isList := strings.CutPrefix(element, "@")
		// Some tools make directories whose names start so.
		if _, err := os.Stat(element); isList && err != nil {
			listed, err := readList(file)
			if err != nil {
				return nil, fmt.Errorf("classpath file %q %w", file, err)
			}
			elements = append(elements, listed...)
		} else if element != "" {
			elements = append(elements, element)
		}
	}
	return elements, nil
}

// readList reads entries that are on lines of their own or joined as in a classpath. It also
// reads what the java command would: "-cp" before them, quotes around them, and comments.
func readList(file string) ([]string, error) {
	const remedy = "\n  list the directories and JARs in a UTF-8 text file, one on each line"
	saved, err := usertext.ReadFile(file, maxListMebibytes)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w"+remedy, err)
	}
	text := usertext.DecodeAs(saved, encoding.Nop)
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, errors.New("is not UTF-8 text" + remedy)
	}
	var entries []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if flag, rest, _ := strings.Cut(line, " "); flag == "-cp" || flag == "-classpath" || flag == "--class-path" {
			line = strings.TrimSpace(rest)
		}
		if strings.HasPrefix(line, "#") {
			continue
		}
		for _, entry := range filepath.SplitList(line) {
			entry = strings.Trim(entry, `"`)
			if entry != "" {
				entries = append(entries, entry)
			}
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("lists no entry" + remedy)
	}
	return entries, nil
}
