package jdk

import (
	"time"

	"clew/internal/testcase"
	"clew/internal/vm"
)

func clockIntrinsics() vm.Intrinsics {
	return vm.Intrinsics{
		systemClass + ".currentTimeMillis": func(m *vm.Machine, _ []vm.Value) vm.Value { return vm.Int(readClock(m).UnixMilli()) },
		systemClass + ".nanoTime": func(m *vm.Machine, _ []vm.Value) vm.Value {
			return vm.Int(readClock(m).UnixMicro() * 1000) // It may overflow, as the real one may.
		},
		"java/time/Clock.currentInstant": func(m *vm.Machine, _ []vm.Value) vm.Value {
			t := readClock(m)
			return m.CallNamed("java/time/Instant", "ofEpochSecond", "(JJ)Ljava/time/Instant;", vm.Int(t.Unix()), vm.Int(int64(t.Nanosecond())))
		},
		"java/time/ZoneId.systemDefault": unlessZoneIsSet(systemZone),
		timeZoneClass + ".getDefaultRef": unlessZoneIsSet(defaultTimeZone),
	}
}

const timeZoneClass = "java/util/TimeZone"

// unlessZoneIsSet declines once the run has chosen a default time zone.
func unlessZoneIsSet(intrinsic vm.Intrinsic) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if m.Get(m.Static(m.Class(timeZoneClass), "defaultTimeZone")).Bits != 0 {
			return m.Decline()
		}
		return intrinsic(m, args)
	}
}

// readZone returns the start of the run in the default zone, and the world that this comes from.
func readZone(m *vm.Machine) (world uint64, start time.Time) {
	if m.ReadDefault() {
		start, _ = time.Parse("GMT-07:00", testcase.FixedZone) // Only its zone is used.
		return 0, start
	}
	world, _ = m.ReadWorld(vm.Surroundings)
	return world, startOf(world)
}

func defaultTimeZone(m *vm.Machine, _ []vm.Value) vm.Value {
	_, start := readZone(m)
	_, seconds := start.Zone()
	constructor := m.Method(m.Class("sun/util/calendar/ZoneInfo"), "<init>", "(Ljava/lang/String;I)V")
	return m.Construct(constructor, newString(m, start.Format("GMT-07:00")), vm.Int(int32(seconds*1000)))
}

// systemZone has a fixed offset, but in two worlds, whose clocks change for the summer half a day before or after the run.
func systemZone(m *vm.Machine, _ []vm.Value) vm.Value {
	const hour, offset, rules = 3600, "Ljava/time/ZoneOffset;", "java/time/zone/ZoneRules"
	world, start := readZone(m)
	_, seconds := start.Zone()
	offsetOf := func(seconds int) vm.Value {
		return m.CallNamed("java/time/ZoneOffset", "ofTotalSeconds", "(I)"+offset, vm.Int(int32(seconds)))
	}
	zone := m.CallNamed("java/time/ZoneId", "ofOffset", "(Ljava/lang/String;"+offset+")Ljava/time/ZoneId;", newString(m, "GMT"), offsetOf(seconds))
	at, winter := start.Unix()+12*hour, seconds
	switch world {
	case beforeSummer:
	case inSummer:
		at, winter = start.Unix()-12*hour, seconds-hour
	default:
		return zone
	}
	const list = "Ljava/util/List;"
	change := m.Construct(m.Method(m.Class("java/time/zone/ZoneOffsetTransition"), "<init>", "(J"+offset+offset+")V"), vm.Int(at), offsetOf(winter), offsetOf(winter+hour))
	none, changes := m.CallNamed("java/util/List", "of", "()"+list), m.CallNamed("java/util/List", "of", "("+objectType+")"+list, change)
	m.SetField(zone.Bits, "rules", m.CallNamed(rules, "of", "("+offset+offset+list+list+list+")L"+rules+";", offsetOf(winter), offsetOf(winter), none, changes, none))
	return zone
}

// The worlds with summer time.
const beforeSummer, inSummer = 9, 11

// readClock returns the time. In some worlds it stands still, as on a fast machine with a coarse clock, and in others seconds
// pass between two readings, as on a busy one.
func readClock(m *vm.Machine) time.Time {
	const longestStall = 10 * time.Second
	ticks := [...]time.Duration{time.Millisecond, 0, time.Millisecond, longestStall, 1100 * time.Millisecond, 3 * time.Microsecond, 0, 37 * time.Millisecond}
	world, earlier := m.ReadWorld(vm.Clock)
	tick := ticks[world%uint64(len(ticks))]
	return startOf(world).Add(min(time.Duration(earlier)*tick, longestStall+time.Duration(earlier)*time.Millisecond))
}

// firstWorlds have each day of the week, and the edges of days, months and years. The first is an ordinary morning.
// One is well before it, so that no test has a literal time just before that morning in place of one before the present.
var firstWorlds = [...]string{
	"2026-06-17T10:20:30.123Z", "2028-02-29T00:00:00Z", "2027-03-01T10:59:59.999Z", "2032-12-31T23:59:40.5-11:00",
	"2034-01-01T00:30:15.25+14:00", "2399-07-31T12:00:00Z", "2041-01-31T17:45:10.75+05:45", "2025-02-28T06:05:05.05-03:30",
	"2077-12-25T21:10:20.9+09:00", "2026-10-15T03:33:33.333-08:00", "2030-03-31T14:59:59.998Z", "2027-08-13T19:01:01.001+01:00",
}

// startOf returns the time at which a run starts in a world, in that world's zone. After the first few, 366 worlds in a row
// have each day of the year. None passes midnight during a run, which would rule out every test with today's date in it.
func startOf(world uint64) time.Time {
	if world < uint64(len(firstWorlds)) {
		t, _ := time.Parse(time.RFC3339, firstWorlds[world]) // A test reads them all.
		return t
	}
	const leapYear = 2028
	n := int(world)
	_, month, day := time.Date(leapYear, time.January, 1+n*227%366, 0, 0, 0, 0, time.UTC).Date()
	zone := time.FixedZone("", (n*11%25-11)*3600)
	return time.Date(2027+n*7%41, month, day, n*7%24, n*13%60, n*17%45, n*379%1000*1e6, zone)
}
