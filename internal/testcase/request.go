package testcase

import (
	"slices"
	"strings"
)

// RequestDesc is the descriptor of a [Request] step's member, which has the handler's class and name. The argument holds
// the request's parts, and the result is a map of facts about the response.
const RequestDesc = "([Ljava/lang/String;)Ljava/util/Map;"

// A RequestPart is a piece of an HTTP request, or of the MockMvc that serves it.
type RequestPart struct{ Kind, Name, Value string }

// The kinds of RequestPart.
const (
	// PartLine comes first. Its Name is the HTTP method, and its Value the template of the path.
	PartLine = "line"
	// PartVariable fills the next variable of the template.
	PartVariable  = "variable"
	PartParam     = "param"
	PartHeader    = "header"
	PartPrincipal = "principal"
	// PartBody holds JSON.
	PartBody = "body"
	// PartAdvice names a @ControllerAdvice, which is made with no arguments.
	PartAdvice = "advice"
	// PartResolver names a resolver of arguments, which is made likewise.
	PartResolver = "resolver"
	// PartViews has a prefix for the paths of views. Without one, a view that is named as its request's path would be circular.
	PartViews = "views"
)

// The keys of the facts about a response. A name follows those that end in a colon.
const (
	// FactStatus is an Integer. The interpreter gives 0 where it cannot tell.
	FactStatus   = "status"
	FactReason   = "reason"
	FactView     = "view"
	FactRedirect = "redirect"
	FactHeader   = "header:"
	FactModel    = "model:"
	FactFlash    = "flash:"
	// FactErrors counts those of a form.
	FactErrors = "errors:"
	// FactError is followed by a form, a colon and a field. It is the code of the field's error, or "" if there are several.
	FactError = "error:"
	// FactText is the whole body.
	FactText = "text"
	// FactJSON is followed by a JSON path. It is the text of a number, true, false or null; or a quote and then a string.
	FactJSON = "json:"
)

// RequestArgs returns the arguments of a Request step.
func RequestArgs(parts []RequestPart) []Value {
	array := Value{Kind: Array, Type: "[" + StringType}
	for _, p := range parts {
		array.Elems = append(array.Elems, Text(p.Kind), Text(p.Name), Text(p.Value))
	}
	return []Value{array}
}

// RequestParts returns the parts of a Request step that are of some kinds.
func (s Step) RequestParts(kinds ...string) (parts []RequestPart) {
	for p := range slices.Chunk(s.Args[0].Elems, 3) {
		if slices.Contains(kinds, p[0].Name()) {
			parts = append(parts, RequestPart{p[0].Name(), p[1].Name(), p[2].Name()})
		}
	}
	return parts
}

// SendsRequest reports whether the step under test is a Request.
func (t Test) SendsRequest() bool { return len(t.Steps) > 0 && t.Last().Kind == Request }

// Fact returns the key of the fact that a check starts from, or "" if it is not a check of a response.
func (t Test) Fact(c Check) string {
	if !t.SendsRequest() || c.Root != len(t.Steps)-1 || len(c.Path) == 0 || len(c.Path[0].Args) == 0 {
		return ""
	}
	return c.Path[0].Args[0].Name()
}

// IsRendered reports whether Spring or Jackson words a fact, so that the interpreter's value of it is only a likeness.
func IsRendered(fact string) bool {
	return slices.ContainsFunc([]string{FactReason, FactRedirect, FactHeader, FactText, FactJSON}, func(kind string) bool { return strings.HasPrefix(fact, kind) })
}

// statusNames are those that MockMvc has had for the common statuses in all its versions.
var statusNames = map[int]string{
	200: "Ok", 201: "Created", 202: "Accepted", 204: "NoContent", 301: "MovedPermanently", 302: "Found", 303: "SeeOther", 304: "NotModified",
	400: "BadRequest", 401: "Unauthorized", 402: "PaymentRequired", 403: "Forbidden", 404: "NotFound", 409: "Conflict", 410: "Gone",
	412: "PreconditionFailed", 423: "Locked", 429: "TooManyRequests", 500: "InternalServerError", 501: "NotImplemented", 502: "BadGateway", 503: "ServiceUnavailable",
}

// StatusName returns the name of an HTTP status, such as NotFound, or "" for a rare one.
func StatusName(status int) string { return statusNames[status] }
