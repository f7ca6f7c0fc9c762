package input

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// Language names the language of a class that was not compiled from Java, or is "".
func Language(class *classfile.Class) string {
	switch {
	case slices.Contains(class.Annotations, "kotlin/Metadata"):
		return "Kotlin"
	case strings.HasSuffix(class.SourceFile, ".scala") || classfile.Annotated(class.Annotations, "ScalaSignature", "ScalaLongSignature"):
		return "Scala"
	}
	return ""
}

// whyForeign says why Java tests leave a method of another language alone, or returns "".
func whyForeign(class *classfile.Class, m *classfile.Method) string {
	language := Language(class)
	switch {
	case m.Name == "<init>" || m.Name == "<clinit>":
	case !classfile.IsIdentifier(m.Name):
		return "Java cannot spell its name"
	case language == "Kotlin" && strings.Contains(m.Desc, "Lkotlin/coroutines/Continuation;)"):
		return "it is a suspend function, which needs a coroutine"
	case language == "Kotlin" && strings.Contains(m.Name, "$"):
		return "it is internal to its Kotlin module"
	case language == "Scala" && (strings.HasSuffix(m.Name, "$") || strings.Contains(m.Name, "$$") || strings.Contains(m.Name, "$default$") || strings.Contains(m.Name, "$mc")):
		return "the Scala compiler wrote it for its own use"
	}
	return ""
}

func (c *catalog) isForeign(owner string, m *classfile.Method) bool {
	if c.classes.InJDK(owner) {
		return false
	}
	return whyForeign(c.load(owner), m) != ""
}

// noteForeign lists a method as skipped, if a caller in its own language could call it.
func (c *catalog) noteForeign(class *classfile.Class, m *classfile.Method) {
	if selector := c.space.options.Method; m.Code == nil || !m.Flags.Has(classfile.Public) || selector != "" && !m.Matches(selector) {
		return
	}
	reason := whyForeign(class, m)
	switch hidden := isGenerated(m); {
	case hidden && (Language(class) != "Kotlin" || m.Flags.Has(classfile.Bridge) || strings.ContainsAny(m.Name, "$<")):
		return
	case hidden:
		reason = "Kotlin hides it from Java"
	case c.isForbidden(class.Name, m):
		reason = "it is never to be called"
	}
	if reason != "" {
		c.space.Skipped = append(c.space.Skipped, Untestable{Method: methodName(class.Name, m), Reason: reason, Target: &Target{Method: m, Bodies: []*classfile.Method{m}}})
	}
}
