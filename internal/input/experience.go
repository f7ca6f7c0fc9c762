package input

// An experience is what an executor has seen of an action in the set-up of
// inputs. A fuzzer uses it to avoid the steps that only waste a run.
type experience struct {
	tries, failures int32
	// successes counts the times that it returned, even if that was a failure.
	successes int32
	// A mutator's first few calls are watched for whether they change their receiver.
	watched, changes int32

	// builds counts the objects that a maker was to give, and spoiled those for which it, an argument or a later call threw.
	builds, spoiled int32
	// specimen is one that was not, and depth is how deep in its input it stood.
	specimen *node
	depth    int
}

const maxWatched, maxWatchedObjects = 24, 64

// futility is the chance, in percent, that a fuzzer should pass over the action.
func (x *experience) futility() int {
	const most = 92
	if x.watched >= maxWatched/3 && x.changes == 0 {
		return most
	}
	if x.specimen == nil && x.builds > 0 {
		return int(most * int64(x.spoiled) / (int64(x.builds) + 3))
	}
	return int(most * int64(x.failures) / (int64(x.tries) + 3))
}

// Learn makes the fuzzer profit from an executor's runs. They must share a goroutine.
func (f *Fuzzer) Learn(e *Executor) { f.experience = e.experience }

// action picks one of some actions, seldom a futile one.
func (f *Fuzzer) action(among []*Action) *Action {
	a := pick(f, among)
	for tries := 0; tries < 6 && len(among) > 1 && f.experience != nil && f.chance(f.experience[a.id].futility()); tries++ {
		a = pick(f, among)
	}
	return a
}

// keep notes that an object was built. Now and then it takes the specimen's place, unless that fits in more places.
func (x *experience) keep(n *node, depth int) {
	const period = 8
	if x.spoiled--; x.specimen == nil || depth > x.depth || depth == x.depth && x.builds%period == 0 {
		x.specimen, x.depth = n, depth
	}
}

// specimen sometimes returns an object that a maker is known to give, the more often the more of its objects are spoiled.
// Where valid arguments are rare and nest, hardly any random object would get as far as the target.
func (f *Fuzzer) specimen(t *Type, maker *Action, depth int) *node {
	if f.experience == nil {
		return nil
	}
	x := &f.experience[maker.id]
	if x.specimen == nil || x.depth < depth || !f.chance(min(80, int(200*int64(x.spoiled)/(int64(x.builds)+3)))) {
		return nil
	}
	n := t.adopt(x.specimen)
	if n != nil {
		f.room -= n.size()
	}
	return n
}
