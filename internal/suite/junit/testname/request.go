package testname

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// describeRequest names a test of a request by its response, as in showOwnerRendersOwnerDetails or createRejectsBlankName.
func (n Namer) describeRequest(c testcase.Case) description {
	request := c.Test.Last()
	d := description{method: request.Member.Name, throws: c.Outcome.Kind == testcase.Threw}
	var status, view, effect string
	var errors []fieldError
	for _, a := range assertions(c) {
		switch key, v := c.Test.Fact(a.Check), a.seen; {
		case key == testcase.FactStatus:
			status = "Returns" + cmp.Or(testcase.StatusName(int(v.Bits)), "Status"+strconv.Itoa(int(v.Bits)))
			d.throws = v.Bits >= 400
		case key == testcase.FactRedirect:
			view = cmp.Or(view, "Redirects")
		case key == testcase.FactFlash+"error":
			view = "RedirectsWithError"
		case key == testcase.FactView:
			view = describeView(v.Name(), d.method)
		case strings.HasPrefix(key, testcase.FactError):
			errors = append(errors, fieldError{key[strings.LastIndexByte(key, ':')+1:], v.Name()})
		case key == "" && effect == "" && layout.IsOfMock(a.Check) && a.isCommand() && a.happens():
			effect = n.calls(c, a) + "And"
		}
	}
	d.outcome = cmp.Or(view, status)
	if c.Outcome.Kind == testcase.Threw {
		d.outcome = n.outcome(c)
	} else if d.outcome == "Redirects" && !strings.HasPrefix(effect, "DelegatesTo") {
		d.outcome = effect + d.outcome
	}
	// The parts of the request are no arguments of the handler.
	c.Test.Steps = slices.Clone(c.Test.Steps)
	c.Test.Steps[len(c.Test.Steps)-1].Args = nil
	d.facts = n.facts(c)
	for _, part := range request.RequestParts(testcase.PartParam, testcase.PartHeader) {
		d.facts = append(d.facts, fact{"Given" + strings.Join(syntax.Words(part.Name), ""), plain})
	}
	if len(errors) > 0 {
		d.reject(errors)
	}
	return d
}

// A fieldError is what a validator has put into Spring's Errors.
type fieldError struct{ field, code string }

// fieldErrors returns those that the test of a direct call asserts, and whether it asserts that there are none.
func fieldErrors(c testcase.Case) (errors []fieldError, isValid bool) {
	for _, check := range assertions(c) {
		switch seen := check.seen; {
		case len(check.Path) == 0:
		case check.Path[0].Member.Name == "getFieldError" && len(check.Path[0].Args) == 1 && seen.Kind == testcase.String:
			errors = append(errors, fieldError{check.Path[0].Args[0].Name(), seen.Name()})
		case check.Path[0].Member.Name == "getErrorCount" || check.Path[0].Member.Name == "hasErrors":
			isValid = seen.Bits == 0
		}
	}
	return slices.CompactFunc(errors, func(a, b fieldError) bool { return a.field == b.field }), isValid
}

// reject names a test by the fields that are rejected. They are the reason, whatever else the validator has looked at.
func (d *description) reject(errors []fieldError) {
	var fields []string
	for _, e := range errors {
		fields = append(fields, strings.Join(syntax.Words(e.field), ""))
	}
	d.facts = slices.DeleteFunc(d.facts, func(f fact) bool { return f.phrase == "WhenRequestIsInvalid" })
	for i := range d.facts {
		d.facts[i].rank = max(d.facts[i].rank, usual)
	}
	d.outcome, d.details = "Rejects"+cmp.Or(listed(fields), "InvalidForm"), nil
	if len(fields) == 1 {
		// A code such as typeMismatch.birthDate says less than the condition on that field.
		code, _, isCompound := strings.Cut(errors[0].code, ".")
		i := slices.IndexFunc(d.facts, func(f fact) bool {
			return strings.HasPrefix(f.phrase, "When"+fields[0]+"Is") && !strings.Contains(f.phrase, "IsNot")
		})
		if isCompound && i >= 0 {
			d.outcome += "When" + strings.TrimPrefix(d.facts[i].phrase, "When"+fields[0]+"Is")
		} else if code != "" {
			d.outcome += violation(code)
		}
		d.facts = slices.DeleteFunc(d.facts, func(f fact) bool { return strings.HasPrefix(f.phrase, "When"+fields[0]+"Is") })
	}
}

func (d description) rejects() bool { return strings.HasPrefix(d.outcome, "Rejects") }

// violation words the code of a field's error. That of a constraint names what the field should have been.
func violation(code string) string {
	return cmp.Or(map[string]string{
		"NotBlank": "WhenBlank", "NotEmpty": "WhenEmpty", "NotNull": "WhenMissing", "required": "WhenMissing", "Size": "OfWrongSize",
		"Pattern": "WhenMalformed", "Email": "WhenMalformed", "Digits": "WhenMalformed", "typeMismatch": "WhenMalformed",
		"Min": "WhenTooSmall", "DecimalMin": "WhenTooSmall", "Max": "WhenTooLarge", "DecimalMax": "WhenTooLarge",
		"Positive": "WhenNotPositive", "PositiveOrZero": "WhenNegative", "Past": "WhenNotPast", "Future": "WhenNotFuture",
	}[code], "As"+strings.Join(syntax.Words(code), ""))
}
