package execute

import (
	"slices"
	"strings"
)

// selfContained holds the prefixes of JDK methods that take no string for the name of a file, a class or a host to reach.
var selfContained = strings.Fields(`java.lang.reflect. java.lang.invoke. java.lang.Class.getDeclared java.lang.Class.getGeneric java.lang.Class.getAnnotation
	java.lang.Class.getMethod java.lang.Class.getField java.lang.Class.getConstructor java.lang.String java.lang.Object. java.net.URI. java.net.URL.<init> java.net.URL.toString
	java.net.URLEncoder. java.net.URLDecoder. java.text. java.time. java.util.Currency. java.util.Locale. java.util.Formatter.format java.util.TimeZone.
	java.util.Calendar java.util.GregorianCalendar. java.util.Date. java.util.UUID. java.security.MessageDigest. java.security.SecureRandom. javax.crypto.`)

// MayNameFile reports whether the run left a call to the JVM in which a made-up string could be the name of a file.
func (r *Result) MayNameFile() bool {
	return slices.ContainsFunc(r.Foreign, func(method string) bool {
		return !r.Input.Target.Realistic || strings.HasSuffix(method, ".invoke") || strings.HasSuffix(method, ".newInstance") || strings.Contains(method, "Handle.invoke") ||
			!slices.ContainsFunc(selfContained, func(prefix string) bool { return strings.HasPrefix(method, prefix) })
	})
}
