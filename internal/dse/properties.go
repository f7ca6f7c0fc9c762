package dse

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"clew/internal/platform/usertext"

	"golang.org/x/text/encoding/charmap"
)

// A Property is one setting.
type Property struct {
	Key, Value string
	// Origin is the file and line, or empty for the command line.
	Origin string
}

// ReadProperties reads a file with the syntax of java.util.Properties.
func ReadProperties(path string) ([]Property, error) {
	saved, err := usertext.ReadFile(path, 1)
	if err != nil {
		return nil, fmt.Errorf("cannot read the properties file %q: %w", path, err)
	}
	text := decode(saved)
	if strings.Contains(text, "\x00") {
		return nil, fmt.Errorf("%q is not a properties file: it has zero bytes in it\nsave it as UTF-8 text", path)
	}
	return parseProperties(path, text)
}

// decode reads ISO 8859-1, as DSE does, where the file is not Unicode. Java's PropertyResourceBundle has the same rule.
func decode(saved []byte) string {
	if utf8.Valid(saved) {
		return usertext.Decode(saved)
	}
	return usertext.DecodeAs(saved, charmap.ISO8859_1)
}

const blanks = " \t\f"

// parseProperties is our own because github.com/magiconair/properties gives no line numbers for messages, and differs
// from Java on continued keys, continued CRLF lines, surrogate pairs and empty keys.
func parseProperties(path, text string) (properties []Property, err error) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i := 0; i < len(lines); i++ {
		origin := fmt.Sprintf("%s:%d", path, i+1)
		var joined strings.Builder
		for ; i < len(lines); i++ {
			line := strings.TrimLeft(lines[i], blanks)
			if joined.Len() == 0 && line != "" && (line[0] == '#' || line[0] == '!') {
				break
			}
			if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 0 {
				joined.WriteString(line)
				break
			}
			joined.WriteString(line[:len(line)-1])
		}
		if joined.Len() == 0 {
			continue
		}
		key, value := splitProperty(joined.String())
		key, err = unescape(key)
		if err == nil {
			value, err = unescape(value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", origin, err)
		}
		properties = append(properties, Property{key, value, origin})
	}
	return properties, nil
}

func splitProperty(line string) (key, value string) {
	end := 0
	for ; end < len(line) && strings.IndexByte(blanks+"=:", line[end]) < 0; end++ {
		if line[end] == '\\' {
			end++
		}
	}
	value = strings.TrimLeft(line[end:], blanks)
	if value != "" && (value[0] == '=' || value[0] == ':') {
		value = strings.TrimLeft(value[1:], blanks)
	}
	return line[:end], value
}

// unescape takes text in which a backslash is never last.
func unescape(text string) (string, error) {
	in := utf16.Encode([]rune(text))
	out := make([]uint16, 0, len(in))
	for i := 0; i < len(in); i++ {
		c := in[i]
		if c != '\\' {
			out = append(out, c)
			continue
		}
		i++
		c = in[i]
		if k := strings.IndexRune("tnrf", rune(c)); k >= 0 {
			c = uint16("\t\n\r\f"[k])
		} else if c == 'u' {
			code, err := strconv.ParseUint(string(utf16.Decode(in[i+1:min(i+5, len(in))])), 16, 16)
			i += 4
			if err != nil || i >= len(in) {
				return "", errors.New(`\u is not followed by four hexadecimal digits` + "\n" + `write a backslash as \\, or use / in a path`)
			}
			c = uint16(code)
		}
		out = append(out, c)
	}
	return string(utf16.Decode(out)), nil
}
