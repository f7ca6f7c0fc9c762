package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/logic/smt"
	"clew/internal/platform/usertext"
)

// Limits on one run. docs/dse.md lists them.
const (
	maxOutput    = 64 << 20 // bytes, the program's own included
	maxText      = 8 << 20  // bytes in the lines of the trace
	maxDecisions = 10_000
	maxWays      = 100_000 // of all decisions together
	maxCause     = 1000    // bytes; a longer one is cut short
	maxReasons   = 20
)

// ErrNoEnd is the error for output that ends before its trace does.
var ErrNoEnd = errors.New("it printed no " + endTag)

var tags = []string{declareTag, decisionTag, assumptionTag, errorTag, abortTag, incompleteTag, endTag}

type parser struct {
	Trace
	scope      smt.Scope
	text, ways int
}

// Parse reads an executor's output up to the end of its trace. It passes over the lines that start with no tag.
func Parse(output io.Reader) (*Trace, error) {
	limited := &io.LimitedReader{R: output, N: maxOutput}
	lines := bufio.NewReader(usertext.NewReader(limited))
	var p parser
	for number := 1; ; number++ {
		tag, line, err := p.readLine(lines)
		switch {
		case tag == endTag:
			return &p.Trace, nil
		case p.text > maxText:
			return nil, lineError(number, line, fmt.Errorf("the trace is longer than %d MB", maxText>>20))
		case err != nil && limited.N == 0:
			return nil, fmt.Errorf("it printed more than %d MB and no %s; line %d is\n%s", maxOutput>>20, endTag, number, excerpt(line))
		case err != nil:
			return nil, ErrNoEnd
		case tag != "":
			if err := p.add(tag, strings.TrimSpace(string(line[len(tag):]))); err != nil {
				return nil, lineError(number, line, err)
			}
		}
	}
}

// readLine returns a line of the trace whole, and of any other only a part.
func (p *parser) readLine(lines *bufio.Reader) (tag string, line []byte, err error) {
	line, err = lines.ReadSlice('\n')
	if i := slices.IndexFunc(tags, func(tag string) bool { return bytes.HasPrefix(line, []byte(tag)) }); i >= 0 {
		tag = tags[i]
		p.text += len(line)
	}
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line)
	}
	for errors.Is(err, bufio.ErrBufferFull) && p.text <= maxText {
		var more []byte
		more, err = lines.ReadSlice('\n')
		if tag != "" {
			line, p.text = append(line, more...), p.text+len(more)
		}
	}
	return tag, line, err
}

func lineError(number int, line []byte, err error) error {
	return fmt.Errorf("line %d of its output cannot be used: %w\n%s", number, err, excerpt(line))
}

func excerpt(line []byte) string { return shorten(string(bytes.TrimSpace(line)), 300) }

func shorten(text string, longest int) string {
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

var (
	decisionSuffix   = regexp.MustCompile(`^\s*branchCount\s*=\s*(\d{1,9})\s*,\s*branchId\s*=\s*(\d{1,9})$`)
	assumptionSuffix = regexp.MustCompile(`(?i)^\s*sat\s*=\s*(true|false)$`)
)

func (p *parser) add(tag, rest string) error {
	switch tag {
	case declareTag:
		return p.declare(rest)
	case errorTag:
		p.Ending, p.Cause = Error, shorten(rest, maxCause)
	case abortTag:
		p.Ending, p.Cause = Abort, shorten(rest, maxCause)
	case incompleteTag:
		if len(p.Incomplete) < maxReasons {
			p.Incomplete = append(p.Incomplete, shorten(rest, maxCause))
		}
	default:
		return p.decide(rest, tag == assumptionTag)
	}
	return nil
}

func (p *parser) declare(text string) error {
	variables, err := p.scope.Declare(text)
	for _, v := range variables {
		if err := checkSeedable(v); err != nil {
			return err
		}
	}
	p.Declared = append(p.Declared, variables...)
	return err
}

func (p *parser) decide(text string, assumption bool) error {
	// A string in the condition may hold slashes too.
	assertion, suffix := text, ""
	if i := strings.LastIndex(text, "//"); i >= 0 {
		assertion, suffix = text[:i], text[i+2:]
	}
	d := Decision{Ways: 2, Assumption: assumption}
	if assumption {
		match := assumptionSuffix.FindStringSubmatch(suffix)
		if match == nil {
			return errors.New(`it does not end in "// sat=true" or "// sat=false"`)
		}
		if strings.EqualFold(match[1], "true") {
			d.Way = 1
		}
	} else {
		match := decisionSuffix.FindStringSubmatch(suffix)
		if match == nil {
			return errors.New(`it does not end in "// branchCount=N, branchId=I"`)
		}
		// The pattern has checked both.
		d.Ways, _ = strconv.Atoi(match[1])
		d.Way, _ = strconv.Atoi(match[2])
	}
	p.ways += d.Ways
	switch {
	case d.Way >= d.Ways:
		return errors.New("its branchId is not below its branchCount")
	case p.ways > maxWays:
		return fmt.Errorf("the trace has more than %d branches", maxWays)
	case len(p.Decisions) == maxDecisions:
		return fmt.Errorf("the trace has more than %d decisions", maxDecisions)
	}
	e, err := p.scope.Assertion(assertion)
	if err == nil {
		d.Condition = newCondition(e)
		p.Decisions = append(p.Decisions, d)
	}
	return err
}
