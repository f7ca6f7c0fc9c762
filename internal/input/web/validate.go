package web

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/plausible"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A Constraint is one of the annotations of bean validation.
type Constraint struct {
	// Code is the annotation's simple name.
	Code string
	// Low and High bound a number, a size or a year.
	Low, High int64
	// Pattern is what a string must match, or nil.
	Pattern *regexp.Regexp
	// source is the pattern as the annotation has it.
	source, message string
}

// RuleOf sums up some constraints on one value.
func RuleOf(constraints []*Constraint) *plausible.Rule {
	rule := plausible.NewRule()
	for _, c := range constraints {
		rule.Low, rule.High = max(rule.Low, c.Low), min(rule.High, c.High)
		rule.Email, rule.Pattern = rule.Email || c.Code == "Email", cmp.Or(rule.Pattern, c.source)
	}
	return rule
}

// Requires reports whether the constraint refuses null.
func (c *Constraint) Requires() bool { return strings.HasPrefix(c.Code, "Not") }

// constraintsIn lists the constraints among some annotations that hold for some groups, or for the default one.
func constraintsIn(annotations classfile.Instances, groups []string) (list []*Constraint) {
	for _, a := range annotations {
		applies := len(groups) == 0 && !a.Has("groups") || slices.ContainsFunc(a.Texts("groups"), func(g string) bool { return slices.Contains(groups, g) })
		if c := newConstraint(a); c != nil && applies && strings.Contains(a.Class, "/constraints/") {
			list = append(list, c)
		}
	}
	return list
}

// plainEmail is stricter than any validator.
var plainEmail = regexp.MustCompile(`^$|^\w+([.+-]\w+)*@[A-Za-z0-9]+([.-][A-Za-z0-9]+)*$`)

// newConstraint returns nil for one that is not acted out.
func newConstraint(a *classfile.Instance) *Constraint {
	c := &Constraint{Code: classfile.SimpleName(a.Class), Low: math.MinInt64, High: math.MaxInt64, message: a.Text("message")}
	decimal, _ := strconv.ParseFloat(a.Text("value"), 64) // Only the decimal constraints have such a text.
	isInclusive := a.Bool("inclusive", true)
	switch c.Code {
	case "NotNull":
	case "NotBlank":
		c.Pattern = regexp.MustCompile(`[^\x00- ]`)
	case "NotEmpty", "Positive", "AssertTrue":
		c.Low = 1
	case "PositiveOrZero":
		c.Low = 0
	case "Negative":
		c.High = -1
	case "NegativeOrZero", "AssertFalse":
		c.High = 0
	case "Min":
		c.Low = a.Int("value", 0)
	case "Max":
		c.High = a.Int("value", 0)
	case "Size", "Length", "Range":
		c.Low, c.High = a.Int("min", 0), a.Int("max", math.MaxInt64)
	case "DecimalMin":
		c.Low = int64(math.Floor(decimal)) + 1
		if isInclusive {
			c.Low = int64(math.Ceil(decimal))
		}
	case "DecimalMax":
		c.High = int64(math.Ceil(decimal)) - 1
		if isInclusive {
			c.High = int64(math.Floor(decimal))
		}
	case "Past", "PastOrPresent":
		c.High = farYear - 1
	case "Future", "FutureOrPresent":
		c.Low = farYear
	case "Email":
		c.Pattern = plainEmail
	case "Pattern":
		c.source = a.Text("regexp")
		c.Pattern, _ = regexp.Compile(`^(?:` + c.source + `)$`) // What only Java can read is left to the replay.
	default:
		return nil
	}
	return c
}

// A rule holds the constraints on a field or a getter.
type rule struct {
	name        string
	getter      *classfile.Method // or nil for the field
	owner, desc string
	constraints []*Constraint
	// cascades says that the property has @Valid.
	cascades bool
}

func (s shaper) rulesOf(class *classfile.Class) (rules []rule) {
	add := func(r rule, annotations classfile.Instances) {
		r.constraints, r.cascades = constraintsIn(annotations, s.groups), annotations.Find("Valid") != nil
		if r.constraints != nil || r.cascades {
			rules = append(rules, r)
		}
	}
	for _, owner := range slices.Backward(s.ownAncestors(class.Name)) {
		for _, f := range owner.Fields {
			if annotations := owner.FieldInstances(f); !f.Flags.Has(classfile.Static) {
				add(rule{name: f.Name, owner: owner.Name, desc: f.Desc}, append(annotations, owner.ElementInstances(f).Only("Valid")...))
			}
		}
		for _, m := range owner.Methods {
			// The accessor of a record repeats the annotations of its field.
			if name := propertyOf(owner, m); name != "" && name != m.Name {
				add(rule{name: name, getter: m, owner: owner.Name, desc: javatype.ResultOf(m.Desc)}, m.Instances())
			}
		}
	}
	return rules
}

