package searchconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"clew/search"
)

// Options reads one component's options. It is a [search.Options].
type Options struct {
	component Component
	build     func(Component) (search.BatchHeuristic, error)
	// effective holds each option that was read, with its value or its default.
	effective map[string]any
	err       error
	finished  bool
}

// NewOptions returns a reader that calls build for each heuristic in a list.
func NewOptions(c Component, build func(Component) (search.BatchHeuristic, error)) *Options {
	return &Options{component: c, build: build, effective: map[string]any{}}
}

func (o *Options) find(key string) *value {
	if o.finished {
		panic(errors.New("the option " + strconv.Quote(key) + " is read too late: options can be read only while an instance is made"))
	}
	return find(o.component.options, key)
}

func read[T any](o *Options, key string, result T, want string, convert func(any) (T, bool)) T {
	if v := o.find(key); v != nil {
		if converted, ok := convert(v.data); ok {
			result = converted
		} else {
			o.err = cmp.Or(o.err, errorAt(v.where, "the option %q of %s must be %s, not %v", key, o.component.Name, want, v))
		}
	}
	o.effective[key] = result
	return result
}

func integer[T int | int64](bits int) func(any) (T, bool) {
	return func(data any) (T, bool) {
		number, _ := data.(json.Number)
		n, err := strconv.ParseInt(string(number), 10, bits)
		return T(n), err == nil
	}
}

func exactly[T any](data any) (T, bool) {
	v, ok := data.(T)
	return v, ok
}

// Int implements [search.Options].
func (o *Options) Int(key string, otherwise int) int {
	return read(o, key, otherwise, "a whole number that fits in 32 bits", integer[int](32))
}

// Long implements [search.Options].
func (o *Options) Long(key string, otherwise int64) int64 {
	return read(o, key, otherwise, "a whole number that fits in 64 bits", integer[int64](64))
}

// Double implements [search.Options].
func (o *Options) Double(key string, otherwise float64) float64 {
	x := read(o, key, otherwise, "a finite number", func(data any) (float64, bool) {
		number, _ := data.(json.Number)
		x, err := number.Float64()
		return x, err == nil
	})
	if math.IsInf(x, 0) || math.IsNaN(x) { // A default may be infinite or NaN, which the record's JSON cannot hold.
		o.effective[key] = strconv.FormatFloat(x, 'g', -1, 64)
	}
	return x
}

// Bool implements [search.Options].
func (o *Options) Bool(key string, otherwise bool) bool {
	return read(o, key, otherwise, "true or false", exactly[bool])
}

// String implements [search.Options].
func (o *Options) String(key string, otherwise string) string {
	return read(o, key, otherwise, "a string", exactly[string])
}

// Heuristics implements [search.Options].
func (o *Options) Heuristics(key string) []search.Weighted {
	v := o.find(key)
	if where := o.component.Where; v == nil {
		v = &value{where, []*value{{where, []field{{"name", where, &value{where, "UH"}}}}}}
	}
	o.effective[key] = v.plain()
	components, err := v.components(key, o.component.Location+".options", "name", "weight", "options")
	o.err = cmp.Or(o.err, err)
	var mixture []search.Weighted
	for _, c := range components {
		if heuristic, err := o.build(c); err != nil {
			o.err = cmp.Or(o.err, err)
		} else {
			mixture = append(mixture, search.Weighted{Heuristic: heuristic, Share: c.Weight})
		}
	}
	return mixture
}

// Require implements [search.Options].
func (o *Options) Require(key string) {
	if c := o.component; o.find(key) == nil {
		o.err = cmp.Or(o.err, errorAt(c.Where, "%s needs the option %q\n  give it in --search-config: {\"name\": %q, \"options\": {%q: ...}}", c.Name, key, c.Name, key))
	}
}

// Err implements [search.Options].
func (o *Options) Err() error { return o.err }

// Finish ends the reading, and returns the options that are in effect. An option that was not read is an error.
func (o *Options) Finish() (map[string]any, error) {
	o.finished = true
	for _, f := range o.component.options {
		if _, ok := o.effective[f.key]; !ok && o.err == nil {
			o.err = errorAt(f.keyWhere, "%s has no option %q%s", o.component.Name, f.key, suggest(f.key, slices.Sorted(maps.Keys(o.effective))))
		}
	}
	return o.effective, o.err
}
