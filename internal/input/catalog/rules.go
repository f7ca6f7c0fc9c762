package catalog

import (
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/plausible"
	"clew/internal/java/classfile"
)

// rulesOf returns the constraints on a method's parameters: those of Bean Validation, on each or on the field of its name,
// and the regular expressions of its class. It returns nil if there are none.
func (c *catalog) rulesOf(m lookup.Method, params []*input.Type) (rules []*plausible.Rule) {
	if !c.options.Realistic || c.InJDK(m.Owner.Name) {
		return nil
	}
	names := m.ParamNames()
	for i, p := range params {
		if !p.Shape.IsLiteral() && !strings.HasPrefix(p.Desc, "Ljava/math/") {
			continue
		}
		annotations := m.ParamInstances(i)
		for _, f := range m.Owner.Fields {
			isNamed := len(names) == len(params) && names[i] == f.Name || len(params) == 1 && strings.EqualFold(m.Name, "set"+f.Name)
			if isNamed && len(f.Annotations) > 0 {
				annotations = append(annotations, m.Owner.FieldInstances(f)...)
			}
		}
		var hints []string
		if p.Shape == input.String {
			hints = c.patternsOf(m.Owner)
		}
		if rule := ruleOf(annotations, hints); rule != nil {
			if rules == nil {
				rules = make([]*plausible.Rule, len(params))
			}
			rules[i] = rule
		}
	}
	return rules
}

// ruleOf returns nil if the annotations ask for nothing, and there are no hints.
func ruleOf(annotations classfile.Instances, hints []string) *plausible.Rule {
	rule, isKnown := plausible.NewRule(), len(hints) > 0
	rule.Hints = hints
	for _, a := range annotations {
		switch classfile.SimpleName(a.Class) {
		case "Size", "Length", "Range":
			rule.Low, rule.High = a.Int("min", rule.Low), a.Int("max", rule.High)
		case "Min":
			rule.Low = a.Int("value", rule.Low)
		case "Max":
			rule.High = a.Int("value", rule.High)
		case "Positive", "NotBlank", "NotEmpty":
			rule.Low = max(rule.Low, 1)
		case "PositiveOrZero":
			rule.Low = max(rule.Low, 0)
		case "Negative", "NegativeOrZero":
			rule.High = min(rule.High, -1)
		case "Email":
			rule.Email = true
		case "Pattern":
			rule.Pattern = a.Text("regexp")
		default:
			continue
		}
		isKnown = true
	}
	if !isKnown {
		return nil
	}
	return rule
}

// patternsOf lists the first few literals that a class compiles as regular expressions, or matches a string with.
func (c *catalog) patternsOf(class *classfile.Class) []string {
	const most = 4
	patterns, ok := c.patterns[class]
	if ok {
		return patterns
	}
	for _, m := range class.Methods {
		literal := ""
		for _, in := range lookup.Instructions(m) {
			if in.Op == classfile.OpLdc {
				if constant, err := class.Pool.Constant(int(in.A)); err == nil && constant.Kind == classfile.ConstString {
					literal = string(utf16.Decode(constant.Text))
				}
			} else if in.Op.IsInvoke() {
				callee, _ := class.Pool.Member(int(in.A)) // A call site is no member, and takes no pattern.
				takesPattern := callee.Class == "java/util/regex/Pattern" && callee.Name == "compile" || callee.Name == "matches" && strings.HasPrefix(callee.Class, "java/")
				if takesPattern && literal != "" && len(patterns) < most && !slices.Contains(patterns, literal) {
					patterns = append(patterns, literal)
				}
				literal = ""
			}
		}
	}
	c.patterns[class] = patterns
	return patterns
}
