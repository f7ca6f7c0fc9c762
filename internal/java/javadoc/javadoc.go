// Package javadoc finds the documentation comments in Java source.
package javadoc

import (
	"regexp"
	"strings"
)

// A Comment documents a method, a constructor or a type.
type Comment struct {
	Text string
	// Name is that of what it documents. Params counts the parameters, and is -1 for a type.
	Name   string
	Params int
}

var (
	// A comment must start its line, or a string such as "/api/**" would open one.
	comment     = regexp.MustCompile(`(?m)^[ \t]*/\*\*((?s:.*?))\*/`)
	annotation  = regexp.MustCompile(`@[\w.]+(\s*\((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*\))?|//.*|/\*(?s:.*?)\*/`)
	generic     = regexp.MustCompile(`<[^<>]*>`)
	declaration = regexp.MustCompile(`^[^(){};=]*?(?:\b(?:class|interface|enum|record)\s+([\pL\pN_$]+)|([\pL\pN_$]+)\s*\(([^()]*)\))`)
)

// longestHeader is more than any declaration takes, with its annotations.
const longestHeader = 2000

// Read returns the comments of a source file, but those of fields.
func Read(source string) (comments []Comment) {
	for _, at := range comment.FindAllStringSubmatchIndex(source, -1) {
		header := annotation.ReplaceAllString(source[at[1]:min(len(source), at[1]+longestHeader)], " ")
		parts := declaration.FindStringSubmatch(header)
		if parts == nil {
			continue
		}
		c := Comment{Text: source[at[2]:at[3]], Name: parts[1] + parts[2], Params: -1}
		if params := parts[3]; parts[2] != "" {
			for generic.MatchString(params) {
				params = generic.ReplaceAllString(params, "")
			}
			c.Params = len(strings.FieldsFunc(strings.TrimSpace(params), func(r rune) bool { return r == ',' }))
		}
		comments = append(comments, c)
	}
	return comments
}

// Names reports whether the comment has a word, such as the simple name of an exception.
func (c Comment) Names(word string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `s?\b`).MatchString(c.Text)
}
