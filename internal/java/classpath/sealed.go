package classpath

import "strings"

// IsSealed reports whether a JVM refuses other classes in the package of a class, because the class's JAR is signed or
// its manifest seals the package.
func (p *Path) IsSealed(class string) bool {
	j, ok := p.entryOf(class).(*jar)
	if !ok {
		return false
	}
	sealed, own := j.sections[packageOf(class)+"/"]["sealed"]
	if !own {
		sealed = j.sections[""]["sealed"]
	}
	// The default package cannot be sealed, but its classes too must have the same signers.
	return j.signed && j.sections[class+".class"] != nil || strings.EqualFold(sealed, "true") && packageOf(class) != ""
}
