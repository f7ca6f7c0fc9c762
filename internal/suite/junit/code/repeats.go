package code

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// A long value is mostly one thing again and again. An idiomatic body says so, where a literal would fill the screen.

// leastRepeats is the fewest elements or statements that are written as a repetition, and leastRun the fewest characters.
const leastRepeats, leastRun = 21, 32

// terms returns the operands of a sum that gives a string, or nil if it has no long repetition.
func (vs *Values) terms(text []uint16) (terms []string) {
	const longestUnit, fewestTimes = 80, 5
	if !vs.body.Idiomatic || len(text) <= MaxInline {
		return nil
	}
	written := 0
	flush := func(end int) {
		if end > written {
			terms = append(terms, syntax.StringLiteral(text[written:end]))
		}
	}
	for i := 0; i < len(text); i++ {
		for size := 1; size <= longestUnit && i+fewestTimes*size <= len(text); size++ {
			unit, times := text[i:i+size], 1
			for end := i + 2*size; end <= len(text) && slices.Equal(text[end-size:end], unit); end += size {
				times++
			}
			// A run of closing tags also repeats from the end of the tag before.
			if times >= fewestTimes && times*size >= leastRun && (unit[0] != '>' || size == 1) {
				flush(i)
				terms, written = append(terms, vs.repeated(syntax.StringLiteral(unit), times)), i+times*size
				i = written - 1
				break
			}
		}
	}
	if terms != nil {
		flush(len(text))
	}
	return terms
}

func (vs *Values) repeated(literal string, times int) string {
	const hasRepeat = 11
	if vs.body.Release >= hasRepeat {
		return fmt.Sprintf("%s.repeat(%d)", literal, times)
	}
	return fmt.Sprintf(`%s.join("", %s)`, vs.body.Types.Class("java/lang/String"), vs.copies(literal, times))
}

func (vs *Values) copies(element string, times int) string {
	return fmt.Sprintf("%s.nCopies(%d, %s)", vs.body.Types.Class("java/util/Collections"), times, element)
}

// shortArray returns an expression for an array that reads better than its elements, or "" if there is none.
func (vs *Values) shortArray(v testcase.Value) string {
	b, length := vs.body, len(v.Elems)
	if !b.Idiomatic || length == 0 {
		return ""
	}
	if text, ok := textIn(v); ok && v.Type == "[B" {
		return vs.Exact(text).Primary() + ".getBytes(" + b.Types.Class("java/nio/charset/StandardCharsets") + ".UTF_8)"
	} else if ok {
		return vs.Exact(text).Primary() + ".toCharArray()"
	}
	last, head := v.Elems[length-1], length
	for head > 0 && v.Elems[head-1].Equal(last) {
		head--
	}
	isDefault := last.Kind == testcase.Null || last.Kind == testcase.Primitive && last.Bits == 0
	sized := func(length int) string {
		return "new " + strings.Replace(b.Types.Erased(v.Type), "[", "["+strconv.Itoa(length), 1)
	}
	switch stream := map[string]string{"[I": "Int", "[J": "Long", "[D": "Double"}[v.Type]; {
	case length-head < leastRepeats:
	case isDefault && head == 0:
		return sized(length)
	case isDefault:
		v.Elems = v.Elems[:head]
		return fmt.Sprintf("%s.copyOf(%s, %d)", b.Types.Class("java/util/Arrays"), vs.Exact(v).Text, length)
	case head == 0 && stream != "":
		return fmt.Sprintf("%s.generate(() -> %s).limit(%d).toArray()", b.Types.Class("java/util/stream/"+stream+"Stream"), vs.Number(last), length)
	case head == 0 && !javatype.IsPrimitive(v.Type[1:]):
		return vs.copies(vs.Loose(last).Text, length) + ".toArray(" + sized(0) + ")"
	}
	return ""
}

// textIn returns the text in an array of bytes or characters, if it is a document or too long for a few codes.
func textIn(array testcase.Value) (_ testcase.Value, ok bool) {
	const leastText = 8
	if array.Type != "[B" && array.Type != "[C" {
		return testcase.Value{}, false
	}
	bytes := make([]byte, len(array.Elems))
	for i, v := range array.Elems {
		if array.Type == "[C" && v.Bits > '~' {
			return testcase.Value{}, false
		}
		bytes[i] = byte(v.Bits)
	}
	text := string(bytes)
	isPrintable := !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == '\uFFFD' })
	isDocument := slices.Contains([]string{"<>", "{}", "[]"}, text[:1]+text[len(text)-1:])
	return testcase.Text(text), isPrintable && (len(text) >= leastText || isDocument)
}

// counter matches a statement whose first argument is a whole number, or a string that ends in one.
var counter = regexp.MustCompile(`^([\w.]+\((?:\w+\.valueOf\()?(?:"item)?)(\d+)([L"]?)([,)].*)$`)

// FoldRepeats writes as a loop each long run of calls that are the same, or that count up in their first argument.
func (b *Body) FoldRepeats() {
	for i := 0; i+leastRepeats <= len(b.Lines) && b.Idiomatic; i++ {
		line, from, kind := b.Lines[i], 0, "int"
		if !strings.HasSuffix(line, ");") || strings.HasPrefix(line, " ") {
			continue
		}
		nth, body := func(int) string { return line }, func(string) string { return line }
		if parts := counter.FindStringSubmatch(line); parts != nil && b.Lines[i+1] != line {
			from, _ = strconv.Atoi(parts[2]) // One that is too large starts no run.
			nth = func(n int) string { return parts[1] + strconv.Itoa(from+n) + parts[3] + parts[4] }
			body = func(name string) string { return parts[1] + map[string]string{`"`: `" + `}[parts[3]] + name + parts[4] }
			if parts[3] == "L" {
				kind = "long"
			}
		}
		count := 0
		for i+count < len(b.Lines) && b.Lines[i+count] == nth(count) {
			count++
		}
		if count >= leastRepeats && from < 1<<30 {
			name := b.Variables.Claim("i")
			header := fmt.Sprintf("for (%s %s = %d; %[2]s < %[4]d; %[2]s++) {", kind, name, from, from+count)
			b.Lines = slices.Replace(b.Lines, i, i+count, header, syntax.Indent+body(name), "}")
		}
	}
}
