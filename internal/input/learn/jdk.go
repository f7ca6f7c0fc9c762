package learn

import (
	"path"
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

var (
	lists = []string{"List", "Set", "Collection", "ArrayList", "LinkedList", "HashSet", "LinkedHashSet", "TreeSet", "ArrayDeque", "EnumSet"}
	maps  = []string{"Map", "HashMap", "LinkedHashMap", "TreeMap", "ConcurrentHashMap"}
)

// IsPlainValue reports whether a class of the JDK is an immutable value, which its factories make from literals alone.
func IsPlainValue(class string) bool {
	return slices.Contains([]string{
		"java/math/BigDecimal", "java/math/BigInteger", "java/time/Duration", "java/time/Period", "java/time/LocalTime", "java/time/ZoneId",
		"java/util/UUID", "java/util/Currency", "java/net/URI",
	}, class)
}

// callJDK models the calls that box a primitive or fill a container, and reports whether this is one.
// All the ways to make a container give one form, since a test may fill its own in any way.
func callJDK(m testcase.Member, class string, receiver *variable, args []*Value) (result *variable, ok bool) {
	if v := receiver.get(); v != nil && v.Kind == Container {
		switch {
		case m.Name == "add" && len(args) == 1, m.Name == "put":
			receiver.apply(testcase.Member{}, args...)
		case m.Name == "addAll", m.Name == "putAll":
			fill(receiver, args, 1)
		case m.Name == "clear":
			receiver.value = sealed(Value{Kind: Container})
		}
		return nil, true
	}
	if m.Name == "valueOf" && testcase.Unbox(javatype.Descriptor(m.Class)) != 0 && len(args) == 1 && args[0] != nil && args[0].Kind == Number {
		return holding(Value{Kind: Box, Class: m.Class, Bits: args[0].Bits}), true
	}
	isMap := slices.Contains(maps, path.Base(class))
	if !strings.HasPrefix(m.Class, "java/util/") || !m.Static && m.Name != "<init>" || !isMap && !slices.Contains(lists, path.Base(class)) {
		return nil, false
	}
	result = holding(Value{Kind: Container})
	switch {
	case m.Name == "<init>" || m.Name == "copyOf" || strings.HasPrefix(m.Name, "unmodifiable") || strings.HasPrefix(m.Desc, "(["):
		fill(result, args, 1)
	case isMap:
		fill(result, []*Value{{Kind: Array, Args: args}}, 2)
	default:
		fill(result, []*Value{{Kind: Array, Args: args}}, 1)
	}
	return result, true
}

// fill adds to a container what some others hold. It takes an array's elements in groups of a size.
func fill(container *variable, sources []*Value, group int) {
	for _, source := range sources {
		switch {
		case source == nil:
		case source.Kind == Container:
			for _, call := range source.Calls {
				container.apply(call.Member, call.Args...)
			}
		case source.Kind == Array:
			for args := range slices.Chunk(source.Args, group) {
				container.apply(testcase.Member{}, args...)
			}
		}
	}
}
