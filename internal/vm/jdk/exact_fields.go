package jdk

import "strings"

// constants declares the classes whose final statics are the same on every JVM, and never change.
// TestConstantsAgreeWithTheJVM compares their values, but for the fields that internals names.
func (d declarations) constants() {
	for pkg, classes := range map[string]string{
		"java/lang/": `Boolean Byte Byte$ByteCache Short Short$ShortCache Character Character$CharacterCache Integer Long Long$LongCache Float Double
			Void Math StrictMath String StringUTF16 StringCoding AbstractStringBuilder Throwable Thread$State CharacterDataLatin1 CharacterData00
			CharacterData01 CharacterData02 CharacterData03 CharacterData0E CharacterDataPrivateUse CharacterDataUndefined`,
		"java/math/": "BigInteger BigDecimal BigDecimal$StringBuilderHelper MutableBigInteger MathContext RoundingMode",
		"java/util/": `ArrayList HashSet TreeSet TreeMap EnumMap IdentityHashMap Optional OptionalInt OptionalLong OptionalDouble StringJoiner
			Collections Collections$EmptyIterator Collections$EmptyListIterator Collections$EmptyEnumeration Collections$ReverseComparator
			Comparators$NaturalOrderComparator Spliterators Spliterators$EmptySpliterator$OfRef Spliterators$EmptySpliterator$OfInt
			Spliterators$EmptySpliterator$OfLong Spliterators$EmptySpliterator$OfDouble Base64$Encoder Base64$Decoder HexFormat`,
		"java/util/concurrent/": "TimeUnit CopyOnWriteArrayList",
		"java/util/logging/":    "Level",
		"java/util/regex/":      "Pattern Pattern$Qtype ASCII",
		"java/util/stream/": `Collectors Collector$Characteristics StreamOpFlag StreamShape MatchOps$MatchKind Nodes WhileOps
			FindOps$FindSink$OfRef FindOps$FindSink$OfInt FindOps$FindSink$OfLong FindOps$FindSink$OfDouble`,
		"java/time/":          "DayOfWeek Month Duration Instant LocalDate LocalTime LocalDateTime",
		"java/time/temporal/": "ChronoField ChronoUnit TemporalQueries",
		"java/time/chrono/":   "IsoChronology IsoEra",
		"java/time/format/":   "ResolverStyle SignStyle DateTimeFormatterBuilder$NumberPrinterParser",
		"java/io/":            "DataInputStream",
		"java/time/zone/":     "ZoneRules",
		"java/nio/charset/":   "StandardCharsets CodingErrorAction",
		"sun/nio/cs/":         "UTF_8 ISO_8859_1 US_ASCII",
		"jdk/internal/math/":  "MathUtils DoubleToDecimal FloatToDecimal",
		"jdk/internal/util/":  "Preconditions DecimalDigits HexDigits ArraysSupport",
	} {
		for class := range strings.FieldsSeq(classes) {
			d[pkg+class+"#*"] = nil
		}
	}
}

