package trace

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"clew/internal/input/program"
)

const base64Mark = "[b64]"

// seedOrder is the order of an executor's arguments.
var seedOrder = [program.Kinds]program.Kind{
	program.Bool, program.Byte, program.Char, program.Short, program.Int, program.Long, program.Float, program.Double, program.String,
}

var unseeded = [program.Kinds]string{"false", "0", "0", "0", "0", "0", "0.0", "0.0", ""}

func seedProperty(kind program.Kind) string { return "concolic." + kind.String() + "s" }

// Arguments returns the nine -Dconcolic arguments, each empty if its kind has no values.
// A list that could not be read back otherwise is in base64, whether or not that is wanted.
func (v Valuation) Arguments(wantBase64 bool) []string {
	var lists [program.Kinds][]string
	for _, a := range v {
		if d, ok := drawOf(a.Name); ok {
			for len(lists[d.Kind]) <= d.Index {
				lists[d.Kind] = append(lists[d.Kind], unseeded[d.Kind])
			}
			lists[d.Kind][d.Index] = a.text()
		}
	}
	args := make([]string, len(seedOrder))
	for i, kind := range seedOrder {
		list := lists[kind]
		if list == nil {
			continue
		}
		args[i] = "-D" + seedProperty(kind) + "="
		if wantBase64 || slices.ContainsFunc(list, needsBase64) {
			args[i] += base64Mark
			for j, text := range list {
				list[j] = base64.StdEncoding.EncodeToString([]byte(text))
			}
		}
		args[i] += strings.Join(list, ",")
	}
	return args
}

func needsBase64(text string) bool {
	return strings.ContainsAny(text, ",\x00") || !utf8.ValidString(text) || strings.HasPrefix(text, base64Mark)
}

// parseSeeds reads the value of a -Dconcolic argument.
func parseSeeds(kind program.Kind, list string) (seeds []program.Value, err error) {
	list, encoded := strings.CutPrefix(list, base64Mark)
	if list == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(list, ",") {
		if encoded {
			decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.TrimSpace(text), "="))
			if err != nil {
				return nil, fmt.Errorf("%q is not base64", text)
			}
			text = string(decoded)
		}
		seed := program.Value{Draw: program.Draw{Kind: kind, Index: len(seeds)}}
		if kind == program.String {
			seed.Text = decodeText(text)
			if len(seed.Text) > maxStringLength {
				return nil, fmt.Errorf("a string is longer than %d chars", maxStringLength)
			}
		} else {
			seed.Bits, err = parsePrimitive(kind, text)
			if err != nil {
				return nil, fmt.Errorf("%q is not a Java %v", text, kind.Sort())
			}
		}
		seeds = append(seeds, seed)
	}
	return seeds, nil
}

func parsePrimitive(kind program.Kind, text string) (uint64, error) {
	sort, trimmed := kind.Sort(), strings.TrimSpace(text)
	switch kind {
	case program.Bool:
		truth, err := strconv.ParseBool(strings.ToLower(trimmed))
		if truth {
			return 1, err
		}
		return 0, err
	case program.Float, program.Double:
		x, err := strconv.ParseFloat(trimmed, sort.Width())
		if errors.Is(err, strconv.ErrRange) {
			err = nil // Java rounds to an infinity too.
		}
		return sort.Encode(x), err
	case program.Char:
		// DSE gives a char as a signed number.
		n, err := strconv.Atoi(trimmed)
		if chars := decodeText(text); err != nil && len(chars) == 1 {
			return uint64(chars[0]), nil
		}
		if n < math.MinInt16 || n > math.MaxUint16 {
			err = strconv.ErrRange
		}
		return uint64(uint16(n)), err
	}
	n, err := strconv.ParseInt(trimmed, 10, sort.Width())
	return uint64(n), err
}
