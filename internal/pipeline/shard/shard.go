// Package shard divides a run's classes among machines, and joins what they wrote.
//
// Shards do not talk to one another. Each works out the same division from the same classes, and ends by writing one
// self-contained [Result]. Digests in it let [Load] tell whether the shards did agree.
package shard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxCount is far more shards than a scheduler's array may have by default.
const MaxCount = 10_000

// A Spec names one shard. Index runs from 1 to Count.
type Spec struct{ Index, Count int }

func (s Spec) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (s Spec) isValid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MaxCount }

// Parse reads "I/N", or "auto" or "auto/N" with a scheduler's variables. Its errors are remedies.
func Parse(text string, getenv func(string) string) (Spec, error) {
	first, second, hasCount := strings.Cut(text, "/")
	count, err := strconv.Atoi(second)
	if hasCount && (err != nil || count < 1 || count > MaxCount) {
		return Spec{}, fmt.Errorf("use I/N, such as 2/4, with N from 1 to %d", MaxCount)
	}
	if strings.EqualFold(first, "auto") {
		return fromScheduler(count, getenv)
	}
	index, err := strconv.Atoi(first)
	if spec := (Spec{index, count}); err == nil && spec.isValid() {
		return spec, nil
	}
	return Spec{}, errors.New("use I/N with I from 1 to N, such as 2/4, or auto")
}

func fromScheduler(count int, getenv func(string) string) (Spec, error) {
	var malformed error
	number := func(name, otherwise string) int {
		n, err := strconv.Atoi(cmp.Or(getenv(name), otherwise))
		if err != nil || n < 0 {
			malformed = cmp.Or(malformed, fmt.Errorf("%s is %q, not a whole number; give the shard as I/N", name, getenv(name)))
		}
		return n
	}
	var spec Spec
	switch {
	case getenv("SLURM_ARRAY_TASK_ID") != "":
		first, step := number("SLURM_ARRAY_TASK_MIN", ""), max(number("SLURM_ARRAY_TASK_STEP", "1"), 1)
		spec = Spec{(number("SLURM_ARRAY_TASK_ID", "")-first)/step + 1, number("SLURM_ARRAY_TASK_COUNT", "")}
		last := first + (spec.Count-1)*step
		if number("SLURM_ARRAY_TASK_MAX", strconv.Itoa(last)) != last || count != 0 && count != spec.Count {
			return Spec{}, cmp.Or(malformed, errors.New("the Slurm array must have one task for each shard, with no gaps; to run only some, give each as I/N"))
		}
	case getenv("JOB_COMPLETION_INDEX") != "":
		if count == 0 {
			return Spec{}, errors.New("a Kubernetes Job does not tell a pod how many there are; use auto/N, with N the Job's completions")
		}
		spec = Spec{number("JOB_COMPLETION_INDEX", "") + 1, count}
	default:
		return Spec{}, errors.New("neither SLURM_ARRAY_TASK_ID nor JOB_COMPLETION_INDEX is set; outside a Slurm array or a Kubernetes Indexed Job, use I/N")
	}
	if malformed == nil && !spec.isValid() {
		malformed = fmt.Errorf("the scheduler's variables give shard %d of %d; give the shard as I/N", spec.Index, spec.Count)
	}
	return spec, malformed
}

// Assign gives each weight to one of count shards, numbered from 1: the heaviest first, each to the lightest shard.
func Assign(weights []int64, count int) []int {
	order := make([]int, len(weights))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	owners, loads := make([]int, len(weights)), make([]int64, count)
	for _, i := range order {
		lightest := slices.Index(loads, slices.Min(loads))
		owners[i], loads[lightest] = lightest+1, loads[lightest]+weights[i]
	}
	return owners
}
