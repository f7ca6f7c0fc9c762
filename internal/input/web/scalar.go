package web

import (
	"strconv"
	"strings"
	"time"

	"clew/internal/java/javatype"
	"clew/internal/vm"
)

const (
	booleanBox, integerBox, longBox = "Ljava/lang/Boolean;", "Ljava/lang/Integer;", "Ljava/lang/Long;"

	bigDecimal, bigInteger, uuid = "Ljava/math/BigDecimal;", "Ljava/math/BigInteger;", "Ljava/util/UUID;"
	localDate, localDateTime     = "Ljava/time/LocalDate;", "Ljava/time/LocalDateTime;"
	instant, offsetDateTime      = "Ljava/time/Instant;", "Ljava/time/OffsetDateTime;"

	// farYear is that of the one date that is to stay in the future.
	farYear = 2999
)

// carriers has, for each scalar type, what a request holds for it. Its numbers are whole.
var carriers = map[string]string{
	stringDesc: stringDesc, booleanBox: booleanBox, integerBox: integerBox, longBox: longBox,
	"Ljava/lang/Double;": integerBox, "Ljava/lang/Float;": integerBox, bigDecimal: longBox, bigInteger: longBox,
	uuid: stringDesc, localDate: stringDesc, localDateTime: stringDesc, instant: stringDesc, offsetDateTime: stringDesc,
}

var isoLayouts = map[string]string{localDate: time.DateOnly, localDateTime: "2006-01-02T15:04:05", instant: time.RFC3339, offsetDateTime: time.RFC3339}

// scalar returns nil unless a type is one of the carriers' keys, or its primitive.
func scalar(desc string) *Shape {
	s := &Shape{Desc: desc, Carrier: carriers[javatype.Box(desc)], layout: isoLayouts[desc]}
	if s.Carrier == "" {
		return nil
	} else if desc == uuid {
		s.Words = []string{"123e4567-e89b-42d3-a456-426614174000", "9b2f6c1e-5d3a-4f78-8c0b-7e1a2d4f6b90"}
	}
	return s
}

// useFormat gives a date or a time its words, by a pattern of Java's if that is not "".
func (s *Shape) useFormat(pattern string) {
	if s.layout == "" {
		return
	} else if pattern != "" {
		s.layout = strings.NewReplacer("yyyy", "2006", "uuuu", "2006", "MM", "01", "dd", "02", "HH", "15", "mm", "04", "ss", "05", "'", "").Replace(pattern)
	}
	for _, date := range [][3]int{{2020, 1, 15}, {2020, 3, 21}, {farYear, 1, 15}, {farYear, 3, 21}} {
		s.Words = append(s.Words, time.Date(date[0], time.Month(date[1]), date[2], 10, 30, 0, 0, time.UTC).Format(s.layout))
	}
}

// parse returns what a request holds for the text of a scalar. It ends the run if the text is none of that shape.
func (s *Shape) parse(m *vm.Machine, text string) vm.Value {
	switch s.Carrier {
	case stringDesc:
		return newString(m, text)
	case booleanBox:
		return m.Call(m.ValueOf('Z'), vm.Bool(text == "true"))
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		m.Refuse("a request with a number that is not whole")
	}
	if s.Carrier == integerBox {
		return m.Call(m.ValueOf('I'), vm.Int(n))
	}
	return m.Call(m.ValueOf('J'), vm.Value{Bits: uint64(n)})
}

// convert turns what a request holds for a scalar, which is not null, into a value of its Java type, boxed if need be.
func (s *Shape) convert(m *vm.Machine, held vm.Value) vm.Value {
	class := javatype.ClassOf(javatype.Box(s.Desc))
	switch {
	case javatype.Box(s.Desc) == s.Carrier:
		return held
	case s.Carrier == longBox:
		return m.CallNamed(class, "valueOf", "(J)"+s.Desc, m.Unbox(held))
	case s.Carrier == integerBox:
		primitive := class[len("java/lang/"):][:1]
		return m.Call(m.ValueOf(primitive[0]), m.Adapt(m.Unbox(held), "I", primitive))
	case s.Desc == uuid:
		return m.CallNamed(class, "fromString", "("+stringDesc+")"+uuid, held)
	case s.layout != "":
		return s.convertTime(m, text(m, held))
	}
	return m.Get(m.Static(m.Class(class), text(m, held)))
}

