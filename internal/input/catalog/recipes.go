package catalog

import (
	"strconv"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// recipes says how to make the JDK's common types, where their constructors would
// not do: there are none, or too many, or they reject nearly every argument.
//
// An entry is a subtype, a constant (Class.NAME) or a call (Class.name(descriptor)).
// A call may be followed by a hint for each parameter: a range low..high, words
// a|b, ! for not null, or _ for anything. Names that are not qualified are of the type itself.
var recipes = map[string][]string{
	"java/lang/Object":        {"java/lang/Integer", "java/lang/String", ".<init>()"},
	"java/lang/Number":        {"java/lang/Integer", "java/lang/Long", "java/lang/Double"},
	"java/lang/CharSequence":  {"java/lang/String", "java/lang/StringBuilder"},
	"java/lang/Appendable":    {"java/lang/StringBuilder"},
	"java/lang/StringBuilder": {".<init>()", ".<init>(Ljava/lang/String;) !"},
	"java/lang/StringBuffer":  {".<init>()", ".<init>(Ljava/lang/String;) !"},
	"java/lang/Enum":          {"java/time/DayOfWeek"},
	"java/lang/Throwable":     {".<init>()", ".<init>(Ljava/lang/String;Ljava/lang/Throwable;)", "java/lang/RuntimeException", "java/lang/Error", "java/io/IOException"},
	"java/lang/Iterable":      {"java/util/ArrayList"},
	"java/lang/reflect/Type":  {"java/lang/Class"},

	"java/util/Collection":          {"java/util/ArrayList"},
	"java/util/SequencedCollection": {"java/util/ArrayList"},
	"java/util/List":                {"java/util/ArrayList"},
	"java/util/Set":                 {"java/util/HashSet"},
	"java/util/SortedSet":           {"java/util/TreeSet"},
	"java/util/NavigableSet":        {"java/util/TreeSet"},
	"java/util/Queue":               {"java/util/ArrayDeque"},
	"java/util/Deque":               {"java/util/ArrayDeque"},
	"java/util/Map":                 {"java/util/HashMap"},
	"java/util/SortedMap":           {"java/util/TreeMap"},
	"java/util/NavigableMap":        {"java/util/TreeMap"},
	"java/util/Dictionary":          {"java/util/Hashtable"},
	"java/util/Map$Entry":           {"java/util/AbstractMap$SimpleEntry.<init>(Ljava/lang/Object;Ljava/lang/Object;)"},
	"java/util/Iterator":            {"java/util/ArrayList.iterator()"},
	"java/util/ListIterator":        {"java/util/ArrayList.listIterator()"},
	"java/util/Spliterator":         {"java/util/ArrayList.spliterator()"},
	"java/util/Enumeration":         {"java/util/Collections.enumeration(Ljava/util/Collection;) !"},
	"java/util/Comparator":          {".naturalOrder()", ".reverseOrder()"},
	"java/util/Optional":            {".empty()", ".of(Ljava/lang/Object;) !"},
	"java/util/BitSet":              {".<init>()", ".valueOf([J) !"},
	"java/util/Random":              {".<init>(J)"},
	"java/util/UUID":                {".<init>(JJ)"},
	"java/util/Date":                {".<init>(J)"},
	"java/util/Calendar":            {"java/util/GregorianCalendar"},
	"java/util/GregorianCalendar":   {".<init>(IIIIII) 1900..2100 0..11 1..31 0..23 0..59 0..59"},
	"java/util/TimeZone":            {".getTimeZone(Ljava/lang/String;) UTC|GMT+02:00|America/New_York"},
	"java/util/Locale":              {".US", ".ROOT", ".GERMANY", ".FRENCH"},
	"java/util/Currency":            {".getInstance(Ljava/lang/String;) USD|EUR|JPY"},
	"java/util/regex/Pattern":       {".compile(Ljava/lang/String;) a|,|[a-z]+|\\d+|\\s*|(.)(.)"},
	"java/util/stream/Stream":       {"java/util/ArrayList.stream()"},
	"java/util/stream/IntStream":    {"java/util/Arrays.stream([I) !"},
	"java/util/stream/LongStream":   {"java/util/Arrays.stream([J) !"},
	"java/util/stream/DoubleStream": {"java/util/Arrays.stream([D) !"},

	"java/util/concurrent/ConcurrentMap":     {"java/util/concurrent/ConcurrentHashMap"},
	"java/util/concurrent/BlockingQueue":     {"java/util/concurrent/LinkedBlockingQueue"},
	"java/util/concurrent/Future":            {"java/util/concurrent/CompletableFuture"},
	"java/util/concurrent/CompletableFuture": {".completedFuture(Ljava/lang/Object;)"},

	"java/math/BigInteger":  {".valueOf(J)", ".<init>([B) !"},
	"java/math/BigDecimal":  {".valueOf(J)", ".valueOf(JI) _ 0..6"},
	"java/math/MathContext": {".DECIMAL32", ".DECIMAL64", ".UNLIMITED"},

	"java/time/LocalDate":                 {".of(III) 1900..2100 1..12 1..31"},
	"java/time/LocalTime":                 {".of(III) 0..23 0..59 0..59"},
	"java/time/LocalDateTime":             {".of(IIIII) 1900..2100 1..12 1..31 0..23 0..59"},
	"java/time/YearMonth":                 {".of(II) 1900..2100 1..12"},
	"java/time/MonthDay":                  {".of(II) 1..12 1..31"},
	"java/time/Year":                      {".of(I) 1900..2100"},
	"java/time/Instant":                   {".ofEpochMilli(J)"},
	"java/time/Duration":                  {".ofSeconds(J)", ".ofMillis(J)"},
	"java/time/Period":                    {".of(III)"},
	"java/time/ZoneOffset":                {".UTC", ".ofHours(I) -12..14"},
	"java/time/ZoneId":                    {"java/time/ZoneOffset"},
	"java/time/ZonedDateTime":             {".of(Ljava/time/LocalDateTime;Ljava/time/ZoneId;) ! !"},
	"java/time/OffsetDateTime":            {".of(Ljava/time/LocalDateTime;Ljava/time/ZoneOffset;) ! !"},
	"java/time/Clock":                     {".fixed(Ljava/time/Instant;Ljava/time/ZoneId;) ! !"},
	"java/time/chrono/ChronoLocalDate":    {"java/time/LocalDate"},
	"java/time/temporal/Temporal":         {"java/time/LocalDate", "java/time/LocalDateTime", "java/time/Instant"},
	"java/time/temporal/TemporalAccessor": {"java/time/LocalDate", "java/time/LocalDateTime", "java/time/Instant"},
	"java/time/temporal/TemporalAmount":   {"java/time/Duration", "java/time/Period"},
	"java/time/temporal/TemporalUnit":     {"java/time/temporal/ChronoUnit"},
	"java/time/temporal/TemporalField":    {"java/time/temporal/ChronoField"},
	"java/time/format/DateTimeFormatter":  {".ISO_LOCAL_DATE", ".ISO_LOCAL_DATE_TIME"},
	"java/text/ParsePosition":             {".<init>(I) 0..20"},

	"java/io/Reader":                {"java/io/StringReader"},
	"java/lang/Readable":            {"java/io/StringReader"},
	"java/io/StringReader":          {".<init>(Ljava/lang/String;) !"},
	"java/io/BufferedReader":        {".<init>(Ljava/io/Reader;) !"},
	"java/io/InputStream":           {"java/io/ByteArrayInputStream"},
	"java/io/ByteArrayInputStream":  {".<init>([B) !"},
	"java/io/DataInput":             {"java/io/DataInputStream"},
	"java/io/DataInputStream":       {".<init>(Ljava/io/InputStream;) !"},
	"java/io/Writer":                {"java/io/StringWriter"},
	"java/io/StringWriter":          {".<init>()"},
	"java/io/PrintWriter":           {".<init>(Ljava/io/Writer;) !"},
	"java/io/OutputStream":          {"java/io/ByteArrayOutputStream"},
	"java/io/ByteArrayOutputStream": {".<init>()"},
	"java/io/DataOutput":            {"java/io/DataOutputStream"},
	"java/io/DataOutputStream":      {".<init>(Ljava/io/OutputStream;) !"},
	"java/io/PrintStream":           {".<init>(Ljava/io/OutputStream;) !"},
	"java/io/File":                  {".<init>(Ljava/lang/String;) missing.txt|missing/folder"},
	"java/nio/file/Path":            {"java/io/File.toPath()"},
	"java/nio/ByteBuffer":           {".wrap([B) !"},
	"java/nio/CharBuffer":           {".wrap([C) !"},
	"java/nio/charset/Charset":      {charsets + "UTF_8", charsets + "US_ASCII", charsets + "ISO_8859_1", charsets + "UTF_16"},
	"java/net/URI":                  {".create(Ljava/lang/String;) https://example.com/a?b=c#d|a/b|mailto:a@example.com"},
	"java/security/MessageDigest":   {".getInstance(Ljava/lang/String;) SHA-256|MD5"},
}

const charsets = "java/nio/charset/StandardCharsets."

// recipeGenerators returns the generators of a recipe. A collection needs none: it starts empty.
func (c *catalog) recipeGenerators(t *input.Type, class *classfile.Class) (generators []*input.Step, ok bool) {
	entries, ok := c.recipeOf(class.Name)
	isContainer := c.Extends(class.Name, "java/util/Collection") || c.Extends(class.Name, "java/util/Map")
	if !ok && (isContainer || c.Extends(class.Name, "java/lang/Throwable")) && !class.Flags.Has(classfile.Abstract) && class.Method("<init>", "()V") != nil {
		entries, ok = []string{".<init>()"}, true
	}
	for _, entry := range entries {
		hints := strings.Fields(entry)
		owner, name, isMember := strings.Cut(hints[0], ".")
		if owner == "" {
			owner = class.Name
		}
		switch source := c.Class(owner); {
		case source == nil:
		case !isMember:
			generators = append(generators, c.subtypes(t, []javatype.Type{javatype.ClassType(owner)})...)
		case source.Field(name) != nil:
			generators = append(generators, c.constant(source, source.Field(name)))
		default:
			generators = appendStep(generators, c.recipeCall(t, source, name, hints[1:]))
		}
	}
	return generators, ok
}

// recipeCall returns the step for a method or constructor, given as its name and parameters, or nil if it cannot give a t.
func (c *catalog) recipeCall(t *input.Type, class *classfile.Class, signature string, hints []string) *input.Step {
	for _, m := range append(c.InstanceMethods(class.Name), lookup.Declared(class)...) {
		if !strings.HasPrefix(m.Name+m.Desc, signature) || !c.CanAccess(class.Name, m.Flags) {
			continue
		}
		b, result := javatype.Binding{}, c.generic(class)
		if m.Name != "<init>" {
			result = c.resultIn(class, m)
		}
		self := javatype.ClassType(class.Name)
		if !c.gives(result, t, b) {
			return nil
		} else if !m.Flags.Has(classfile.Static) {
			self = c.instantiate(class, b)
		}
		s := c.call(self, m, b)
		for i := 0; s != nil && i < len(hints); i++ {
			s.Params[i] = c.hinted(s.Params[i], hints[i])
		}
		return s
	}
	return nil
}

// hinted narrows a parameter's type as a recipe's hint says.
func (c *catalog) hinted(t *input.Type, hint string) *input.Type {
	switch hint {
	case "_":
		return t
	case "!":
		return c.nonNull(t.Java)
	}
	narrow := customLiteral(t)
	if t.Shape == input.Primitive {
		low, high, _ := strings.Cut(hint, "..")
		from, _ := strconv.Atoi(low) // The recipes are ours, and a test checks them.
		to, _ := strconv.Atoi(high)
		narrow.Low, narrow.High = int32(from), int32(to)
		return narrow
	}
	for word := range strings.SplitSeq(hint, "|") {
		narrow.Words = append(narrow.Words, input.Chars(testcase.Text(word).Text))
	}
	return narrow
}
