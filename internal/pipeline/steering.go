package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"clew/internal/input/steer"
	"clew/internal/java/classfile"
	"clew/internal/project"
	"clew/internal/project/baseline"
	"clew/internal/suite/junit"
)

// readSteering puts the entries of the steering file before those of the flags, and reads the team's coverage.
func (r *run) readSteering() (err error) {
	if len(r.ExistingCoverage) > 0 {
		if r.baseline, err = baseline.Read(r.ExistingCoverage); err != nil {
			return err
		}
	}
	file := r.ConfigFile
	if here, err := os.Getwd(); err == nil && file == "" {
		for _, dir := range slices.Backward(project.CheckoutAbove(here)) {
			if _, err := os.Lstat(filepath.Join(dir, steer.FileName)); err == nil {
				file = project.FromHere(filepath.Join(dir, steer.FileName))
			}
		}
	}
	if file == "" || file == "none" {
		return nil
	}
	r.Log.Debug("steering", "file", file)
	config, err := steer.Read(file)
	if r.MAZENames {
		// MAZE has no steering, but what must not be called must not be called in any form.
		config = steer.Config{NeverCall: config.NeverCall}
	} else if r.Verification.On {
		// A verdict is about all inputs, not those that the user prefers.
		config = steer.Config{NeverCall: config.NeverCall, JVMArgs: config.JVMArgs}
	}
	r.Steering = config.Then(r.Steering)
	return err
}

// checkSteering fails on an entry that suits no module. It only warns if the build has modules that this run leaves out.
func (r *run) checkSteering(parts []part) error {
	var faults []error
	for i, p := range parts {
		if err := r.enter(p.Module); err != nil {
			return err
		}
		if i == 0 {
			faults = r.steeringFaults
		}
		faults = slices.DeleteFunc(faults, func(fault error) bool {
			return !slices.ContainsFunc(r.steeringFaults, func(other error) bool { return steer.SameEntry(fault, other) })
		})
		if len(parts) > 1 {
			r.closePath()
		}
		if len(faults) == 0 {
			return nil
		}
	}
	if !r.leavesModulesOut {
		return errors.Join(faults[:min(len(faults), 1)]...)
	}
	for _, fault := range faults {
		r.Log.Warn(fault.Error())
	}
	return nil
}

// mockito reports whether the module's tests can use Mockito, and what that has.
func (r *run) mockito() (features junit.Mockito, ok bool) {
	has := func(class, method string) bool {
		c, err := r.path.Load("org/mockito/" + class)
		return err == nil && r.path.Exported(c.Name) && (method == "" || slices.ContainsFunc(c.Methods, func(m *classfile.Method) bool { return m.Name == method }))
	}
	if r.MAZENames || r.Verification.On || !has("Mockito", "lenient") {
		return features, false
	}
	return junit.Mockito{
		Extension: has("junit/jupiter/MockitoExtension", ""), OpenMocks: has("MockitoAnnotations", "openMocks"), MatchesVarargsByType: has("ArgumentMatcher", "type"),
	}, true
}

// assumeBaseline makes what the team's own tests cover count as covered.
func (r *run) assumeBaseline(target project.Target, s *tracked) error {
	if r.baseline == nil {
		return nil
	}
	goals, err := r.baseline.Covered(s.coverage, s.subject, r.path.Bytes)
	if errors.Is(err, baseline.ErrStale) {
		r.Log.Warn(target.Name + ": " + err.Error() + ", and is ignored for it\nrun your tests again, with JaCoCo")
		return nil
	}
	s.coverage.Assume(goals)
	return err
}
