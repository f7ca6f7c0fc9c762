package project

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"clew/internal/java/testfile"
)

// Habits say which libraries most of a module's own tests use.
type Habits struct {
	AssertJ, TestNG bool
}

// These bound the reading of tests. The imports and the notice are near the start of a file.
const (
	maxHabitFiles = 2000
	maxHabitBytes = 16 << 10
)

// HabitsOf counts the imports of the Java tests under a directory. Clew's own files have no vote, even if they have been
// edited, so one run does not change what the next one finds.
func HabitsOf(dir string) Habits {
	// These are the leads of each library over its rivals.
	var assertJ, testNG, files int
	var used Habits
	_ = filepath.WalkDir(RealPath(dir), func(path string, entry fs.DirEntry, err error) error { // What cannot be read has no vote.
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".java" {
			return nil
		}
		file := testfile.Parse(readStart(path))
		if file.Stamp().Subject != "" {
			return nil
		}
		// Those who use AssertJ often keep the framework's assertThrows, so a file with both counts for it.
		if file.UsesAssertJ() {
			assertJ, used.AssertJ = assertJ+1, true
		} else if file.Imports("org.junit.Assert", "org.junit.jupiter.api.Assertions", "org.testng.Assert", "org.testng.AssertJUnit", "org.hamcrest", "com.google.common.truth") {
			assertJ--
		}
		if file.UsesTestNG() {
			testNG, used.TestNG = testNG+1, true
		} else if file.Imports("org.junit", "junit.framework") {
			testNG--
		}
		if files++; files == maxHabitFiles {
			return fs.SkipAll
		}
		return nil
	})
	return Habits{AssertJ: used.AssertJ && assertJ >= 0, TestNG: used.TestNG && testNG > 0}
}

func readStart(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, maxHabitBytes))
	return string(start)
}
