package plugin

import (
	"slices"

	"clew/search"
)

// The kinds of instance.
const (
	kindStrategy = iota
	kindHeuristic
)

// An instance stands in for one object in the host. It has what strategies and heuristics share.
type instance struct {
	*host
	table
	id  int
	env search.Env
	// started says that the constructor has returned. Until then a failure is New's error.
	started bool
	// owned are the heuristics that it has made from its options.
	owned []search.BatchHeuristic

	// covered holds each block's coverage as the host knows it, as of a version.
	covered []uint8
	version int
}

func (l *Loader) create(class string, kind int, env search.Env) (*instance, error) {
	if l.host == nil {
		var paths []string
		for _, jar := range l.Jars {
			paths = append(paths, jar.Path)
		}
		var err error
		if l.host, err = startHost(l.ctx, l.opts, paths); err != nil {
			return nil, err
		}
	}
	h := l.host
	in := &instance{host: h, id: len(h.instances), env: env, version: -1}
	h.instances = append(h.instances, in)
	h.orders.ints(orderCreate, in.id, kind)
	h.orders.text(class)
	h.orders.ints(int(env.Mode))
	h.orders.long(env.Rand.Int64())
	h.orders.double(env.Share)
	in.sendGraphs()

	reply := h.call(in)
	if h.err != nil {
		return nil, h.err
	}
	if reply.int() == 0 {
		return nil, search.ErrMode
	}
	l.opts.Log.Debug("made a plugin", "class", class, "name", reply.text())
	in.started = true
	return in, nil
}

func (in *instance) fail(err error) {
	if in.started {
		in.env.Fail(err)
	}
}

func (in *instance) sendGraphs() {
	numbers, blocks := map[*search.Method]int{}, 0
	for i, method := range in.env.Methods {
		numbers[method] = i
		blocks += len(method.Blocks)
	}
	in.covered = make([]uint8, blocks)
	in.orders.ints(len(in.env.Methods), blocks)
	for _, method := range in.env.Methods {
		in.orders.text(method.Class)
		in.orders.text(method.Name)
		in.orders.text(method.Descriptor)
		in.orders.list(convert(method.Blocks, blockID))
		for _, b := range method.Blocks {
			in.orders.ints(int(b.Kind), b.Line, b.Offset, b.Instructions)
			in.orders.list(convert(b.Successors, blockID))
			in.orders.list(convert(b.Calls, func(m *search.Method) int { return numbers[m] }))
		}
	}
}

func convert[T any](values []T, number func(T) int) []int {
	numbers := make([]int, len(values))
	for i, v := range values {
		numbers[i] = number(v)
	}
	return numbers
}

func blockID(b *search.Block) int {
	if b == nil {
		return -1
	}
	return b.ID
}

// sendCoverage brings the host's copy up to date, for the callback that is ordered next.
func (in *instance) sendCoverage() {
	version := in.env.Coverage.Version()
	if version == in.version {
		return
	}
	in.version = version
	var changes []int
	for _, method := range in.env.Methods {
		for _, b := range method.Blocks {
			if now := bit(in.env.Coverage.Explored(b)) | bit(in.env.Coverage.Tested(b))<<1; now != int(in.covered[b.ID]) {
				in.covered[b.ID], changes = uint8(now), append(changes, b.ID<<2|now)
			}
		}
	}
	in.orders.ints(orderCoverage, in.id)
	in.orders.list(changes)
}

// Close also delivers the orders that are waiting, so that no failure goes unseen.
func (in *instance) Close() error {
	if in.err == nil {
		in.orders.ints(orderClose, in.id)
		in.call(in)
	}
	in.table, in.owned, in.env = table{}, nil, search.Env{Fail: in.env.Fail} // The host's list outlives the search.
	return nil
}

// answer replies to one of the host's questions.
func (in *instance) answer(kind int, question message, answer *frame) {
	if kind == messageOption {
		in.readOption(question, answer)
		return
	}
	index, count := question.int(), 1
	switch kind {
	case messageReset:
		if h, ok := in.owned[index].(interface{ Reset() }); ok {
			h.Reset()
		}
		return
	case messageWeigh:
		count = question.int()
	}
	targets := make([]search.Target, count)
	for i := range targets {
		targets[i] = in.find(question.int(), question.long())
	}
	known := !slices.Contains(targets, nil)
	switch answer.ints(bit(known)); {
	case !known:
	case kind == messageDetail:
		in.wanted |= 1 << index
		answer.list(detail(targets[0], index))
	case kind == messageConstraint:
		answer.text(targets[0].Constraints()[index].String())
	default:
		weights := make([]float64, count)
		in.owned[index].Weights(targets, weights)
		for _, weight := range weights {
			answer.double(weight)
		}
	}
}

// The types of option, as SearchOptions.java lists them.
const (
	optionInt = iota
	optionLong
	optionDouble
	optionBool
	optionString
	optionHeuristics
)

func (in *instance) readOption(question message, answer *frame) {
	options, kind, key := in.env.Options, question.int(), question.text()
	if question.int() != 0 {
		options.Require(key)
	}
	switch kind {
	case optionInt:
		answer.long(int64(options.Int(key, int(question.long()))))
	case optionLong:
		answer.long(options.Long(key, question.long()))
	case optionDouble:
		answer.double(options.Double(key, question.double()))
	case optionBool:
		answer.ints(bit(options.Bool(key, question.int() != 0)))
	case optionString:
		// Java's default may be null, so an absent key gets an empty answer. Only then does the default matter.
		otherwise := question.text()
		if value := options.String(key, otherwise+"?"); value == options.String(key, otherwise) {
			answer.text(value)
		}
	case optionHeuristics:
		for _, h := range options.Heuristics(key) {
			answer.ints(len(in.owned))
			answer.double(h.Share)
			in.owned = append(in.owned, h.Heuristic)
		}
	}
	// The constructor must not go on with a value that the user did not mean.
	if err := options.Err(); err != nil {
		in.end(err)
	}
}
