package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// A timeRecipe says how a realistic test writes a point in time.
type timeRecipe struct {
	// offset is the descriptor of the number for a [step.Moment], if the type has one. call is an entry as in recipes.
	offset, call string
	// units are those in which it may lie from the present, the most natural first.
	units string
}

var timeRecipes = map[string]timeRecipe{
	"java/time/Instant":        {offset: "I", units: "Days Minutes"},
	"java/time/LocalDate":      {offset: "S", call: "of(III) 1990..2058 1..12 1..31", units: "Days Years"},
	"java/time/LocalDateTime":  {offset: "I", call: "of(IIIII) 1990..2058 1..12 1..31 0..23 0..59", units: "Days Minutes"},
	"java/time/OffsetDateTime": {call: "of(Ljava/time/LocalDateTime;Ljava/time/ZoneOffset;) ! !", units: "Days Minutes"},
	"java/time/ZonedDateTime":  {call: "of(Ljava/time/LocalDateTime;Ljava/time/ZoneId;) ! !", units: "Days Minutes"},
	"java/time/YearMonth":      {call: "of(II) 1990..2058 1..12", units: "Months"},
	"java/time/Year":           {call: "of(I) 1990..2058", units: "Years"},
	"java/util/Date":           {call: "from(Ljava/time/Instant;) !"},
	"java/sql/Timestamp":       {call: "from(Ljava/time/Instant;) !"},
	"java/sql/Date":            {call: "valueOf(Ljava/time/LocalDate;) !"},
}

// timeGenerators returns those of a point in time in a realistic Space, and nil for anything else. They give literals and,
// if the subject reads the clock, times from the present, with which a test takes the same branches in any year.
func (c *catalog) timeGenerators(t *input.Type, class *classfile.Class) (generators []*input.Step) {
	recipe, ok := timeRecipes[class.Name]
	if !ok || !c.options.Realistic || !c.CanName(class.Name) {
		return nil
	}
	if recipe.offset != "" {
		generators = append(generators, c.add(step.Moment(class.Name, customLiteral(c.typeOf(javatype.Parse(recipe.offset))))))
	}
	if recipe.units != "" && slices.ContainsFunc(slices.Concat(c.Subject, c.neighbours()), readsClock) {
		for i, unit := range strings.Fields(recipe.units) {
			s := c.add(step.FromNow(t, unit, customLiteral(c.typeOf(javatype.Parse("S")))))
			s.Size += i
			if recipe.offset == "" {
				s.Effort++ // to rank with the call
			}
			generators = append(generators, s)
		}
	}
	if entry := strings.Fields(recipe.call); len(entry) > 0 {
		generators = appendStep(generators, c.recipeCall(t, class, entry[0], entry[1:]))
	}
	return generators
}

// readsClock reports whether a class asks the system for the time, and not a Clock that it was given.
func readsClock(class *classfile.Class) bool {
	return slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
		return slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool {
			if in.Op != classfile.OpInvokestatic && in.Op != classfile.OpInvokespecial {
				return false
			}
			callee, _ := class.Pool.Member(int(in.A)) // A malformed one is none of these.
			name := callee.Class + "." + callee.Name + callee.Desc
			return callee.Name == "now" && !strings.Contains(callee.Desc, "Clock;") || callee.Name == "currentTimeMillis" ||
				name == "java/util/Date.<init>()V" || strings.HasPrefix(name, "java/time/Clock.system") || strings.HasPrefix(name, "java/util/Calendar.getInstance")
		})
	})
}
