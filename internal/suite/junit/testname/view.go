package testname

import (
	"cmp"
	"path"
	"strings"

	"clew/internal/input/web"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// view words the view that the direct call of a handler returns, or gives "" for any other case.
func (n Namer) view(c testcase.Case) string {
	member := c.Test.Last().Member
	class, method := n.Scope.Implementation(member.Class, member.Name, member.Desc)
	if c.Outcome.Value.Kind != testcase.String || method == nil || !web.NamesView(class, method) {
		return ""
	}
	return describeView(c.Outcome.Value.Name(), member.Name)
}

func describeView(name, handler string) string {
	if strings.HasPrefix(name, "redirect:") {
		return "Redirects"
	}
	if strings.EqualFold(path.Base(name), handler) {
		return "RendersItsView"
	}
	return "Renders" + strings.Join(syntax.Words(path.Base(name)), "")
}

// response words a result that stands for an HTTP response, by its status or by the page that it leads to. It gives "" for any other.
func (n Namer) response(c testcase.Case, a assertion) string {
	if len(a.Path) == 0 || len(a.properties()) != 1 || a.Kind != testcase.OfValue {
		return ""
	}
	kind, _ := syntax.FirstWord(n.noun(c.Outcome.Value.Type))
	switch what := a.firstProperty(); {
	case what == "StatusCode" && a.seen.Kind == testcase.Enum:
		return "Returns" + literal(a.seen)
	case strings.HasPrefix(what, "Status") && strings.HasSuffix(a.Path[0].Member.Class, "Response") && a.seen.Kind == testcase.Primitive && testcase.StatusName(int(a.seen.Bits)) != "":
		return "Returns" + testcase.StatusName(int(a.seen.Bits))
	case a.seen.Kind != testcase.String:
	case what == "ViewName":
		return describeView(a.seen.Name(), c.Test.Last().Member.Name)
	case (what == "Path" || what == "Url") && (kind == "Forward" || kind == "Redirect"):
		page, _, _ := strings.Cut(path.Base(a.seen.Name()), ".")
		return kind + "sTo" + cmp.Or(strings.Join(syntax.Words(page), ""), "Root")
	}
	return ""
}
