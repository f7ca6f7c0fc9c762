package cli

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"

	"clew/internal/pipeline"
	"clew/internal/platform/usertext"
)

// terminalWidth returns the columns of a terminal that obeys escape sequences, or 0 for any other writer.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	// Windows' older console shows the sequences as text.
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" || runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func wantsColour(w io.Writer) bool { return terminalWidth(w) > 0 && os.Getenv("NO_COLOR") == "" }

const (
	redrawInterval = 100 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// A bar shows progress on the last line of a terminal. Whatever else is written must pass through [bar.above].
type bar struct {
	terminal io.Writer
	mutex    sync.Mutex
	shown    bool
}

// show keeps the bar up to date until stop is called, which erases it.
func (b *bar) show(meter *pipeline.Meter) (stop func()) {
	done := make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() {
		for ticks := time.Tick(redrawInterval); ; {
			select {
			case <-done:
				_, _ = b.above(io.Discard).Write(nil) // This erases the bar.
				return
			case <-ticks:
			}
			if reading := meter.Read(); reading.Class != "" {
				b.mutex.Lock()
				b.shown = true
				fmt.Fprint(b.terminal, eraseLine+barLine(reading, terminalWidth(b.terminal)))
				b.mutex.Unlock()
			}
		}
	})
	return func() {
		close(done)
		group.Wait()
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

// above returns a writer of whole lines that first erases the bar.
func (b *bar) above(w io.Writer) io.Writer {
	return writerFunc(func(data []byte) (int, error) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if b.shown {
			b.shown = false
			fmt.Fprint(b.terminal, eraseLine)
		}
		return w.Write(data)
	})
}

// barLine is narrower than the terminal, since a line that wraps cannot be erased.
func barLine(r pipeline.Reading, width int) string {
	const cells = 16
	filled, left := cells*r.Done/max(r.Classes, 1), ""
	if r.Left >= 0 {
		filled = int(cells * r.Elapsed / max(r.Elapsed+r.Left, 1))
		seconds := int(r.Left.Round(time.Second).Seconds())
		left = fmt.Sprintf("%d:%02d left  ", seconds/60, seconds%60)
	}
	coverage := ""
	if r.Branches > 0 {
		coverage = fmt.Sprintf("%d%% of %d branches  ", 100*r.BranchesCovered/r.Branches, r.Branches)
	}
	line := fmt.Sprintf("[%s%s] %d/%d  %s%s%s", strings.Repeat("#", filled), strings.Repeat("-", cells-filled), r.Done+1, r.Classes,
		coverage, left, usertext.Printable(r.Class[strings.LastIndexByte(r.Class, '.')+1:]))
	for i, char := range line {
		width--
		if char > unicode.MaxLatin1 {
			width-- // It may take two columns.
		}
		if width < 1 {
			return line[:i]
		}
	}
	return line
}
