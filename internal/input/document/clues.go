package document

import (
	"slices"
	"strings"

	"clew/internal/input/plausible"
)

// Clues are what a method, with those that it calls, does with text.
type Clues struct {
	// Class is a simple name, and Parameters are the names of those that carry text.
	Class, Method string
	Parameters    []string
	// Parsers are the calls that it hands text to.
	Parsers []Parser
	// Scans says that it looks into text itself.
	Scans bool
	// Words are its constants, in the order of the code.
	Words []Word
}

// A Parser is a call that takes text in some format.
type Parser struct {
	format  *format
	pattern string
}

// parsers lists the calls by the start of the class's name, and the start of the method's name and descriptor.
var parsers = []struct {
	classes, methods string
	Parser
}{
	{"javax/xml/ jakarta/xml/bind/ org/xml/sax/ org/dom4j/ org/jdom org/xmlpull/ nu/xom/ com/thoughtworks/xstream/ com/fasterxml/jackson/dataformat/xml/",
		"parse createXMLStreamReader createXMLEventReader unmarshal evaluate read build( setInput fromXML", Parser{xmlFormat, ""}},
	{"com/fasterxml/jackson/databind/ com/fasterxml/jackson/core/ tools/jackson/ com/google/gson/ javax/json/ jakarta/json/ com/jayway/jsonpath/ com/alibaba/fastjson com/squareup/moshi/ net/minidev/json/ org/json/",
		"readTree readValue read( createParser createReader fromJson parse beginObject beginArray", Parser{jsonFormat, ""}},
	{"org/json/", "<init>(Ljava/lang/String <init>(Ljava/io/", Parser{jsonFormat, ""}},
	{"java/net/URI java/net/URL okhttp3/HttpUrl org/springframework/web/util/UriComponentsBuilder",
		"<init>(Ljava/lang/String;) create( parse( get(Ljava/lang/String fromUriString fromHttpUrl", Parser{urlFormat, ""}},
	{"java/util/Properties", "load(", Parser{propertiesFormat, ""}},
	{"org/apache/commons/csv/ com/opencsv/", "parse read", Parser{csvFormat, ","}},
	{"java/util/UUID", "fromString", Parser{uuidFormat, ""}},
	{"java/util/Base64$Decoder org/apache/commons/codec/binary/Base64", "decode", Parser{base64Format, ""}},
	{"java/net/InetAddress com/google/common/net/InetAddresses", "getByName forString isInetAddress", Parser{ipFormat, ""}},
	{"java/lang/Runtime$Version java/lang/module/ModuleDescriptor$Version", "parse", Parser{versionFormat, ""}},
	{"java/lang/Double java/lang/Float java/math/Big java/text/NumberFormat java/text/DecimalFormat java/lang/Integer java/lang/Long",
		"parseDouble parseFloat parse( decode <init>(Ljava/lang/String valueOf(Ljava/lang/String;)Ljava/lang/Double valueOf(Ljava/lang/String;)Ljava/lang/Float", Parser{numberFormat, ""}},
	{"java/time/Duration java/time/Period org/joda/time/Period org/joda/time/Duration org/joda/time/format/PeriodFormatter", "parse", Parser{durationFormat, ""}},
	{"java/time/LocalDateTime", isoParse, Parser{dateFormat, isoDateTime}},
	{"java/time/LocalDate", isoParse, Parser{dateFormat, isoDate}},
	{"java/time/LocalTime", isoParse, Parser{dateFormat, isoTime}},
	{"java/time/YearMonth", isoParse, Parser{dateFormat, "yyyy-MM"}},
	{"java/time/MonthDay", isoParse, Parser{dateFormat, "--MM-dd"}},
	{"java/time/OffsetTime", isoParse, Parser{dateFormat, isoTime + "XXX"}},
	{"java/time/Instant", isoParse, Parser{dateFormat, isoDateTime + "'Z'"}},
	{"java/time/OffsetDateTime java/time/ZonedDateTime", isoParse, Parser{dateFormat, isoDateTime + "XXX"}},
	{"java/sql/Timestamp", "valueOf(Ljava/lang/String", Parser{dateFormat, isoDate + " " + isoTime}},
	{"java/sql/Date", "valueOf(Ljava/lang/String", Parser{dateFormat, isoDate}},
	{"java/time/ java/text/DateFormat java/text/SimpleDateFormat org/joda/time/ org/apache/commons/lang3/time/", "parse", Parser{dateFormat, ""}},
}

const isoParse = "parse(Ljava/lang/CharSequence;)"

