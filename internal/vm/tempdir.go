package vm

import "strings"

// TempDir is the path of a test's temporary directory, which the intrinsics keep in memory.
const TempDir = "/clew-temporary-directory"

// namesTemporaryFile reports whether a string is a path that the JVM would look for in vain.
func (m *Machine) namesTemporaryFile(ref uint64) bool {
	bytes := m.Bytes(ref).Data
	return len(bytes) >= 2*len(TempDir) && bytes[0] == '/' && strings.HasPrefix(m.PeekText(ref).String(), TempDir)
}
