package step

import (
	"strings"
	"time"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A point in time is one number: its distance from an ordinary day in the past, or from the present. So every value is
// valid, and a shrunk one is plausible.

const (
	instantClass, dateClass, dateTimeClass = "java/time/Instant", "java/time/LocalDate", "java/time/LocalDateTime"
	// ordinaryDay is noon of Friday, 15 March 2024, in seconds since 1970.
	ordinaryDay   = 1_710_504_000
	secondsPerDay = 24 * 60 * 60
)

func descriptor(class string) string { return "L" + class + ";" }

func callStatic(m *vm.Machine, class, name, params string, args ...vm.Value) vm.Value {
	return m.CallNamed(class, name, "("+params+")"+descriptor(class), args...)
}

func staticCall(class, name, params string, args ...testcase.Value) testcase.Step {
	member := testcase.Member{Class: class, Name: name, Desc: "(" + params + ")" + descriptor(class), Static: true}
	return testcase.Step{Kind: testcase.Call, Member: member, Args: args}
}

// A moment is written as a literal.
type moment struct{}

// Moment returns a step that makes an Instant or a LocalDateTime from a number of seconds, or a LocalDate from one of days.
func Moment(class string, offset *input.Type) *input.Step {
	return newStep(moment{}, testcase.Member{Class: class, Name: "of", Desc: "(" + offset.Desc + ")" + descriptor(class), Static: true}, offset)
}

// IsMoment reports whether [Moment] made a step.
func IsMoment(s *input.Step) bool { return s.Kind == moment{} }

// MomentOffset returns the argument with which a Moment gives a time in seconds since 1970 or, if isRelative, since its ordinary day.
func MomentOffset(s *input.Step, seconds int64, isRelative bool) int64 {
	if isRelative {
		seconds += ordinaryDay
	}
	if s.Member.Class == dateClass {
		return seconds/secondsPerDay - ordinaryDay/secondsPerDay
	}
	return seconds - ordinaryDay
}

func (moment) Name() string { return "moment" }

func (moment) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	m, class := e.Machine, s.Member.Class
	after := func(base int64) vm.Value {
		return m.CallNamed("java/lang/Long", "sum", "(JJ)J", vm.Int(base), m.Adapt(args[0], "I", "J"))
	}
	switch class {
	case dateClass:
		return callStatic(m, class, "ofEpochDay", "J", after(ordinaryDay/secondsPerDay))
	case dateTimeClass:
		const offset = "java/time/ZoneOffset"
		return callStatic(m, class, "ofEpochSecond", "JI"+descriptor(offset), after(ordinaryDay), vm.Value{}, m.Get(m.Static(m.Class(offset), "UTC")))
	}
	return callStatic(m, class, "ofEpochSecond", "J", after(ordinaryDay))
}

func (moment) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	class, offset := s.Member.Class, int64(args[0].Bits)
	if class == dateClass {
		offset *= secondsPerDay
	}
	t := time.Unix(ordinaryDay+offset, 0).UTC()
	if class == instantClass {
		return w.Add(staticCall(class, "parse", "Ljava/lang/CharSequence;", testcase.Text(t.Format(time.RFC3339))))
	}
	fields := []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second()}
	if class == dateClass {
		fields = fields[:3]
	} else if t.Second() == 0 {
		fields = fields[:5]
	}
	var values []testcase.Value
	for _, field := range fields {
		values = append(values, testcase.Int(int32(field)))
	}
	return w.Add(staticCall(class, "of", strings.Repeat("I", len(values)), values...))
}

// A fromNow is written as LocalDate.now().plusDays(2), so that it lies as far from the present whenever the test runs.
type fromNow struct {
	of *input.Type
	// unit is as in the names of the methods: Days, Minutes and so on.
	unit string
}

// FromNow returns a step that makes a value of one of java.time's types, so many units from the present.
func FromNow(t *input.Type, unit string, amount *input.Type) *input.Step {
	class := t.Java.ClassName()
	s := newStep(fromNow{t, unit}, testcase.Member{Class: class, Name: "plus" + unit, Desc: "(J)" + descriptor(class)}, amount)
	s.Size, s.HasProduct = usualSize+2, false // A literal is simpler, where one will do.
	return s
}

func (fromNow) Name() string { return "fromNow" }

// plusDuration is how an Instant is moved, since it has no method for most units.
var plusDuration = testcase.Member{Class: instantClass, Name: "plus", Desc: "(Ljava/time/temporal/TemporalAmount;)Ljava/time/Instant;"}

const durationClass = "java/time/Duration"

func (k fromNow) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	m, plus, statements := e.Machine, s.Member, 2
	now, amount := callStatic(m, plus.Class, "now", ""), m.Adapt(args[0], "I", "J")
	if plus.Class == instantClass {
		plus, amount, statements = plusDuration, callStatic(m, durationClass, "of"+k.unit, "J", amount), 3
	}
	if args[0].Bits == 0 {
		statements = 1
	}
	v := m.CallNamed(plus.Class, plus.Name, plus.Desc, now, amount)
	// Only the last statement's result is an object for checks to refer to.
	r := e.Result()
	for range statements - 1 {
		r.Products = append(r.Products, execute.Product{Step: s})
	}
	r.Products = append(r.Products, execute.Product{Value: v, Step: s, Type: k.of})
	return v
}

func (k fromNow) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	member, n := s.Member, int64(args[0].Bits)
	now := w.Add(staticCall(member.Class, "now", ""))
	if n == 0 {
		return now
	}
	amount := testcase.Value{Kind: testcase.Primitive, Type: "J", Bits: uint64(max(n, -n))}
	if member.Class == instantClass {
		member, amount = plusDuration, w.Add(staticCall(durationClass, "of"+k.unit, "J", amount))
	}
	if n < 0 {
		member.Name = strings.Replace(member.Name, "plus", "minus", 1)
	}
	return w.Add(testcase.Step{Kind: testcase.Call, Member: member, Receiver: now, Args: []testcase.Value{amount}})
}
