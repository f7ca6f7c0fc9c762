package steer

import (
	"regexp"
	"slices"
	"strings"
)

// findingKey is the form of a possible bug's key: CLASS.METHOD:RULE.
var findingKey = regexp.MustCompile(`^[\pL\pN_.-]+\.[\pL\pN_-]+:[\pL\pN_.-]+$`)

const acceptedRemedy = `write [accepted], and under it lines such as "shop.Stock.divide:ArithmeticException" = "your reason"`

// readAccepted reads a line of the table [accepted], given the parts of its key. Without those, the value is a list of keys.
func (r *reader) readAccepted(parts []string, value any) {
	key := strings.Join(parts, ".")
	reason, isText := value.(string)
	items, isList := value.([]any)
	switch {
	case slices.Contains(keys, key):
		r.fail("%s comes after [accepted], so it is a part of that table\n  move it to the top of the file", key)
	case len(parts) > 0 && (isText || value == true):
		r.accept(key, reason)
	case len(parts) > 0:
		r.fail("the reason for %.200q must be a string\n  put it in quotes, or write \"\" for none; to stop accepting it, delete the line", key)
	case !isList:
		items = []any{value}
	}
	for _, item := range items {
		key, _ := item.(string)
		r.accept(key, "")
	}
}

func (r *reader) accept(key, reason string) {
	key = strings.Trim(key, " \t")
	if cause := lookAlikeIn(key); cause != "" && !findingKey.MatchString(key) {
		r.fail("the key %.200q has %s", key, cause)
	} else if !findingKey.MatchString(key) {
		r.fail("%.200q is not the key of a finding, which the summary gives after \"key:\"\n  %s", key, acceptedRemedy)
	}
	if r.config.Accepted == nil {
		r.config.Accepted = map[string]string{}
	}
	r.config.Accepted[key] = reason
}
