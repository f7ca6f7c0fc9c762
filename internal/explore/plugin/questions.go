package plugin

import (
	"slices"

	"clew/internal/platform/wire"
	"clew/search"
)

// answer reads one of the host's questions from r, and writes the answer to w.
func (in *instance) answer(r *wire.Reader, w *wire.Writer) {
	switch question(r.Int()) {
	case questionOption:
		in.answerOption(r, w)
	case questionDetail:
		which, targets := detail(r.Int()), in.readTargets(r, w)
		if targets != nil {
			in.wanted |= 1 << which
			putDetail(w, targets[0], which)
		}
	case questionConstraint:
		index, targets := r.Int(), in.readTargets(r, w)
		if targets != nil {
			w.Text(targets[0].Constraints()[index].String())
		}
	case questionWeigh:
		heuristic, targets := in.heuristics[r.Int()], in.readTargets(r, w)
		if targets != nil {
			weights := make([]float64, len(targets))
			heuristic.Weights(targets, weights)
			for _, weight := range weights {
				w.Double(weight)
			}
		}
	case questionReset:
		if heuristic, ok := in.heuristics[r.Int()].(interface{ Reset() }); ok {
			heuristic.Reset()
		}
	}
}

// readTargets reads the targets that a question is about, and starts the answer with whether Clew still has them all.
// If it does not, the result is nil.
func (in *instance) readTargets(r *wire.Reader, w *wire.Writer) []search.Target {
	targets := wire.List(r, func(r *wire.Reader) search.Target { return in.find(r.Int(), r.Long()) })
	known := !slices.Contains(targets, nil)
	w.Bool(known)
	if !known {
		return nil
	}
	return targets
}

// answerOption reads an option's type, key, whether it is required, and its default.
func (in *instance) answerOption(r *wire.Reader, w *wire.Writer) {
	options := in.env.Options
	kind, key, required := option(r.Int()), r.Text(), r.Bool()
	if required {
		options.Require(key)
	}
	switch kind {
	case optionInt:
		w.Int(options.Int(key, r.Int()))
	case optionLong:
		w.Long(options.Long(key, r.Long()))
	case optionDouble:
		w.Double(options.Double(key, r.Double()))
	case optionBool:
		w.Bool(options.Bool(key, r.Bool()))
	case optionString:
		// Java's default may be null, so an absent key gets an empty answer. A key is present if two defaults give one value.
		otherwise := r.Text()
		value := options.String(key, otherwise+"?")
		if value == options.String(key, otherwise) {
			w.Text(value)
		}
	case optionHeuristics:
		for _, h := range options.Heuristics(key) {
			w.Int(len(in.heuristics)).Double(h.Share)
			in.heuristics = append(in.heuristics, h.Heuristic)
		}
	}
	// The constructor must not go on with a value that the user did not mean.
	if err := options.Err(); err != nil {
		in.end(err)
	}
}
