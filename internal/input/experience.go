package input

// An experience is what an executor has seen of an action in the set-up of
// inputs. A fuzzer uses it to avoid the steps that only waste a run.
type experience struct {
	tries, failures int32
	// successes counts the times that it returned, even if that was a failure.
	successes int32
	// A mutator's first few calls are watched for whether they change their receiver.
	watched, changes int32
}

const maxWatched, maxWatchedObjects = 24, 64

// futility is the chance, in percent, that a fuzzer should pass over the action.
func (x *experience) futility() int {
	const most = 92
	if x.watched >= maxWatched/3 && x.changes == 0 {
		return most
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
