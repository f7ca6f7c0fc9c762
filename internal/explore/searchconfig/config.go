// Package searchconfig reads the description of a search, from --search-config or from -s, -u and -w.
//
// Both give a list of [Component]s, whose names package strategy resolves. Reading is strict, so that a
// slip cannot turn one experiment into another, and each error starts with the place of its cause.
package searchconfig

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"clew/internal/platform/spelling"
	"clew/internal/platform/usertext"
)

// Version is the newest "formatVersion" that can be read. A file without one, such as MAZE's, has version 1.
const Version = 1

const example = `a configuration looks like this: {"strategies": [{"name": "BFS"}]}`

// maxComponents bounds a list of strategies or heuristics. Each strategy holds the whole frontier.
const maxComponents = 1000

// A Component is one occurrence of a strategy or a heuristic.
type Component struct {
	Name string
	// Weight is 0 for a strategy.
	Weight float64
	// Where is the place of the name, for messages: FILE:LINE:COLUMN, or a flag.
	Where string
	// Location tells occurrences apart in the run record, such as "$.strategies[1]".
	Location string

	options []field
}

// Options returns the options as they were given.
func (c Component) Options() map[string]any {
	return (&value{data: c.options}).plain().(map[string]any)
}

// Read reads a configuration file.
func Read(path string) ([]Component, error) {
	text, err := usertext.ReadFile(path, 1)
	if err != nil {
		return nil, fmt.Errorf("cannot read the search configuration %q: %w\n  give --search-config the path of a JSON file", path, err)
	}
	return Parse(path, text)
}

// Parse reads the text of a configuration file.
func Parse(path string, text []byte) ([]Component, error) {
	root, err := parseJSON(path, text)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a later format may have other keys.
	fields, _ := root.data.([]field)
	if v := find(fields, "formatVersion"); v != nil {
		number, isNumber := v.data.(json.Number)
		if !isNumber {
			return nil, errorAt(v.where, "\"formatVersion\" must be a number, not %v\n  write \"formatVersion\": %d", v, Version)
		}
		if version, _ := number.Float64(); version != Version {
			return nil, errorAt(v.where, "\"formatVersion\" is %v, and this Clew reads only version %d\n  use a newer Clew, or leave the key out", v, Version)
		}
	}
	if _, err := root.object("the configuration", "strategies", "formatVersion"); err != nil {
		return nil, err
	}
	strategies := find(fields, "strategies")
	if strategies == nil {
		return nil, errorAt(root.where, "\"strategies\" is missing\n  %s", example)
	}
	return strategies.components("strategies", "$", "name", "options")
}

func find(fields []field, key string) *value {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
		return fields[i].value
	}
	return nil
}

// object returns the fields of a value that must be an object with none but the known keys.
func (v *value) object(what string, known ...string) ([]field, error) {
	fields, ok := v.data.([]field)
	if !ok {
		return nil, errorAt(v.where, "%s must be an object, not %v\n  %s", what, v, example)
	}
	for _, f := range fields {
		if !slices.Contains(known, f.key) {
			return nil, errorAt(f.keyWhere, "unknown key %q in %s%s", f.key, what, suggest(f.key, known))
		}
	}
	return fields, nil
}

func suggest(key string, known []string) string {
	if near := spelling.Nearest(key, known); len(near) > 0 {
		return spelling.DidYouMean(near)
	}
	if len(known) == 0 {
		return "\n  it takes none"
	}
	return "\n  it takes: " + strings.Join(known, ", ")
}

// components reads the list under a key of the object at a location. Each element may have the known keys.
func (v *value) components(key, location string, known ...string) ([]Component, error) {
	list, _ := v.data.([]*value)
	if len(list) == 0 {
		return nil, errorAt(v.where, "%q must be a list of one or more objects, not %v\n  write it as [{\"name\": ...}]", key, v)
	}
	if len(list) > maxComponents {
		return nil, errorAt(v.where, "%q has %d elements, over the limit of %d\n  keep the few that one search should combine", key, len(list), maxComponents)
	}
	components := make([]Component, len(list))
	for i, element := range list {
		c := &components[i]
		c.Location = fmt.Sprintf("%s.%s[%d]", location, key, i)
		fields, err := element.object(fmt.Sprintf("an element of %q", key), known...)
		if err != nil {
			return nil, err
		}
		name := find(fields, "name")
		if name == nil {
			return nil, errorAt(element.where, "\"name\" is missing\n  each element of %q needs one", key)
		}
		c.Name, _ = name.data.(string)
		if strings.TrimSpace(c.Name) == "" {
			return nil, errorAt(name.where, "\"name\" must be a string with a name in it, not %v", name)
		}
		c.Name, c.Where = strings.TrimSpace(c.Name), name.where
		if options := find(fields, "options"); options != nil {
			var ok bool
			c.options, ok = options.data.([]field)
			if !ok {
				return nil, errorAt(options.where, "\"options\" must be an object, not %v", options)
			}
		}
		if slices.Contains(known, "weight") {
			c.Weight = 1
		}
		if weight := find(fields, "weight"); weight != nil {
			number, _ := weight.data.(json.Number)
			c.Weight, err = number.Float64()
			if err != nil || !IsWeight(c.Weight) {
				return nil, errorAt(weight.where, "\"weight\" must be a finite number above 0, not %v", weight)
			}
		}
	}
	return components, nil
}

// IsWeight reports whether a number can be a heuristic's weight.
func IsWeight(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// FromFlags describes the search that -s, -u and -w ask for. The heuristics go to each strategy that takes them.
func FromFlags(strategies, heuristics []string, weights []float64, takesHeuristics func(name string) bool) []Component {
	const where = "--heuristic (-u)"
	var list []*value
	for i := range max(len(heuristics), len(weights)) {
		name, weight := "UH", 1.0
		if i < len(heuristics) {
			name = heuristics[i]
		}
		if i < len(weights) {
			weight = weights[i]
		}
		list = append(list, &value{where, []field{
			{"name", where, &value{where, name}},
			{"weight", where, &value{where, json.Number(strconv.FormatFloat(weight, 'g', -1, 64))}},
		}})
	}
	components := make([]Component, len(strategies))
	for i, name := range strategies {
		components[i] = Component{Name: name, Where: "--strategy (-s)", Location: fmt.Sprintf("$.strategies[%d]", i)}
		if list != nil && takesHeuristics(name) {
			components[i].options = []field{{"heuristics", where, &value{where, list}}}
		}
	}
	return components
}