func hasPrefix(text, prefixes string) bool {
	for prefix := range strings.FieldsSeq(prefixes) {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// ParserOf returns what a call parses, if anything. The method is a name with its descriptor, and the constant is the
// string that the caller has loaded last, which may be a pattern.
func ParserOf(class, method, constant string) (_ Parser, ok bool) {
	switch {
	case constant == "":
	case class == "java/util/regex/Pattern" && hasPrefix(method, "compile matches") || class == "java/lang/String" && hasPrefix(method, "matches"):
		return Parser{regexFormat, constant}, true
	case class == "java/lang/String" && hasPrefix(method, "split") && slices.Contains([]string{",", ";", "\t", `\t`, `\|`}, constant):
		return Parser{csvFormat, strings.NewReplacer(`\t`, "\t", `\`, "").Replace(constant)}, true
	}
	for _, p := range parsers {
		if hasPrefix(class, p.classes) && hasPrefix(method, p.methods) {
			return p.Parser, true
		}
	}
	return Parser{}, false
}

// signs has, for a format, the characters and the strings that a parser of its own is bound to compare with.
var signs = []struct {
	*format
	all []string
}{
	{jsonFormat, []string{"{", "}", "[", "]", `"`, ":"}},
	{xmlFormat, []string{"<", ">", "/", "="}}, {xmlFormat, []string{"</"}},
	{urlFormat, []string{"://"}}, {urlFormat, []string{"?", "&", "="}},
	{csvFormat, []string{",", `"`, "\n"}},
	{propertiesFormat, []string{"=", "#"}},
	{numberFormat, []string{"e", "E", "."}}, {numberFormat, []string{"0x"}},
	{ipFormat, []string{".", "255"}},
	{durationFormat, nil}, {dateFormat, nil}, {uuidFormat, nil}, {base64Format, nil}, {versionFormat, nil}, {pathFormat, nil},
}

func (f *format) isNamedBy(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		isWhole := f == base64Format && strings.Contains(strings.ToLower(name), f.names) // Words have no digits.
		return isWhole || slices.ContainsFunc(plausible.WordsOf(name), func(word string) bool { return strings.Contains(" "+f.names+" ", " "+word+" ") })
	})
}

// formats returns the parsers that the clues point to.
func (c *Clues) formats() []Parser {
	all, names := slices.Clone(c.Parsers), append([]string{c.Class, c.Method}, c.Parameters...)
	if c.Scans || strings.HasPrefix(c.Method, "parse") && len(c.Parameters) > 0 {
		known := map[string]bool{}
		for _, word := range c.Words {
			known[word.Text] = true
			known[word.char()] = true
		}
		for _, sign := range signs {
			if sign.isNamedBy(names...) || sign.all != nil && !slices.ContainsFunc(sign.all, func(text string) bool { return !known[text] }) {
				all = append(all, Parser{sign.format, map[*format]string{csvFormat: ","}[sign.format]})
			}
		}
	}
	// The pattern of a date is among the code's constants, or else may be an argument.
	patterns := filter(c.Words, func(word Word) bool { return len(word.Text) > 3 && !word.isWord() && isDatePattern(word.Text) })
	if i := slices.Index(all, Parser{dateFormat, ""}); i >= 0 && len(patterns) > 0 {
		all = slices.DeleteFunc(all, func(p Parser) bool { return p == Parser{dateFormat, ""} })
		for _, pattern := range patterns {
			all = append(all, Parser{dateFormat, pattern.Text})
		}
	}
	if datePatternFormat.isNamedBy(c.Parameters...) && dateFormat.isNamedBy(names...) {
		all = append(all, Parser{datePatternFormat, ""})
	}
	return all
}

// isWord tells "seed" and "Use" from "yyyyMMdd", though all their letters are those of dates.
func (w Word) isWord() bool {
	return strings.Trim(w.Text[1:], "abcdefghijklmnopqrstuvwxyz ") == "" && !strings.Contains(w.Text, "yy")
}

// NewGrammar returns nil if the clues point to no format.
func NewGrammar(c *Clues) *Grammar {
	const most = 12
	g, seen := &Grammar{samples: map[*format][]*node{}}, map[Parser]bool{}
	for _, p := range c.formats() {
		l := &Language{format: p.format, Grammar: g, pattern: p.pattern, IsOpaque: p.format.nests && slices.Contains(c.Parsers, p)}
		if p.format == regexFormat {
			samplers := samplersOf(p.pattern)
			if len(samplers) == 0 {
				continue
			}
			l.sampler = samplers[0]
		}
		if !seen[p] && len(g.Languages) < most {
			seen[p], g.Languages = true, append(g.Languages, l)
		}
	}
	if len(g.Languages) == 0 {
		return nil
	}
	g.words = withSteps(c.Words)
	return g
}

// ReadsXML reports whether that is among the languages.
func (g *Grammar) ReadsXML() bool { return g.has(xmlFormat) }

// ReadsJSON is like [Grammar.ReadsXML].
func (g *Grammar) ReadsJSON() bool { return g.has(jsonFormat) }

func (g *Grammar) has(f *format) bool {
	return slices.ContainsFunc(g.Languages, func(l *Language) bool { return l.format == f })
}
