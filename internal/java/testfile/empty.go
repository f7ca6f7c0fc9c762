package testfile

import (
	"slices"
	"strings"
)

// ChecksNothing reports whether a test asserts no more than that its code does not throw, or that something is not null.
func (m *Member) ChecksNothing() bool {
	// AssertJ's chains are judged by their later links.
	weak := []string{"assertDoesNotThrow", "assertNotNull", "isNotNull", "assertThat", "assertThatCode", "assertThatNoException", "isThrownBy", "assertTimeoutPreemptively"}
	for _, statement := range m.statements() {
		isChain := has(statement, "assertThat")
		for i, t := range statement {
			isCall := i+1 < len(statement) && statement[i+1].text == "("
			if !isCall || slices.Contains(weak, t.text) {
				continue
			}
			isLink := isChain && closing(statement, i+1) == len(statement)-1
			if isLink || slices.ContainsFunc([]string{"assert", "verify", "andExpect", "expectThrows"}, func(prefix string) bool { return strings.HasPrefix(t.text, prefix) }) {
				return false
			}
		}
	}
	return true
}
