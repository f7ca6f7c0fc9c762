package jdk

import (
	"slices"

	"clew/internal/vm"
)

// inEnglish notes that the format in progress was given a locale with the symbols that the interpreter uses.
var inEnglish = vm.Note{Topic: "an English format"}

func localeIntrinsics(plain vm.Intrinsics) vm.Intrinsics {
	const withLocale = stringClass + ".format(Ljava/util/Locale;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;"
	table := vm.Intrinsics{"java/util/Calendar.createCalendar": createCalendar, "java/util/Calendar.setWeekCountData": setWeekCountData}
	table[withLocale] = func(m *vm.Machine, a []vm.Value) vm.Value {
		if !slices.ContainsFunc([]string{"ROOT", "ENGLISH", "US", "UK"}, func(name string) bool {
			return m.Get(m.Static(m.Class("java/util/Locale"), name)).Bits == a[0].Bits
		}) {
			return plain[withLocale](m, a)
		}
		m.Notes()[inEnglish] = true
		defer delete(m.Notes(), inEnglish)
		return formatString(m, a[1], a[2])
	}
	return table
}

// isAmerican reports whether a locale has the calendar of the interpreter's default one. The JVM has the data of the others.
func isAmerican(m *vm.Machine, locale vm.Value) bool {
	return locale.Bits != 0 && slices.Contains([]string{"", "en", "en_US"},
		m.Text(m.CallNamed(vm.ObjectClass, "toString", "()Ljava/lang/String;", locale).Bits).String())
}

func createCalendar(m *vm.Machine, args []vm.Value) vm.Value {
	if !isAmerican(m, args[1]) {
		return m.Decline()
	}
	return m.Construct(m.Method(m.Class("java/util/GregorianCalendar"), "<init>", "(Ljava/util/TimeZone;Ljava/util/Locale;)V"), args...)
}

// readLocale returns the world whose conventions the default locale has. Those of the first are American.
func readLocale(m *vm.Machine) (world uint64) {
	if !m.ReadDefault() {
		world, _ = m.ReadWorld(vm.Surroundings)
	}
	return world
}

// setWeekCountData gives every other world the weeks of ISO 8601, as much of Europe has.
func setWeekCountData(m *vm.Machine, args []vm.Value) vm.Value {
	if !isAmerican(m, args[1]) {
		return m.Decline()
	}
	world := readLocale(m)
	m.SetField(args[0].Bits, "firstDayOfWeek", vm.Int(int32(1+world%2)))
	m.SetField(args[0].Bits, "minimalDaysInFirstWeek", vm.Int(int32(1+world%2*3)))
	return vm.Value{}
}

// separator returns the default locale's symbol in a number, given the English one.
func separator(m *vm.Machine, english string) string {
	switch {
	case !m.IsRealistic():
		m.Vary()
	case m.Notes()[inEnglish] == nil:
		if readLocale(m)%2 == 1 {
			return map[string]string{".": ",", ",": "."}[english]
		}
	}
	return english
}