// internals declares single fields, whose values cannot be compared, but whose uses can.
func (d declarations) internals() {
	field := func(class, names string) { d.add(class+"#", names) }
	field("*", "$assertionsDisabled $SwitchMap")
	// The audit watches what is done with these two.
	field(systemClass, "out err")

	// Constants that are not final, or whose classes have other statics too.
	field("java/lang/CharacterDataLatin1", "sharpsMap")
	field("java/lang/Class", "componentType")
	field("java/lang/Math", "twoToTheDoubleScaleDown twoToTheDoubleScaleUp")
	field("java/math/BigInteger", "NUM_ZEROS bitsPerDigit digitsPerInt digitsPerLong intRadix longRadix bnExpModThreshTable")
	field("java/nio/ByteOrder", "BIG_ENDIAN LITTLE_ENDIAN")
	field("java/time/Duration$Lazy", "PATTERN")
	field("java/time/Period", "ZERO PATTERN")
	// These keep the default locale, but use it for nothing. The audit watches the methods that would show it.
	field("java/time/format/DateTimeFormatter", "ISO_DATE ISO_INSTANT ISO_LOCAL_DATE")
	field("java/util/Collections$UnmodifiableNavigableMap", "EMPTY_NAVIGABLE_MAP")
	field("java/util/Collections$UnmodifiableNavigableSet", "EMPTY_NAVIGABLE_SET")
	field("java/io/BufferedReader", "defaultCharBufferSize defaultExpectedLineLength")
	field("java/io/BufferedInputStream", "DEFAULT_BUFFER_SIZE EMPTY")
	field("java/time/ZoneOffset", "UTC")
	field("java/util/ImmutableCollections", "EMPTY EMPTY_LIST EMPTY_LIST_NULLS EMPTY_SET EMPTY_MAP")
	field("java/util/Locale", "ROOT ENGLISH US UK GERMAN GERMANY FRENCH FRANCE CANADA CHINA ITALY JAPAN KOREA")
	field("java/util/regex/Pattern$Bound", "BOTH NONE RIGHT")

	// Caches and buffers. What is in them changes only how soon a result comes, or the identity of a box.
	field("java/lang/Class", "enumConstantDirectory")
	field("java/lang/Integer$IntegerCache", "cache high")
	field("java/lang/ThreadLocal", "nextHashCode")
	field("java/math/BigDecimal", "BIG_TEN_POWERS_TABLE")
	field("java/math/BigInteger", "logCache") // It only sizes a buffer.
	field("java/time/ZoneOffset", "ID_CACHE SECONDS_CACHE QUARTER_CACHE")

	// Settings that choose between two ways to the same result.
	field(stringClass, "COMPACT_STRINGS")
	field("java/lang/Throwable", "jfrTracing")
	field("java/nio/ByteOrder", "NATIVE_ORDER")
	field("java/util/Arrays$LegacyMergeSort", "userRequested")
	field(concurrentMapClass, "NCPU")
	field("jdk/internal/misc/UnsafeConstants", "BIG_ENDIAN")

	// Ways to reach a field, an element or another package.
	field("java/lang/StringConcatHelper", "UNSAFE")
	field("java/nio/Buffer", "SCOPED_MEMORY_ACCESS IOOBE_FORMATTER")
	for _, element := range strings.Fields("Byte Char Int Long") {
		field("java/nio/Heap"+element+"Buffer", "ARRAY_BASE_OFFSET")
	}
	field("java/io/BufferedInputStream", "U BUF_OFFSET")
	field("java/util/Properties", "UNSAFE")
	field("java/util/concurrent/CompletableFuture", "RESULT")
	field("jdk/internal/util/ByteArray", "SHORT INT LONG CHAR")
	field("java/util/UUID", "jla")
	field(concurrentMapClass, "U ABASE ASHIFT BASECOUNT SIZECTL TRANSFERINDEX")
	field("java/util/concurrent/ConcurrentLinkedQueue", "ITEM NEXT HEAD")
	field("java/util/concurrent/locks/AbstractQueuedSynchronizer", "U STATE")
	for class, names := range map[string]string{
		"Boolean": "VALUE", "Integer": "U VALUE", "Long": "U VALUE", "Reference": "VALUE", "IntegerArray": "AA", "LongArray": "AA", "ReferenceArray": "AA",
		"StampedReference": "PAIR",
	} {
		field("java/util/concurrent/atomic/Atomic"+class, names)
	}
	field("jdk/internal/access/SharedSecrets", "javaLangAccess javaUtilCollectionAccess")
	field("jdk/internal/misc/ScopedMemoryAccess", "UNSAFE")
	for _, element := range strings.Fields("BOOLEAN BYTE SHORT CHAR INT LONG FLOAT DOUBLE") {
		field("jdk/internal/misc/Unsafe", "ARRAY_"+element+"_BASE_OFFSET")
	}
	field("jdk/internal/util/ByteArrayLittleEndian", "INT LONG")
}
