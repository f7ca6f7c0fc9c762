package classpath

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// maxListSize is room for some 100,000 entries.
const maxListSize = 16 << 20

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
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return nil, errors.New("is a directory" + remedy)
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("%w"+remedy, unreadable(err))
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxListSize+1))
	text := strings.TrimPrefix(string(data), "\ufeff")
	switch {
	case err != nil:
		return nil, unreadable(err)
	case len(data) > maxListSize:
		return nil, fmt.Errorf("is over the limit of %d MiB"+remedy, maxListSize>>20)
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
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
			if entry = strings.Trim(entry, `"`); entry != "" {
				entries = append(entries, entry)
			}
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("lists no entry" + remedy)
	}
	return entries, nil
}
