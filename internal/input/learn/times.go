package learn

import (
	"slices"
	"strings"
	"time"

	"clew/internal/testcase"
)

var timeClasses = []string{
	"java/time/Instant", "java/time/LocalDate", "java/time/LocalDateTime", "java/time/OffsetDateTime", "java/time/ZonedDateTime",
	"java/util/Date", "java/sql/Date", "java/sql/Timestamp",
}

const day = 24 * 60 * 60

var unitSeconds = map[string]int64{"seconds": 1, "minutes": 60, "hours": 3600, "days": day, "weeks": 7 * day, "months": 30 * day, "years": 365 * day}

// callTime works out the point in time that a call gives, or returns nil. Projects write times in many ways, with helpers
// of their own too, and what matters to their rules is which comes first. So all get one form, and zones are ignored.
func callTime(m testcase.Member, class string, receiver *Value, args []*Value) *Value {
	if !slices.Contains(timeClasses, class) {
		return nil
	}
	at := func(kind Kind, seconds int64) *Value { return sealed(Value{Kind: kind, Bits: uint64(seconds)}) }
	var numbers []int
	for _, arg := range args {
		if arg != nil && arg.Kind == Number {
			numbers = append(numbers, int(arg.Bits))
		}
	}
	switch {
	case receiver.isTime():
		return at(receiver.Kind, int64(receiver.Bits)+shift(m.Name, args))
	case m.Name == "now", m.Name == "<init>" && len(args) == 0:
		return at(FromNow, 0)
	case len(args) == 0 || args[0] == nil:
	case args[0].isTime():
		return args[0]
	case args[0].Kind == Text:
		if t, ok := parseTime(args); ok {
			return at(Time, t.Unix())
		}
	case m.Name == "of" && len(numbers) >= 3:
		n := slices.Concat(numbers, []int{0, 0, 0})
		return at(Time, time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], 0, time.UTC).Unix())
	case m.Name == "ofEpochSecond" && len(numbers) > 0:
		return at(Time, int64(numbers[0]))
	case (m.Name == "ofEpochMilli" || m.Name == "<init>") && len(numbers) == 1:
		return at(Time, int64(numbers[0])/1000)
	}
	return nil
}

func (v *Value) isTime() bool { return v != nil && (v.Kind == Time || v.Kind == FromNow) }

// shift returns the seconds that a call such as plusDays(2), plus(2, DAYS) or minus(Duration.ofDays(2)) adds.
func shift(method string, args []*Value) int64 {
	unit, sign := strings.TrimPrefix(method, "plus"), int64(1)
	if unit == method {
		unit, sign = strings.TrimPrefix(method, "minus"), -1
	}
	if unit == method || len(args) == 0 || slices.Contains(args, nil) {
		return 0
	}
	amount := args[0]
	if len(args) == 2 {
		unit = args[1].Member.Name
	} else if unit == "" && len(amount.Args) == 1 && amount.Args[0] != nil {
		unit, amount = strings.TrimPrefix(amount.Member.Name, "of"), amount.Args[0]
	}
	return sign * int64(amount.Bits) * unitSeconds[strings.ToLower(unit)]
}

// parseTime reads a date in ISO's form, with any time of day that follows it or is the next argument.
func parseTime(args []*Value) (time.Time, bool) {
	text := args[0].text()
	if len(args) > 1 && args[1] != nil {
		text += " " + args[1].text()
	}
	text = strings.Replace(text, "T", " ", 1)
	for _, layout := range []string{time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.Parse(layout, text[:min(len(text), len(layout))]); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
