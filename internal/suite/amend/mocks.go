package amend

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/testfile"
	"clew/internal/suite/junit"
)

const mockito, argumentMatchers = "org/mockito/Mockito", "org/mockito/ArgumentMatchers"

func isVerification(s testfile.Statement) bool {
	calls := s.Value.Calls()
	if len(calls) == 0 || len(calls[0].Args) == 0 || !calls[0].On.IsZero() {
		return false
	}
	return calls[0].Name == "verify" && len(calls) == 2 || strings.HasPrefix(calls[0].Name, "verify") && strings.HasSuffix(calls[0].Name, "Interactions")
}

// unverifiedCalls returns an expression for the calls on the statement's mock that no earlier one has verified.
// Each is the method's name, and the array of its arguments.
func (c *failure) unverifiedCalls() string {
	return "org.mockito.Mockito.mockingDetails(" + c.statement().Value.Calls()[0].Args[0].String() + ").getInvocations().stream()" +
		".filter(clewCall -> !clewCall.isVerified()).map(clewCall -> new Object[] {clewCall.getMethod().getName(), clewCall.getArguments()}).toArray()"
}

// A mockCall is one that a mock had, with an expression for each argument, or "" where there is none.
type mockCall struct {
	method string
	args   []string
}

var (
	actualTimes = regexp.MustCompile(`But was (\d+) time`)
	matcher     = regexp.MustCompile(`^(\(.*\) )?((ArgumentMatchers\.<.*>)?(any[A-Z]?\w*|eq|same|isNull|or)\((.*)\)|\w+\.capture\(\))$`)
)

// verification rewrites a statement that verifies a mock.
func (c *failure) verification() *testfile.File {
	if c.seen.Kind != "array" || !strings.HasPrefix(c.Exception, "org.mockito.") && !strings.HasPrefix(c.Exception, "org.opentest4j.") && !strings.HasPrefix(c.Exception, "junit.") {
		return nil
	}
	chain := c.statement().Value.Calls()
	mock := chain[0].Args[0].String()
	return c.spell(func(p *junit.Phrase) {
		verify := func(call mockCall, times int) {
			mode := ""
			if times == 0 {
				mode = ", " + p.Types.Static(mockito, "never") + "()"
			} else if times > 1 {
				mode = fmt.Sprintf(", %s(%d)", p.Types.Static(mockito, "times"), times)
			}
			p.Line(p.Types.Static(mockito, "verify") + "(" + mock + mode + ")." + call.method + "(" + strings.Join(matching(p, call.args), ", ") + ");")
			c.nameCall(call.method, times > 0)
		}
		calls := c.mockCalls(p)
		if len(chain) == 1 { // The test had ruled out any other call.
			for i, call := range calls {
				isSame := func(other mockCall) bool { return other.method == call.method && slices.Equal(other.args, call.args) }
				if !slices.ContainsFunc(calls[:i], isSame) {
					verify(call, len(calls)-len(slices.DeleteFunc(slices.Clone(calls), isSame)))
				}
			}
			return
		}
		wanted := mockCall{method: chain[1].Name}
		for _, arg := range chain[1].Args {
			wanted.args = append(wanted.args, arg.String())
		}
		if count := actualTimes.FindStringSubmatch(c.Reason); count != nil {
			times, _ := strconv.Atoi(count[1]) // It has only digits.
			verify(wanted, times)
		} else if strings.HasSuffix(c.Exception, ".NeverWantedButInvoked") {
			verify(wanted, 1) // The next round corrects the number.
		} else if nearest, ok := c.nearestCall(wanted, calls); ok {
			verify(nearest, 1)
		} else {
			verify(wanted, 0)
		}
	})
}

// mockCalls spells the calls that the witness saw.
func (c *failure) mockCalls(p *junit.Phrase) (calls []mockCall) {
	for _, seen := range c.seen.Parts {
		name, _ := seen.Parts[0].literal()
		call := mockCall{method: name.Name()}
		for _, arg := range seen.Parts[1].Parts {
			call.args = append(call.args, spell(p, arg))
		}
		calls = append(calls, call)
	}
	return calls
}

// nearestCall returns the wanted call with the arguments of the actual one that is most like it. A matcher that takes any value stays.
func (c *failure) nearestCall(wanted mockCall, calls []mockCall) (nearest mockCall, ok bool) {
	most := -1
	for _, call := range calls {
		// A later statement verifies that one.
		if call.method != wanted.method || len(call.args) != len(wanted.args) || slices.ContainsFunc(c.statements[c.at+1:], func(s testfile.Statement) bool {
			return strings.HasSuffix(s.String(), "."+call.method+"("+strings.Join(call.args, ", ")+");")
		}) {
			continue
		}
		agreeing := 0
		for i, arg := range wanted.args {
			parts := matcher.FindStringSubmatch(arg)
			isExact := parts == nil || parts[4] == "eq" || parts[4] == "same" || parts[4] == "isNull"
			if arg == call.args[i] || parts != nil && parts[5] == call.args[i] && isExact || !isExact && call.args[i] != "null" {
				call.args[i], agreeing = arg, agreeing+1
			}
		}
		if agreeing > most {
			nearest, most = call, agreeing
		}
	}
	return nearest, most >= 0
}

// matching makes a matcher of each argument if any is one, or has no expression, as Mockito demands.
func matching(p *junit.Phrase, args []string) []string {
	if !slices.ContainsFunc(args, func(arg string) bool { return arg == "" || matcher.MatchString(arg) }) {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		switch {
		case arg == "":
			args[i] = p.Types.Static(argumentMatchers, "any") + "()"
		case arg == "null":
			args[i] = p.Types.Static(argumentMatchers, "isNull") + "()"
		case !matcher.MatchString(arg):
			args[i] = p.Types.Static(argumentMatchers, "eq") + "(" + arg + ")"
		}
	}
	return args
}
