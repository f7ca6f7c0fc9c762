package solve

import "clew/internal/logic/term"

// recentModels are the last models that were costly to find. The hard part of
// a path is often shared with the next query, whose hint may not yet have it.
type recentModels struct {
	ring [8]term.Model
	next int
}

func (r *recentModels) add(model term.Model) {
	r.ring[r.next] = model
	r.next = (r.next + 1) % len(r.ring)
}

// try lays each model over the hint.
func (r *recentModels) try(p *program) Status {
	for _, model := range r.ring {
		if model == nil || p.spent() {
			break
		}
		p.restart()
		for _, v := range p.vars {
			if value, ok := model[p.terms[v].VarID()]; ok {
				p.write(v, p.admit(v, value))
			}
		}
		p.settle()
		if p.solved() {
			return Sat
		}
	}
	return Unknown
}
