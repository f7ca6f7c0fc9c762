package child

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// Environment returns Clew's own environment for a JVM that must open the given paths. It drops the variables
// that add options to every JVM, since another collector or agent would clash with those that Clew chooses.
func Environment(paths ...string) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"}, name)
	})
	return WithLocaleFor(env, paths...)
}

// EmptyEnvironment is for a JVM that runs a subject, which must see no secret of the user's. It only sets
// an encoding for the names of files: UTF-8, or the user's own if the paths need more than ASCII.
func EmptyEnvironment(paths ...string) []string {
	if runtime.GOOS == "windows" {
		return []string{}
	}
	if locale := userLocale(); locale != "" && !isASCII(paths) {
		return []string{"LC_CTYPE=" + locale}
	}
	return []string{"LC_CTYPE=C.UTF-8"}
}

// userLocale returns the locale that sets the user's encoding, or "" for the C locale.
func userLocale() string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	if locale == "C" || locale == "POSIX" {
		return ""
	}
	return locale
}

func isASCII(paths []string) bool {
	return !strings.ContainsFunc(strings.Join(paths, ""), func(r rune) bool { return r > unicode.MaxASCII })
}

// WithLocaleFor adds to an environment what a JVM needs to open the paths.
// In the C locale, which most containers have, one on Linux can open only ASCII paths.
func WithLocaleFor(env []string, paths ...string) []string {
	if runtime.GOOS == "linux" && !isASCII(paths) && userLocale() == "" {
		env = append(env, "LC_ALL=C.UTF-8")
	}
	return env
}
