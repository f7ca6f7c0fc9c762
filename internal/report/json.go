package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"
)

// Encode returns a value as JSON, with a final line break. An indent of "" gives one line.
func Encode(value any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Constructors are named <init>.
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// plainClass has the fields of a Class without its methods, so that encoding it does not call MarshalJSON again.
type plainClass Class

type classJSON struct {
	plainClass
	Error       string      `json:"error,omitempty"`
	Seconds     float64     `json:"seconds"`
	Unsupported []Frequency `json:"unsupported"`
	Rejections  int         `json:"rejections"`
}

// MarshalJSON writes empty lists, not nulls, for the keys that are always there.
func (c Class) MarshalJSON() ([]byte, error) {
	unsupported := map[string]int64{}
	for _, gap := range c.Gaps {
		if gap.Kind == Unsupported {
			unsupported[gap.Reason] += int64(gap.Count)
		}
	}
	c.Bugs, c.FallbackCalls = append([]Bug{}, c.Bugs...), append([]Frequency{}, c.FallbackCalls...)
	whole := classJSON{plainClass: plainClass(c), Seconds: c.Time.Round(time.Millisecond).Seconds(), Unsupported: MostFrequentFirst(unsupported)}
	whole.Rejections = len(c.Rejected)
	if c.Err != nil {
		whole.Error = c.Err.Error()
	}
	return Encode(whole, "")
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (c *Class) UnmarshalJSON(data []byte) error {
	var whole classJSON
	if err := json.Unmarshal(data, &whole); err != nil {
		return err
	}
	*c = Class(whole.plainClass)
	c.Time = time.Duration(whole.Seconds * float64(time.Second))
	if whole.Error != "" {
		c.Err = errors.New(whole.Error)
	}
	return nil
}

// MarshalText gives the kind's label.
func (k GapKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a label.
func (k *GapKind) UnmarshalText(text []byte) error {
	i := slices.Index(gapLabels[:], string(text))
	if i < 0 {
		return fmt.Errorf("unknown kind of gap %q", text)
	}
	*k = GapKind(i)
	return nil
}

// MarshalJSON adds the verdict's word.
func (v Verdict) MarshalJSON() ([]byte, error) {
	type plain Verdict
	return Encode(struct {
		Verdict string `json:"verdict"`
		plain
	}{v.Word(), plain(v)}, "")
}

// StreamVersion is the format of a [Stream].
const StreamVersion = 1

// A Stream prints a run as one JSON object. Each class is on a line of its own, and is printed as it finishes.
type Stream struct {
	out     io.Writer
	started bool
	err     error // the first failure
}

// NewStream returns a Stream that prints to out.
func NewStream(out io.Writer) *Stream { return &Stream{out: out} }

func (s *Stream) print(before string, value any) {
	text, err := Encode(value, "")
	if s.err == nil && err == nil {
		_, err = fmt.Fprintf(s.out, "%s%s", before, text)
	}
	if s.err == nil {
		s.err = err
	}
}

var streamStart = fmt.Sprintf("{\"formatVersion\": %d, \"classes\": [\n", StreamVersion)

// Add prints a class, without its lines.
func (s *Stream) Add(c Class) {
	before := ","
	c.Lines = nil
	if !s.started {
		s.started, before = true, streamStart
	}
	s.print(before, c)
}

// Finish ends the object. The failure, if any, is the run's.
func (s *Stream) Finish(total Total, elapsed time.Duration, failure error) error {
	before := `], "total": `
	if !s.started {
		before = streamStart + before
	}
	s.print(before, struct {
		Total
		Seconds float64 `json:"seconds"`
	}{total, elapsed.Round(time.Millisecond).Seconds()})
	if failure != nil {
		s.print(`, "error": `, failure.Error())
	}
	if s.err == nil {
		_, s.err = io.WriteString(s.out, "}\n")
	}
	return s.err
}