func (s *Shape) convertTime(m *vm.Machine, text string) vm.Value {
	t, err := time.Parse(s.layout, text)
	if err != nil {
		m.Refuse("a request with a date in a format of its own")
	}
	parts := []vm.Value{vm.Int(t.Year()), vm.Int(int(t.Month())), vm.Int(t.Day()), vm.Int(t.Hour()), vm.Int(t.Minute())}
	switch s.Desc {
	case localDate:
		return m.CallNamed("java/time/LocalDate", "of", "(III)"+localDate, parts[:3]...)
	case localDateTime:
		return m.CallNamed("java/time/LocalDateTime", "of", "(IIIII)"+localDateTime, parts...)
	}
	v := m.CallNamed("java/time/Instant", "ofEpochSecond", "(J)"+instant, vm.Value{Bits: uint64(t.Unix())})
	if s.Desc == offsetDateTime {
		v = m.CallNamed("java/time/Instant", "atOffset", "(Ljava/time/ZoneOffset;)"+offsetDateTime, v, m.Get(m.Static(m.Class("java/time/ZoneOffset"), "UTC")))
	}
	return v
}

func newString(m *vm.Machine, s string) vm.Value { return vm.Value{Bits: m.NewString(vm.TextOf(s))} }

// text returns the contents of a string, and "" for null.
func text(m *vm.Machine, v vm.Value) string {
	if v.Bits == 0 {
		return ""
	}
	return m.PeekText(v.Bits).String()
}

// display returns what toString gives for any object, or "" if that throws.
func display(m *vm.Machine, v vm.Value) string {
	s := m.CallNamed("java/lang/String", "valueOf", "("+objectDesc+")"+stringDesc, v)
	if m.Catch().Bits != 0 {
		return ""
	}
	return text(m, s)
}

// NewArray returns an Object[], as a request holds for a list or a bean.
func NewArray(m *vm.Machine, values []vm.Value) vm.Value {
	ref := m.NewArray(m.Class("["+objectDesc), vm.Int(len(values)))
	for i, v := range values {
		m.Set(m.Object(ref), i, v)
	}
	return vm.Value{Bits: ref}
}

// Elements lists those of a collection or of an array of objects. It gives none for null, or if an exception is pending.
func Elements(m *vm.Machine, collection vm.Value) (list []vm.Value) {
	if collection.Bits != 0 && m.Thrown() == nil && m.Object(collection.Bits).Class.Elem == nil {
		collection = m.CallNamed("java/util/Collection", "toArray", "()["+objectDesc, collection)
	}
	if collection.Bits == 0 || m.Thrown() != nil {
		return nil
	}
	array := m.Object(collection.Bits)
	for i := range m.Pin(m.Length(array)) {
		list = append(list, m.Get(array, i))
	}
	return list
}

// construct makes an object with a constructor that takes no arguments.
func construct(m *vm.Machine, class string) vm.Value {
	return m.Construct(m.Method(m.Class(class), "<init>", "()V"))
}

// Imitation returns an instance of a class or an interface, made with no constructor, and notes some state for it.
// The methods are keyed by name and descriptor. Each machine defines them once, so they must find their state by [StateOf].
func Imitation(m *vm.Machine, class string, state any, methods map[string]vm.Intrinsic) vm.Value {
	mirror := m.Mirror(m.Class(class))
	note := vm.Note{Ref: mirror, Topic: "imitation"}
	subclass, known := m.Facts(mirror)[note].(*vm.Class)
	if !known {
		subclass = m.Subclass(m.Class(class), 0)
		for method, body := range methods {
			name, desc, _ := strings.Cut(method, "(")
			m.Override(subclass, name, "("+desc, body)
		}
		m.Facts(mirror)[note] = subclass
	}
	ref := m.Blank(subclass)
	m.Notes()[vm.Note{Ref: ref, Topic: "state"}] = state
	return vm.Value{Bits: ref}
}

// StateOf returns the state of an [Imitation]. It ends the run for any other object.
func StateOf[T any](m *vm.Machine, v vm.Value) T {
	state, ok := m.Notes()[vm.Note{Ref: v.Bits, Topic: "state"}].(T)
	if !ok {
		m.Refuse("a part of Spring MVC that is not acted out")
	}
	return state
}
