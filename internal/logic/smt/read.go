package smt

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A form is an S-expression.
type form struct {
	kind  formKind
	text  string
	items []form
}

type formKind uint8

const (
	atom formKind = iota
	quotedSymbol
	stringLiteral
	list
)

func (f form) is(word string) bool { return f.kind == atom && f.text == word }

// startsWith reports whether f is a list that starts with the word.
func (f form) startsWith(word string) bool { return len(f.items) > 0 && f.items[0].is(word) }

func (f form) isSymbol() bool {
	return f.kind == quotedSymbol || f.kind == atom && !isNumeral(f.text[:1]) && f.text[0] != '#'
}

// String names a form in an error.
func (f form) String() string {
	const longest = 40
	switch {
	case f.kind != list && len(f.text) > longest:
		return strconv.Quote(f.text[:longest] + "...")
	case f.kind != list:
		return strconv.Quote(f.text)
	case len(f.items) > 0 && f.items[0].kind != list:
		return "the list that starts with " + f.items[0].String()
	}
	return "a list"
}

func isNumeral(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// index reads a numeral from low to high.
func (f form) index(low, high int) (int, error) {
	n, err := strconv.Atoi(f.text)
	if f.kind != atom || err != nil || n < low || n > high {
		return 0, fmt.Errorf("%v should be a number from %d to %d", f, low, high)
	}
	return n, nil
}

const spaces = " \t\r\n"

// read splits text into forms.
func read(text string) ([]form, error) {
	open := [][]form{nil}
	for text = strings.TrimLeft(text, spaces); text != ""; text = strings.TrimLeft(text, spaces) {
		var f form
		var closed bool
		switch text[0] {
		case ';':
			_, text, _ = strings.Cut(text, "\n")
			continue
		case '(':
			open, text = append(open, nil), text[1:]
			if len(open) > MaxNesting+1 {
				return nil, fmt.Errorf("parentheses are nested more than %d deep", MaxNesting)
			}
			continue
		case ')':
			if len(open) == 1 {
				return nil, errors.New("there is a ) too many")
			}
			f, open, text = form{kind: list, items: open[len(open)-1]}, open[:len(open)-1], text[1:]
		case '|':
			f.kind = quotedSymbol
			f.text, text, closed = strings.Cut(text[1:], "|")
			if !closed {
				return nil, errors.New("a | is not closed")
			}
		case '"':
			f.kind = stringLiteral
			f.text, text, closed = cutString(text[1:])
			if !closed {
				return nil, errors.New("a string is not closed")
			}
		default:
			end := strings.IndexAny(text, spaces+`()|";`)
			if end < 0 {
				end = len(text)
			}
			f.text, text = text[:end], text[end:]
		}
		open[len(open)-1] = append(open[len(open)-1], f)
	}
	if len(open) > 1 {
		return nil, errors.New("a ( is not closed")
	}
	return open[0], nil
}

// cutString ends a literal at the first quote that is not doubled.
func cutString(text string) (literal, rest string, closed bool) {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if !strings.HasPrefix(text[i+1:], `"`) {
			return strings.ReplaceAll(text[:i], `""`, `"`), text[i+1:], true
		}
		i++
	}
	return "", "", false
}

var escape = regexp.MustCompile(`\\u(?:([[:xdigit:]]{4})|\{([0-2]?[[:xdigit:]]{1,4})\})`)

// unescape reads the \u escapes of the theory of strings. Any other backslash stands for itself.
func unescape(literal string) []rune {
	text, from := []rune{}, 0
	for _, match := range escape.FindAllStringIndex(literal, -1) {
		code, _ := strconv.ParseInt(strings.Trim(literal[match[0]+2:match[1]], "{}"), 16, 32) // The pattern has checked it.
		text, from = append(append(text, []rune(literal[from:match[0]])...), rune(code)), match[1]
	}
	return append(text, []rune(literal[from:])...)
}
