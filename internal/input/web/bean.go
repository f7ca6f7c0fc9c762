package web

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
)

// declaredGetter returns the public method with which a class reads a property, or nil.
func declaredGetter(class *classfile.Class, property string) *classfile.Method {
	if property == "" {
		return nil
	}
	suffix := syntax.Capitalize(property)
	for _, m := range class.Methods {
		isNamed := m.Name == "get"+suffix || m.Name == "is"+suffix && m.Desc == "()Z" || class.IsRecord && m.Name == property
		if isNamed && strings.HasPrefix(m.Desc, "()") && m.Flags&(classfile.Public|classfile.Static|classfile.Bridge) == classfile.Public {
			return m
		}
	}
	return nil
}
