// Package web acts out as much of Spring MVC as the tests of a controller need.
//
// Spring's own dispatch works by reflection, and would take the interpreter millions of steps for each request. So
// [Describe] reads a controller's annotations once (controller.go), with the shapes of its forms and bodies (shape.go).
// [Handler.Serve] then does what Spring would do with one request: it calls the @ModelAttribute and @InitBinder methods,
// binds and validates the arguments (bind.go, validate.go), calls the handler, and maps its result or its exception to
// a [Response] (serve.go). The search and the mutants thus run at full speed.
//
// All that is only a prediction. The replay sends the request through the real MockMvc, and supplies each value that a test
// asserts. A test whose response is not as predicted is dropped, and direct calls cover what it would have.
package web

import (
	"slices"

	"clew/internal/java/javatype"
)

const (
	spring = "org/springframework/"

	objectDesc = javatype.ObjectDesc
	stringDesc = "Ljava/lang/String;"
)

// HasMockMvc reports whether tests can use MockMvc. Its matchers do not compile without Hamcrest.
func HasMockMvc(canName func(class string) bool) bool {
	needed := []string{spring + "test/web/servlet/MockMvc", spring + "web/servlet/DispatcherServlet", "org/hamcrest/Matchers"}
	return !slices.ContainsFunc(needed, func(class string) bool { return !canName(class) }) && ServletException(canName) != ""
}

// ServletException returns the class of what MockMvc throws for an exception that nothing handles, or "".
func ServletException(canName func(class string) bool) string {
	// A classpath may have both APIs. Spring 6 changed to Jakarta's, and added this class.
	class := "javax/servlet/ServletException"
	if canName(spring + "http/HttpStatusCode") {
		class = "jakarta/servlet/ServletException"
	}
	if !canName(class) {
		return ""
	}
	return class
}
