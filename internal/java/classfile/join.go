package classfile

import (
	"path"
	"strings"
)

// A join is an empty interface that extends several others, for a type variable with those bounds. No classpath has it:
// a test declares it. Its name lists what it extends, so that each part of Clew can make it from that alone.
// Joins.java does so for the JVM.

const joinPrefix, joinSeparator = "clew/join/", "/_and_/"

// JoinName returns the name of the join of some interfaces. Its simple name has all of theirs.
func JoinName(interfaces []string) string {
	var simple string
	for _, name := range interfaces {
		simple += SimpleName(name)
	}
	return joinPrefix + strings.Join(interfaces, joinSeparator) + "/" + simple
}

// Join returns the class of a name from JoinName, and nil for any other.
func Join(name string) *Class {
	rest, ok := strings.CutPrefix(name, joinPrefix)
	if !ok || !strings.Contains(path.Dir(rest), joinSeparator) {
		return nil
	}
	const java8 = majorOfRelease0 + 8
	return &Class{Major: java8, Flags: Public | Interface | Abstract, Name: name, Super: "java/lang/Object", Interfaces: strings.Split(path.Dir(rest), joinSeparator)}
}
