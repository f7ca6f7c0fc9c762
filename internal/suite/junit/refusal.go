package junit

import (
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

func mayRefuse(c testcase.Case) bool { return c.Flaw != nil && len(c.Flaw.Refusals) > 0 }

// allowRefusals lets the test of a possible bug pass if the fixed code throws in place of its wrong answer.
func allowRefusals(b *code.Body, c testcase.Case) {
	if !mayRefuse(c) {
		return
	}
	var classes []string
	for _, class := range c.Flaw.Refusals {
		classes = append(classes, b.Types.Class(class))
	}
	try := syntax.Block("try", strings.Join(b.Lines, "\n")+"\n")
	header := strings.TrimSuffix(try, "\n") + " catch (" + strings.Join(classes, " | ") + " " + b.Variables.Claim("refusal") + ")"
	b.Lines = strings.Split(strings.TrimSuffix(syntax.Block(header, "// To refuse this input would be right too.\n"), "\n"), "\n")
}
