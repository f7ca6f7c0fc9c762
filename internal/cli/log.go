package cli

import (
	"context"
	"io"
	"log/slog"
	"math"
	"strconv"
	"strings"
	"sync"

	"clew/internal/platform/usertext"
)

const levelOff = slog.Level(math.MaxInt32)

// A logHandler prints a record as "clew: warning: message key=value", to match
// the error messages. slog's own text handler is for machines to read.
type logHandler struct {
	mu    *sync.Mutex // shared with the handlers derived from this one
	out   io.Writer
	level slog.Level
	attrs string // already formatted
	group string // the prefix of later keys
}

func newLogHandler(out io.Writer, level slog.Level) slog.Handler {
	return logHandler{mu: new(sync.Mutex), out: out, level: level}
}

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h logHandler) Handle(_ context.Context, record slog.Record) error {
	line := "clew: " + levelLabel(record.Level) + usertext.Message(record.Message) + h.attrs
	for attr := range record.Attrs {
		line += formatAttr(h.group, attr)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := io.WriteString(h.out, line+"\n")
	return err
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	for _, attr := range attrs {
		h.attrs += formatAttr(h.group, attr)
	}
	return h
}

func (h logHandler) WithGroup(name string) slog.Handler {
	if name != "" {
		h.group += name + "."
	}
	return h
}

func levelLabel(level slog.Level) string {
	switch {
	case level >= slog.LevelError:
		return "error: "
	case level >= slog.LevelWarn:
		return "warning: "
	case level >= slog.LevelInfo:
		return ""
	case level >= slog.LevelDebug:
		return "debug: "
	}
	return "trace: "
}

func formatAttr(group string, attr slog.Attr) string {
	value := attr.Value.Resolve()
	if value.Kind() == slog.KindGroup {
		if attr.Key != "" {
			group += attr.Key + "."
		}
		var members strings.Builder
		for _, member := range value.Group() {
			members.WriteString(formatAttr(group, member))
		}
		return members.String()
	}
	if attr.Equal(slog.Attr{}) {
		return ""
	}
	text := value.String()
	if text == "" || strings.ContainsAny(text, ` "`) {
		text = strconv.Quote(text)
	}
	return usertext.Printable(" " + group + attr.Key + "=" + text)
}
