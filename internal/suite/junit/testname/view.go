package testname

import (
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
