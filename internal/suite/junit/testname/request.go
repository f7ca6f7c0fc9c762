package testname

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// describeRequest names a test of a request by its response, as in showOwnerRendersOwnerDetails or createRejectsBlankName.
func (n Namer) describeRequest(c testcase.Case) description {
	request := c.Test.Last()
	d := description{method: request.Member.Name, throws: c.Outcome.Kind == testcase.Threw}
	var status, view, rejected string
	for i, v := range c.Outcome.Checks[:min(len(c.Outcome.Checks), len(c.Test.Checks))] {
		switch key := c.Test.Fact(c.Test.Checks[i]); {
		case key == testcase.FactStatus:
			status = "Returns" + cmp.Or(testcase.StatusName(int(v.Bits)), "Status"+strconv.Itoa(int(v.Bits)))
			d.throws = v.Bits >= 400
		case key == testcase.FactRedirect:
			view = "Redirects"
		case key == testcase.FactView:
			view = describeView(v.Name())
		case strings.HasPrefix(key, testcase.FactError) && rejected == "":
			rejected = "Rejects" + strings.Join(syntax.Words(key[strings.LastIndexByte(key, ':')+1:]), "")
			d.facts = append(d.facts, fact{violation(v.Name()), decisive})
		case strings.HasPrefix(key, testcase.FactError):
			rejected, d.facts = "RejectsInvalidForm", nil
		}
	}
	d.outcome = cmp.Or(rejected, view, status)
	if c.Outcome.Kind == testcase.Threw {
		d.outcome = n.outcome(c)
	}
	// The parts of the request are no arguments of the handler.
	c.Test.Steps = slices.Clone(c.Test.Steps)
	c.Test.Steps[len(c.Test.Steps)-1].Args = nil
	d.facts = append(d.facts, slices.DeleteFunc(n.facts(c), func(f fact) bool {
		// What a rejection says already.
		return rejected != "" && (strings.HasPrefix(f.phrase, "When"+strings.TrimPrefix(rejected, "Rejects")+"Is") && f.rank == decisive || f.phrase == "WhenRequestIsInvalid")
	})...)
	for _, part := range request.RequestParts(testcase.PartParam, testcase.PartHeader) {
		d.facts = append(d.facts, fact{"Given" + strings.Join(syntax.Words(part.Name), ""), plain})
	}
	return d
}

// violation words the code of a field's error. That of a constraint names what the field should have been.
func violation(code string) string {
	return cmp.Or(map[string]string{
		"NotBlank": "WhenBlank", "NotEmpty": "WhenEmpty", "NotNull": "WhenMissing", "required": "WhenMissing", "Size": "OfWrongSize",
		"Pattern": "WhenMalformed", "Email": "WhenMalformed", "Digits": "WhenMalformed", "typeMismatch": "WhenMalformed",
		"Min": "WhenTooSmall", "DecimalMin": "WhenTooSmall", "Max": "WhenTooLarge", "DecimalMax": "WhenTooLarge",
		"Positive": "WhenNotPositive", "PositiveOrZero": "WhenNegative", "Past": "WhenNotPast", "Future": "WhenNotFuture",
	}[code], "As"+strings.Join(syntax.Words(code), ""))
}
