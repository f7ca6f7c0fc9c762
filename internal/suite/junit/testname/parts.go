package testname

import (
	"cmp"
	"regexp"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// Parts are those of a name that [Namer.Describe] has given. They let a later run make its outcome true again, and keep the rest.
type Parts struct{ Method, Outcome, Case string }

func (p Parts) String() string { return p.Method + p.Outcome + p.Case }

var (
	outcomeStart = func() *regexp.Regexp {
		starts := strings.Fields("Returns Throws DoesNot Completes Says Includes Describes Formats Yields Renders Redirects Rejects Reports Leaves " +
			"Marks Makes Updates Changes Keeps Clears Calls Creates Initializes Copies Uses Prints DelegatesTo DependsOn")
		for verb := range strings.FieldsSeq(verbs) {
			starts = append(starts, syntax.Plural(syntax.Capitalize(verb)))
		}
		return regexp.MustCompile(`(?:` + strings.Join(starts, "|") + `)(?:[A-Z0-9]|$)`)
	}()
	caseStart = regexp.MustCompile(`(?:When|For|After|Given|With)[A-Z0-9]|In[A-Z][a-z]+Case$`)
	// ownWords are the outcomes that have a word with which a case could start.
	ownWords   = regexp.MustCompile(`^(?:Returns|Uses)Given|^RedirectsWith`)
	countWords = regexp.MustCompile(`^Returns(?:No|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|\d+)([A-Z]\w*)$`)
)

// Split takes a name apart. Its first letters, as many as are known, name the method. If it has no outcome, it is all method.
func Split(name string, known int) Parts {
	at := outcomeStart.FindStringIndex(name[known:])
	if at == nil {
		return Parts{Method: name}
	}
	p := Parts{Method: name[:known+at[0]], Outcome: name[known+at[0]:]}
	own := len(ownWords.FindString(p.Outcome))
	if at := caseStart.FindStringIndex(p.Outcome[own:]); at != nil {
		p.Outcome, p.Case = p.Outcome[:own+at[0]], p.Outcome[own+at[0]:]
	}
	return p
}

// Throws words an exception.
func (n Namer) Throws(class string) string { return "Throws" + n.exception(class) }

// Renders words the view of a response.
func Renders(view, handler string) string { return describeView(view, handler) }

// Violation words the code of a field's error.
func Violation(code string) string { return violation(code) }

// Says words a result that is a string, by its first words if it is a sentence.
func Says(text testcase.Value) string {
	return either(literal(text) == "" && opening(text.Name()) != "", "Says"+opening(text.Name()), Result(text))
}

// Words returns short ones for a value, or "".
func Words(v testcase.Value) string { return literal(v) }

// Counts words a result of so many elements, by the noun that an earlier outcome has for them.
func Counts(n int, earlier string) string {
	noun := "Element"
	if parts := countWords.FindStringSubmatch(earlier); parts != nil && strings.HasPrefix(earlier, "ReturnsOne") {
		noun = parts[1]
	} else if parts != nil {
		stem, isY := strings.CutSuffix(parts[1], "ies")
		noun = cmp.Or(either(isY, stem+"y", ""), either(regularPlural.MatchString(parts[1]), strings.TrimSuffix(parts[1], "s"), ""), noun)
	}
	return "Returns" + count(n, noun)
}
