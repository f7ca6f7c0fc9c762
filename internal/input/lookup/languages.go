package lookup

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// languageOf names the language of a class that was not compiled from Java, or is "".
func languageOf(class *classfile.Class) string {
	switch {
	case slices.Contains(class.Annotations, "kotlin/Metadata"):
		return "Kotlin"
	case strings.HasSuffix(class.SourceFile, ".scala") || classfile.Annotated(class.Annotations, "ScalaSignature", "ScalaLongSignature"):
		return "Scala"
	}
	return ""
}

// whyNotForJava says why Java tests leave a method of another language alone, or returns "".
func whyNotForJava(m Method) string {
	language := languageOf(m.Owner)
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

// WhySkipped says why tests leave alone a public method that a caller in its own language could call, or returns "".
func (s *Scope) WhySkipped(m Method) string {
	switch hidden := IsGenerated(m.Method); {
	case hidden && (languageOf(m.Owner) != "Kotlin" || m.Flags.Has(classfile.Bridge) || strings.ContainsAny(m.Name, "$<")):
		return ""
	case hidden:
		return "Kotlin hides it from Java"
	case s.IsForbidden(m):
		return "it is never to be called"
	}
	return whyNotForJava(m)
}
