package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"clew/internal/input/steer"
	"clew/internal/project"
)

// readSteering returns the entries of the steering file that apply to this run, and then those of the flags.
func readSteering(opts *Options) (steer.Config, error) {
	file := opts.ConfigFile
	if here, err := os.Getwd(); err == nil && file == "" {
		for _, dir := range slices.Backward(project.CheckoutAbove(here)) {
			if _, err := os.Lstat(filepath.Join(dir, steer.FileName)); err == nil {
				file = project.FromHere(filepath.Join(dir, steer.FileName))
			}
		}
	}
	if file == "" || file == "none" {
		return opts.Steering, nil
	}
	opts.Log.Debug("steering", "file", file)
	config, err := steer.Read(file)
	if opts.IgnoreSteering {
		// A method may be forbidden because it does harm, so no option lifts that.
		config = steer.Config{NeverCall: config.NeverCall}
	} else if opts.Verification.On {
		// A verdict is about all inputs, not those that the user prefers.
		config = steer.Config{NeverCall: config.NeverCall, JVMArgs: config.JVMArgs, Style: config.Style}
	}
	return config.Then(opts.Steering), err
}

// checkSteering fails on an entry that suits no module. It only warns if the build has modules that this run leaves out.
func (p *plan) checkSteering() error {
	var unsuited []error // to every module so far
	for i, part := range p.parts {
		err := p.withModule(part, func(m *module) error {
			if i == 0 {
				unsuited = m.steeringErrors
			}
			unsuited = steer.Shared(unsuited, m.steeringErrors)
			return nil
		})
		if err != nil || len(unsuited) == 0 {
			return err
		}
	}
	if !p.leavesModulesOut {
		return errors.Join(unsuited[:min(len(unsuited), 1)]...)
	}
	for _, err := range unsuited {
		p.run.opts.Log.Warn(err.Error())
	}
	return nil
}
