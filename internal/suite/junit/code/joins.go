package code

import (
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// Joins returns the declarations of the interfaces that the code uses for type variables with several bounds.
// They are public, so that Mockito can mock them from any class loader.
func Joins(t *Types) (declarations []string) {
	for _, name := range slices.Sorted(maps.Keys(t.Uses.joins)) {
		var extended []string
		suppress := ""
		for _, bound := range classfile.Join(name).Interfaces {
			extended = append(extended, t.Class(bound))
			if t.scope.Extends(bound, "java/lang/AutoCloseable") {
				suppress = t.SuppressWarnings(map[string]bool{"try": true}) // Its close() may throw InterruptedException.
			}
		}
		declarations = append(declarations, suppress+"public interface "+classfile.SimpleName(name)+" extends "+strings.Join(extended, ", ")+" {}\n")
	}
	return declarations
}
