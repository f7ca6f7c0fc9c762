package buildtool

import (
	"slices"
	"testing"
)

func TestRelevantFlags(t *testing.T) {
	args := []string{"--source=1.8", "-Xlint:all,-serial -Werror", "", "-Xplugin:ErrorProne -Xep:A", "--add-exports", "java.base/a=ALL-UNNAMED", "-d", "out", "--release", "21"}
	for jdk, level := range map[int]string{17: "--source=8", 21: "--release=21"} {
		if got, want := relevantFlags(args, jdk), []string{"-Xlint:all,-serial", "-Werror", "--add-exports=java.base/a=ALL-UNNAMED", level}; !slices.Equal(got, want) {
			t.Errorf("JDK %d: got %q, want %q", jdk, got, want)
		}
	}
}
