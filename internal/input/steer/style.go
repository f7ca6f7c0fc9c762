package steer

import (
	"os"
	"path/filepath"
	"strings"

	"clew/internal/java/testfile"
	"clew/internal/platform/usertext"
)

// A Style is what the file says of the look of the tests. A nil field leaves the choice to the build.
type Style struct {
	// Formatter is a program and its arguments. If it is empty, no formatter runs.
	Formatter []string
	// Dir is where the program runs: beside the file.
	Dir string
	// Header is Java comments that end in a line break, or "" for none.
	Header *string
}

func (r *reader) readFormatter(value any) {
	const example = `formatter = ["google-java-format", "--replace"]`
	var words []Entry
	r.add(&words, []string{"formatter"}, value)
	command := []string{}
	for _, word := range words {
		command = append(command, word.Text)
	}
	dir := filepath.Dir(r.file)
	if len(command) > 0 && strings.TrimSpace(command[0]) == "" {
		r.fail("formatter names no program\n  write as in %s, or [] for none", example)
	} else if len(command) > 0 && strings.Contains(command[0], " ") && !exists(beside(r.file, command[0])) {
		r.fail("there is no program %q, and no shell splits it\n  give each word by itself, as in %s", command[0], example)
	}
	r.config.Style.Formatter, r.config.Style.Dir = command, dir
}

// readHeader takes a comment, or the name of a file that has a comment or plain text.
func (r *reader) readHeader(value any) {
	text, isText := value.(string)
	if !isText {
		r.fail("header must be one string\n  give a Java comment, or the name of a file")
		return
	}
	if name := strings.TrimSpace(text); name != "" && !startsComment(text) {
		data, err := usertext.ReadFile(beside(r.file, name), maxMebibytes)
		if err != nil {
			r.fail("cannot read the header's file %.60q: %v\n  name a file beside %s, or give the comment itself, which starts with /* or //", name, err, FileName)
			return
		}
		text = usertext.Decode(data)
	}
	text = strings.TrimLeft(strings.ReplaceAll(text, "\r\n", "\n"), " \t\n")
	if text != "" && !startsComment(text) {
		text = asComment(text)
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	// javac reads \u as an escape even in a comment.
	if testfile.Parse(text+"package p;").Header() != text || strings.Contains(text, `\u`) {
		r.fail("the header is not just Java comments\n  close each /* with one */, and write no \\u")
	}
	r.config.Style.Header = &text
}

func startsComment(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "//")
}

func asComment(text string) string {
	var comment strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		comment.WriteString(strings.TrimRight(" * "+line, " \t\n") + "\n")
	}
	return "/*\n" + comment.String() + " */\n"
}

// beside resolves a path against the directory of a file.
func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
