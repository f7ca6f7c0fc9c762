package document

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// dateFormat has the times in the language's pattern. With none, the pattern is another string of the input, or a usual one.
var dateFormat = flat("date time datetime timestamp instant", func(w *writer) string {
	pattern := w.pattern
	if given := filter(w.others, isDatePattern); pattern == "" && len(given) > 0 {
		pattern = pick(w, given...)
	} else if pattern == "" {
		pattern = pick(w, isoDate, isoDate, isoTime, isoDateTime, isoDateTime+"XXX", isoDateTime+".SSSXXX", "yyyyMMdd", "yyyy-DDD", "YYYY-'W'ww-e", "MM/dd/yyyy", rfc1123)
	}
	return formatDate(pattern, w.time())
})

// datePatternFormat has the patterns themselves, for code that takes one. Their fields are numbers: names and zones need
// locale data, which is slow to load, and one changed letter leads to them.
var datePatternFormat = matching("pattern format", `yyyy-MM-dd( HH:mm(:ss)?)?`,
	`((y{1,4}|M{1,2}|d{1,2}|H{1,2}|h{1,2}|m{1,2}|s{1,2}|S{1,3}|[DFwWkK])(-|/|:| |\.|'T'|''|' at '|)){1,3}`)

const (
	isoDate, isoTime = "yyyy-MM-dd", "HH:mm:ss"
	isoDateTime      = isoDate + "'T'" + isoTime
	rfc1123          = "EEE, dd MMM yyyy HH:mm:ss 'GMT'"
)

var (
	datePatternSyntax = regexp.MustCompile(`^([GyYuMLdDEeFwWaHhkKmsSnzZXxVOQ]|'[^']*'|[^\pL\d'])+$`)
	dateField         = regexp.MustCompile(`(?s)'[^']*'|G+|y+|Y+|u+|M+|L+|d+|D+|E+|e+|w+|H+|h+|k+|K+|m+|s+|S+|n+|z+|Z+|X+|x+|V+|O+|Q+|.`)
)

// isDatePattern reports whether a text could be a pattern of SimpleDateFormat or DateTimeFormatter.
func isDatePattern(text string) bool {
	return strings.ContainsAny(text, "yuMdDEHhmsSzZX") && datePatternSyntax.MatchString(text)
}

func ordinaryTime() time.Time { return time.Date(2020, time.March, 16, 12, 30, 45, 0, time.UTC) }

// time returns one that is often at an edge of the calendar or the clock, or at a constant of the code.
func (w *writer) time() time.Time {
	field := func(low, high int) int {
		if n, err := strconv.Atoi(w.number("")); err == nil && n >= low && n <= high && w.chance(60) {
			return n
		}
		return pick(w, low, high, low+w.rand.IntN(high-low+1), low+w.rand.IntN(high-low+1))
	}
	year := pick(w, 2020, 2020, 2021, 2024, 2000, 1999, 1970, 1969, field(1900, 2100))
	month, day := field(1, 12), field(1, 31)
	if w.chance(10) {
		month, day = 2, 29
	}
	zone := time.FixedZone("", 60*pick(w, 0, 0, 60, -300, 330, -30, 840))
	return time.Date(year, time.Month(month), day, field(0, 23), field(0, 59), field(0, 59), pick(w, 0, 0, 123_456_789, 999_999_999), zone)
}

// formatDate writes a time as Java does in English.
func formatDate(pattern string, t time.Time) string {
	if pattern == "" {
		pattern = isoDate
	}
	weekYear, week := t.ISOWeek()
	numbers := map[byte]int{
		'y': t.Year(), 'u': t.Year(), 'Y': weekYear, 'M': int(t.Month()), 'L': int(t.Month()), 'd': t.Day(), 'D': t.YearDay(),
		'w': week, 'W': (t.Day() + 6) / 7, 'F': (t.Day() + 6) / 7, 'e': (int(t.Weekday())+6)%7 + 1, 'Q': (int(t.Month()) + 2) / 3,
		'H': t.Hour(), 'k': (t.Hour()+23)%24 + 1, 'K': t.Hour() % 12, 'h': (t.Hour()+11)%12 + 1, 'm': t.Minute(), 's': t.Second(), 'n': t.Nanosecond(),
	}
	// These are Go's layouts for one letter, for two, and so on. The last serves for more.
	layouts := map[byte][]string{
		'M': {"1", "01", "Jan", "January"}, 'L': {"1", "01", "Jan", "January"}, 'E': {"Mon", "Mon", "Mon", "Monday"}, 'a': {"PM"}, 'G': {"AD"},
		'X': {"Z07", "Z0700", "Z07:00"}, 'x': {"-07", "-0700", "-07:00"}, 'Z': {"-0700", "-0700", "-0700", "GMT-07:00", "Z07:00"},
		'z': {"GMT-07:00"}, 'O': {"GMT-07:00"}, 'V': {"UTC"}, '[': {""}, ']': {""},
	}
	return dateField.ReplaceAllStringFunc(pattern, func(field string) string {
		letter, width := field[0], len(field)
		switch n, isNumber := numbers[letter]; {
		case field == "''":
			return "'"
		case letter == '\'':
			return strings.Trim(field, "'")
		case letter == 'S':
			return fmt.Sprintf("%09d", t.Nanosecond())[:min(width, 9)]
		case layouts[letter] != nil:
			return t.Format(layouts[letter][min(width, len(layouts[letter]))-1])
		case isNumber && width == 2:
			return fmt.Sprintf("%02d", n%100)
		case isNumber:
			return fmt.Sprintf("%0*d", width, n)
		}
		return field
	})
}
