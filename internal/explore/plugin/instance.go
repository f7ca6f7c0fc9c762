package plugin

import (
	"clew/internal/platform/wire"
	"clew/search"
)

// An instance is the proxy of one plugin object in the host. It has what strategies and heuristics share.
type instance struct {
	*host
	table
	id  int
	env search.Env
	// started says that the constructor has returned. Until then a failure is New's error.
	started bool
	// heuristics are those that the plugin has had Clew make from its options.
	heuristics []search.BatchHeuristic

	// covered holds each block's coverage as the host knows it, and version is that of env.Coverage when it was sent.
	covered []blockCoverage
	version int
}

type blockCoverage struct{ explored, tested bool }

func (l *Loader) create(class string, as role, env search.Env) (*instance, error) {
	if l.host == nil {
		var paths []string
		for _, jar := range l.Jars {
			paths = append(paths, jar.Path)
		}
		var err error
		l.host, err = startHost(l.ctx, l.opts, paths)
		if err != nil {
			return nil, err
		}
	}
	h := l.host
	in := &instance{host: h, id: len(h.instances), env: env, version: -1}
	h.instances = append(h.instances, in)
	in.command(commandCreate).Int(int(as)).Text(class).Int(int(env.Mode)).Long(env.Rand.Int64()).Double(env.Share)
	in.sendGraphs()

	reply := h.call(in)
	if h.err != nil {
		return nil, h.err
	}
	supportsMode, name := reply.Bool(), reply.Text()
	if !supportsMode {
		return nil, search.ErrMode
	}
	l.opts.Log.Debug("made a plugin", "class", class, "name", name)
	in.started = true
	return in, nil
}

// command starts a command for the instance, and returns the writer for its arguments. It is sent by the next call.
func (in *instance) command(c command) *wire.Writer { return in.commands.Int(int(c)).Int(in.id) }

func (in *instance) fail(err error) {
	if in.started {
		in.env.Fail(err)
	}
}

// sendGraphs adds the subject's control-flow graphs to the command that creates the instance.
func (in *instance) sendGraphs() {
	numbers, blocks := map[*search.Method]int{}, 0
	for i, method := range in.env.Methods {
		numbers[method] = i
		blocks += len(method.Blocks)
	}
	in.covered = make([]blockCoverage, blocks)
	w := in.commands.Int(len(in.env.Methods)).Int(blocks)
	for _, method := range in.env.Methods {
		putBlocks(w.Text(method.Class).Text(method.Name).Text(method.Descriptor), method.Blocks)
		for _, b := range method.Blocks {
			putBlocks(w.Int(int(b.Kind)).Int(b.Line).Int(b.Offset).Int(b.Instructions), b.Successors)
			wire.PutList(w, b.Calls, func(w *wire.Writer, callee *search.Method) { w.Int(numbers[callee]) })
		}
	}
}

func putBlocks(w *wire.Writer, blocks []*search.Block) {
	wire.PutList(w, blocks, func(w *wire.Writer, b *search.Block) { w.Int(blockID(b)) })
}

func blockID(b *search.Block) int {
	if b == nil {
		return noID
	}
	return b.ID
}

// sendCoverage brings the host's copy of the coverage up to date, for the next command.
func (in *instance) sendCoverage() {
	version := in.env.Coverage.Version()
	if version == in.version {
		return
	}
	in.version = version
	var changed []int
	for _, method := range in.env.Methods {
		for _, b := range method.Blocks {
			if now := (blockCoverage{in.env.Coverage.Explored(b), in.env.Coverage.Tested(b)}); now != in.covered[b.ID] {
				in.covered[b.ID], changed = now, append(changed, b.ID)
			}
		}
	}
	wire.PutList(in.command(commandCoverage), changed, func(w *wire.Writer, id int) {
		w.Int(id).Bool(in.covered[id].explored).Bool(in.covered[id].tested)
	})
}

// Close also delivers the commands that are waiting, so that no failure goes unseen.
func (in *instance) Close() error {
	if in.err == nil {
		in.command(commandClose)
		in.call(in)
	}
	in.table, in.heuristics, in.env = table{}, nil, search.Env{Fail: in.env.Fail} // Free the search's memory, since the host keeps the instance.
	return nil
}
