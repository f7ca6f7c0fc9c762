package jdk

import (
	"slices"

	"clew/internal/vm"
)

// inEnglish notes that the format in progress was given a locale with the symbols that the interpreter uses.
var inEnglish = vm.Note{Topic: "an English format"}

func formatByWorldIntrinsics(plain vm.Intrinsics) vm.Intrinsics {
	const withLocale = stringClass + ".format(Ljava/util/Locale;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;"
	return vm.Intrinsics{withLocale: func(m *vm.Machine, a []vm.Value) vm.Value {
		if !slices.ContainsFunc([]string{"ROOT", "ENGLISH", "US", "UK"}, func(name string) bool {
			return m.Get(m.Static(m.Class("java/util/Locale"), name)).Bits == a[0].Bits
		}) {
			return plain[withLocale](m, a)
		}
		m.Notes()[inEnglish] = true
		defer delete(m.Notes(), inEnglish)
		return formatString(m, a[1], a[2])
	}}
}

// separator returns the default locale's symbol in a number, given the English one.
func separator(m *vm.Machine, english string) string {
	switch {
	case !m.IsRealistic():
		m.Vary()
	case m.Notes()[inEnglish] == nil:
		if world, _ := m.ReadWorld(vm.Surroundings); world%2 == 1 {
			return map[string]string{".": ",", ",": "."}[english]
		}
	}
	return english
}
