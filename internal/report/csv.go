package report

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// PathCounts are a class's target paths. One that was dropped and covered all the same counts as covered.
type PathCounts struct {
	Targets int `json:"targets"`
	Covered int `json:"covered"`
	Dropped int `json:"dropped"`
}

// CSV returns the file of --export-summary: MAZE's header, and one row.
func (c Class) CSV() []byte {
	number := strconv.Itoa
	name := c.Name
	if strings.IndexAny(name, "=+-@\t\r") == 0 {
		name = "'" + name // A spreadsheet would take it for a formula.
	}
	var header, row []string
	for _, column := range [][2]string{
		{"CUT", name},
		{"#items-explored", strconv.FormatInt(c.Explored, 10)},
		{"#instruction", number(c.Instructions)},
		{"#instr-cov", number(c.InstructionsCovered)},
		{"instr-cov-ratio", ratio(c.InstructionsCovered, c.Instructions)},
		{"#branch", number(c.Branches)},
		{"#branch-cov", number(c.BranchesCovered)},
		{"branch-cov-ratio", ratio(c.BranchesCovered, c.Branches)},
		{"#path-targets", number(c.TargetPaths.Targets)},
		{"#path-cov", number(c.TargetPaths.Covered)},
		{"path-cov-ratio", ratio(c.TargetPaths.Covered, c.TargetPaths.Targets)},
		{"#path-dropped", number(c.TargetPaths.Dropped)},
		{"#test", number(c.Tests)},
		{"#errors", number(c.Unexpected)},
		{"runtime", strconv.FormatInt(c.Time.Milliseconds(), 10)},
	} {
		header, row = append(header, column[0]), append(row, column[1])
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll([][]string{header, row}) // A buffer never fails.
	return text.Bytes()
}

// ratio is written as MAZE writes it: as a Java float, and 0.0 if there is nothing to cover.
func ratio(part, whole int) string {
	text := strconv.FormatFloat(float64(part)/float64(max(whole, 1)), 'f', -1, 32)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