// A violation is a constraint that a property does not keep. The path is as in items[0].name.
type violation struct {
	path string
	*Constraint
}

// words says what is wrong, for the name of a test.
func (v violation) words() string {
	problem := "IsInvalid"
	switch v.Code {
	case "NotNull":
		problem = "IsMissing"
	case "NotBlank", "NotEmpty":
		problem = "Is" + strings.TrimPrefix(v.Code, "Not")
	case "Min", "DecimalMin", "Positive", "PositiveOrZero":
		problem = "IsTooSmall"
	case "Max", "DecimalMax":
		problem = "IsTooLarge"
	case "Size", "Length":
		problem = "HasWrongSize"
	}
	return syntax.Capitalize(v.path[strings.LastIndexByte(v.path, '.')+1:]) + problem
}

// violations validates a bean, or a list of them.
func (s *Shape) violations(m *vm.Machine, v vm.Value, prefix string) (found []violation) {
	if s.Element != nil {
		for i, element := range Elements(m, v) {
			found = append(found, s.Element.violations(m, element, strings.TrimSuffix(prefix, ".")+"["+strconv.Itoa(i)+"].")...)
		}
	}
	for _, r := range s.rules {
		if v.Bits == 0 || m.Thrown() != nil {
			break
		}
		value := r.read(m, v)
		for _, c := range r.constraints {
			if m.Thrown() == nil && !c.allows(m, value) {
				found = append(found, violation{prefix + r.name, c})
			}
		}
		if i := slices.IndexFunc(s.Properties, func(p *Property) bool { return p.javaName == r.name && p.Shape != nil }); r.cascades && i >= 0 {
			found = append(found, s.Properties[i].violations(m, value, prefix+r.name+".")...)
		}
	}
	return found
}

// read returns the value that a rule is about, boxed if need be.
func (r rule) read(m *vm.Machine, bean vm.Value) (v vm.Value) {
	if r.getter != nil {
		v = m.CallNamed(r.owner, r.getter.Name, r.getter.Desc, bean)
	} else {
		v = m.Get(m.Object(bean.Bits), m.Field(m.Class(r.owner), r.name, r.desc).Slot)
	}
	return box(m, v, r.desc)
}

func box(m *vm.Machine, v vm.Value, desc string) vm.Value {
	if !javatype.IsPrimitive(desc) || m.Thrown() != nil {
		return v
	}
	return m.Call(m.ValueOf(desc[0]), v)
}

// allows reports whether a value keeps the constraint.
func (c *Constraint) allows(m *vm.Machine, v vm.Value) bool {
	if m.IsNull(v) {
		return !c.Requires()
	}
	o := m.Object(v.Bits)
	switch class := o.Class; {
	case c.Code == "NotNull":
	case m.IsString(o):
		return (c.Pattern == nil || c.Pattern.MatchString(text(m, v))) && c.holds(m, m.Adapt(m.CharCount(m.Bytes(v.Bits)), "I", "J"))
	case class.Is("java/util/Collection"):
		return c.holds(m, m.Adapt(m.CallNamed("java/util/Collection", "size", "()I", v), "I", "J"))
	case class.Is("java/lang/Boolean"):
		return c.holds(m, m.Adapt(m.Unbox(v), "I", "J"))
	case class.Is("java/lang/Number"):
		return c.holds(m, m.CallNamed("java/lang/Number", "longValue", "()J", v))
	case strings.HasPrefix(class.Name, "java/time/"):
		year, _, _ := strings.Cut(display(m, v), "-")
		n, err := strconv.Atoi(year)
		return err != nil || c.holds(m, vm.Int(n))
	}
	return true
}

// holds reports whether a long is within the bounds. That is a decision, so that the solver keeps a valid request valid.
func (c *Constraint) holds(m *vm.Machine, n vm.Value) bool {
	const site = 5
	within := int64(n.Bits) >= c.Low && int64(n.Bits) <= c.High
	if b := m.Terms; n.Term != nil && (c.Low > math.MinInt64 || c.High < math.MaxInt64) {
		bound := func(limit int64) *term.Term { return m.Lift(vm.Value{Bits: uint64(limit)}, term.Long) }
		m.Decide(site, b.Binary(term.And, b.Le(bound(c.Low), n.Term), b.Le(n.Term, bound(c.High))), within)
	}
	return within
}
