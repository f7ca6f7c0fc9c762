package report

import (
	"fmt"
	"strconv"
	"strings"
)

// A Need is a type that tests could not make.
type Need struct {
	Type string `json:"type"`
	// Methods counts the methods that it blocks.
	Methods int `json:"methods"`
	// MayMock says that a mock could stand in.
	MayMock bool `json:"mayMock"`
}

// lines gives the text for clew.toml, which can be pasted as it is.
func (n Need) lines() []string {
	name := strings.ReplaceAll(n.Type, "$", ".")
	dot := strings.LastIndexByte(n.Type, '.') + 1
	simple := name[strings.LastIndexByte(name, '.')+1:]
	lines := []string{
		fmt.Sprintf("%d methods need a %s, which Clew could not make. Write a static method that does, and add to clew.toml:", n.Methods, name),
		"    version = 1",
		"    [factories]",
		"    " + strconv.Quote(name) + " = " + strconv.Quote(n.Type[:dot]+"Fixtures.new"+simple),
	}
	if n.MayMock {
		lines = append(lines, "or, after the version: mock = ["+strconv.Quote(name)+"]")
	}
	return lines
}
