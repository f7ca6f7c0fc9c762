package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"clew/internal/java/classfile"
	"clew/internal/pipeline"
	"clew/internal/platform/spelling"
	"clew/internal/project"
)

const (
	megabyte  = 1 << 20
	minMemory = 32 * megabyte
	// maxSeconds, about 31 years, leaves room to add durations without overflow.
	maxSeconds = 1e9
)

// A value is a flag's value that checks itself. The errors of parse are
// remedies: explainValue puts the flag and the text before them.
type value[T any] struct {
	field       *T
	placeholder string // stands for the value in the help
	parse       func(string) (T, error)
	format      func(T) string // shows the default in the help; nil for fmt's way
}

func (v value[T]) Set(text string) error {
	parsed, err := v.parse(text)
	if err == nil {
		*v.field = parsed
	}
	return err
}

func (v value[T]) String() string {
	if v.format == nil {
		return fmt.Sprint(*v.field)
	}
	return v.format(*v.field)
}

func (v value[T]) Type() string { return v.placeholder }

func text(field *string, placeholder string) pflag.Value {
	return value[string]{field: field, placeholder: placeholder, parse: func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it cannot be empty")
		}
		return text, nil
	}}
}

// methods reads selectors of methods. If the flag is repeated, it joins them with commas.
func methods(field *string) pflag.Value {
	return value[string]{field: field, placeholder: "NAMES", parse: func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it cannot be empty")
		}
		if slices.Contains(classfile.SplitSelectors(text), "") {
			return "", errors.New("a name is missing; put single commas between the names")
		}
		return strings.TrimPrefix(*field+","+text, ","), nil
	}}
}

func boolean(field *bool) pflag.Value {
	return value[bool]{field: field, placeholder: "bool", parse: parseBoolean}
}

func parseBoolean(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true":
		return true, nil
	case "false":
		return false, nil
	}
	return false, errors.New("use true or false")
}

// integer reads decimals only; pflag's own integers take 010 for eight.
func integer[T int | int64](field *T, least, most T) pflag.Value {
	return value[T]{field: field, placeholder: "N", parse: func(text string) (T, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || n < int64(least) || n > int64(most) {
			return 0, fmt.Errorf("use a whole number from %d to %d", least, most)
		}
		return T(n), nil
	}}
}

// seed reads a Java long, as MAZE does, and keeps its bits.
func seed(field *uint64) pflag.Value {
	return value[uint64]{field: field, placeholder: "N", parse: func(text string) (uint64, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return 0, errors.New("use a whole number that fits in a Java long")
		}
		return uint64(n), nil
	}}
}

// seconds reads a duration. MAZE takes 0, "" and the words in none for no limit.
func seconds(field *time.Duration, none string) pflag.Value {
	return value[time.Duration]{
		field: field, placeholder: "SECONDS",
		format: func(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) },
		parse: func(text string) (time.Duration, error) {
			if text == "" || strings.EqualFold(text, none) {
				return 0, nil
			}
			n, err := strconv.ParseFloat(text, 64)
			if err != nil || math.IsNaN(n) || n < 0 || n > maxSeconds {
				return 0, fmt.Errorf("use a number of seconds, such as 30 or 0.5, or 0 for %s", none)
			}
			if n == 0 {
				return 0, nil
			}
			// A tiny limit must not round to none.
			return max(1, time.Duration(math.Round(n*float64(time.Second)))), nil
		},
	}
}

var memorySyntax = regexp.MustCompile(`^(\d+(?:\.\d+)?)(?:([kmgt])(?:i?b)?)?$`)

func memory(field *int64) pflag.Value {
	units := map[string]float64{"k": 1 << 10, "": megabyte, "m": megabyte, "g": 1 << 30, "t": 1 << 40}
	return value[int64]{
		field: field, placeholder: "SIZE",
		format: func(bytes int64) string { return fmt.Sprintf("%dm", bytes/megabyte) },
		parse: func(text string) (int64, error) {
			errSize := errors.New("use a size such as 512m or 2g; a plain number counts megabytes")
			parts := memorySyntax.FindStringSubmatch(strings.ToLower(text))
			if parts == nil {
				return 0, errSize
			}
			n, err := strconv.ParseFloat(parts[1], 64)
			switch bytes := n * units[parts[2]]; {
			case err != nil || bytes > 1<<46:
				return 0, errSize
			case bytes < minMemory:
				return 0, fmt.Errorf("use at least %dm", minMemory/megabyte)
			default:
				return int64(bytes), nil
			}
		},
	}
}

func junitVersion(field *int) pflag.Value {
	return value[int]{
		field: field, placeholder: "VERSION",
		format: func(version int) string {
			if version == 0 {
				return "the classpath's, or JUnit5"
			}
			return fmt.Sprint("JUnit", version)
		},
		parse: func(text string) (int, error) {
			switch strings.TrimPrefix(strings.ToLower(text), "junit") {
			case "4":
				return 4, nil
			case "5", "6": // Both have Jupiter's API, and so get the same tests.
				return 5, nil
			}
			return 0, errors.New("use JUnit4, JUnit5 or JUnit6")
		},
	}
}

var levelNames = []string{"OFF", "ERROR", "WARN", "INFO", "DEBUG", "TRACE"}

func logLevel(field *slog.Level) pflag.Value {
	levels := []slog.Level{levelOff, slog.LevelError, slog.LevelWarn, slog.LevelInfo, slog.LevelDebug, pipeline.LevelTrace}
	return value[slog.Level]{field: field, placeholder: "LEVEL", parse: func(text string) (slog.Level, error) {
		if i := slices.Index(levelNames, strings.ToUpper(text)); i >= 0 {
			return levels[i], nil
		}
		if strings.EqualFold(text, "ALL") { // MAZE's logger, Logback, has it below TRACE.
			return pipeline.LevelTrace, nil
		}
		return 0, notAmong(text, levelNames, levelNames)
	}}
}

func notAmong(text string, names, spellings []string) error {
	return fmt.Errorf("use %s%s", oneOf(names), spelling.DidYouMean(spelling.Nearest(text, spellings)))
}

func oneOf(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func packageName(field **string) pflag.Value {
	return value[*string]{
		field: field, placeholder: "NAME",
		format: func(name *string) string {
			if name == nil {
				return "the subject's"
			}
			return *name
		},
		parse: func(text string) (*string, error) {
			if strings.EqualFold(text, "no package") { // MAZE's words for its default.
				text = ""
			}
			return &text, project.CheckPackage(text)
		},
	}
}
