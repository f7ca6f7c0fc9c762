package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"clew/internal/project"
	"clew/internal/report"
)

// readRecords returns, by class, the results in the run records under an output directory. They have the few things that
// cannot be seen from outside. Any build of Clew leaves them, in either form of its command; other tools leave none.
func readRecords(output string) map[string]*report.Class {
	results := map[string]*report.Class{}
	for _, dir := range []string{filepath.Join(output, project.StateDir), output} {
		entries, _ := os.ReadDir(dir) // Without the directory there are none.
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), "-run-status.json") {
				continue
			}
			var record report.Record
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil || json.Unmarshal(data, &record) != nil || record.Clew == nil {
				continue
			}
			if record.Error != "" {
				record.Clew.Err = fmt.Errorf("%s: failed: %s", record.Target, record.Error)
			}
			results[record.Target] = record.Clew
		}
	}
	return results
}

// noteRejections makes a problem of any test that Clew's last check rejected, since each has a cause to mend.
func (t *trial) noteRejections() {
	if t.reported == nil || len(t.reported.Rejected) == 0 {
		return
	}
	t.problems = append(t.problems, "tests rejected")
	for _, test := range t.reported.Rejected {
		t.log += "rejected by the last check: " + test.String() + "\n"
	}
}
