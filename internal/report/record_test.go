package report

import (
	"encoding/json"
	"os"
	"testing"
)

// The file in testdata was written by a release with this format. Later ones must go on reading it.
func TestReadsRecordOfFormat1(t *testing.T) {
	data, err := os.ReadFile("testdata/record-format1.json")
	if err != nil {
		t.Fatal(err)
	}
	var record Record
	if err := json.Unmarshal(data, &record); err != nil {
		t.Fatal(err)
	}
	c := record.Clew
	if record.Outcome != "completed" || c.TestClass != "ShyTest" || c.BranchesCovered != 2 || c.Gaps[0].Kind != Bound || record.Inputs.Classes[0] != "Shy" {
		t.Errorf("got %+v, with the class %+v", record, c)
	}
}
