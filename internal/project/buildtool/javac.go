package buildtool

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	// A flag that takes a value may have it in the next argument.
	flagWithValue = regexp.MustCompile(`(--release|--add-exports|--add-modules|--add-reads) +`)
	relevantFlag  = regexp.MustCompile(`^(-Xlint(:.*)?|-Xdoclint.*|-Werror|-deprecation|-nowarn|--enable-preview|--add-(exports|modules|reads)=.+)$`)
	languageLevel = regexp.MustCompile(`^(--release|--source)=(?:1\.)?(\d+)$`)
)

// relevantFlags returns those of a build's arguments for javac that decide whether a test compiles. The others name
// processors, plugins and places for output. It drops a language level that is beyond the JDK's version.
func relevantFlags(args []string, jdk int) (flags []string) {
	level := ""
	for flag := range strings.FieldsSeq(flagWithValue.ReplaceAllString(strings.Join(args, " "), "$1=")) {
		if parts := languageLevel.FindStringSubmatch(flag); parts != nil {
			if version, _ := strconv.Atoi(parts[2]); version <= jdk {
				level = parts[1] + "=" + parts[2]
			}
		} else if relevantFlag.MatchString(flag) {
			flags = append(flags, flag)
		}
	}
	if level != "" {
		flags = append(flags, level)
	}
	return flags
}
