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

// lines gives the text for clew.toml, which can be pasted as it is. It proposes a factory in the package of the subject's tests.
func (n Need) lines(subject string) []string {
	name := strings.ReplaceAll(n.Type, "$", ".")
	simple := name[strings.LastIndexByte(name, '.')+1:]
	who := fmt.Sprintf("%d methods need", n.Methods)
	if n.Methods == 1 {
		who = "1 method needs"
	}
	lines := []string{
		fmt.Sprintf("%s a %s, which Clew could not make. Write a static method that does, and add to clew.toml:", who, name),
		"    version = 1",
		"    [factories]",
		"    " + strconv.Quote(name) + " = " + strconv.Quote(subject[:strings.LastIndexByte(subject, '.')+1]+"Fixtures.new"+simple),
	}
	if n.MayMock {
		lines = append(lines, "or, after the version: mock = ["+strconv.Quote(name)+"]")
	}
	return lines
}
