package pipeline

import (
	"context"
	"errors"

	"clew/internal/project"
	"clew/internal/report"
)

// diffModule compares two versions of a module's targets, and adds what it finds to a report.
func (r *run) diffModule(_ context.Context, _, _ *module, _ []project.Target, _ *report.Diff) error {
	return errors.New("the differential search is not built yet")
}
