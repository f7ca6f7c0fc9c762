package document

import (
	"encoding/json"
	"encoding/xml"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

var testWords = []Word{{"order", Compared}, {"item", Name}, {"quantity", Attribute}, {"100", Number}, {"a<b", Compared}, {"<!DOCTYPE a SYSTEM 'b'>", Compared}}

func languageOf(t *testing.T, class, method, constant string, words ...Word) *Language {
	t.Helper()
	parser, ok := ParserOf(class, method, constant)
	if !ok {
		t.Fatalf("%s.%s parses nothing", class, method)
	}
	return NewGrammar(&Clues{Parsers: []Parser{parser}, Words: words}).Languages[0]
}

func TestTextsStayWellFormed(t *testing.T) {
	for _, c := range []struct {
		class, method string
		accepts       func(text string) bool
	}{
		{"javax/xml/parsers/DocumentBuilder", "parse(", func(text string) bool {
			return xml.Unmarshal([]byte(text), new(struct{})) == nil && !NamesExternalEntity(text)
		}},
		{"com/google/gson/Gson", "fromJson(", func(text string) bool { return json.Valid([]byte(text)) }},
		{"java/net/URI", "create(", func(text string) bool {
			u, err := url.Parse(text)
			return err == nil && (u.Host == "" || reserved.MatchString(u.Hostname()) || strings.HasPrefix(u.Hostname(), "2001:db8:"))
		}},
	} {
		l, random := languageOf(t, c.class, c.method, "", testWords...), rand.New(rand.NewPCG(1, 2))
		check := func(text string) bool {
			if !c.accepts(text) {
				t.Fatalf("%s got %s", c.class, text)
			}
			return random.IntN(4) == 0
		}
		for range 300 {
			text := l.New(random, nil)
			for range 5 {
				check(text)
				changed, ok := l.Change(random, text)
				if !ok {
					t.Fatalf("cannot read back %s", text)
				}
				text = changed
			}
			check(l.Stretch(random, text)(3))
			l.Simplify(text, check)
		}
	}
}

func TestFlatTextsFollowTheirPattern(t *testing.T) {
	const pattern = `^[A-Z]{2}-\d{3}( (low|high))?$`
	random, whole := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(pattern)
	codes := languageOf(t, "java/util/regex/Pattern", "compile(", pattern, testWords...)
	dates := languageOf(t, "java/text/SimpleDateFormat", "parse(", "", Word{"seed", Compared}, Word{"EEE, d MMM yy 'at' hh:mm a", Compared})
	for range 200 {
		if text := codes.New(random, nil); !whole.MatchString(text) {
			t.Fatalf("%q does not match", text)
		}
		if _, err := time.Parse("Mon, 2 Jan 06 at 03:04 PM", dates.New(random, nil)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryFormatSurvivesCodeWithNoConstants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sign := range signs {
		name, _, _ := strings.Cut(sign.names, " ")
		l := NewGrammar(&Clues{Method: name, Scans: true}).Languages[0]
		for range 200 {
			l.Change(random, l.New(random, nil))
		}
		if l.format != sign.format {
			t.Errorf("%s has the format of %s", name, l.names)
		}
	}
}

func TestSimplifyKeepsOnlyWhatMatters(t *testing.T) {
	l := languageOf(t, "javax/xml/parsers/DocumentBuilder", "parse(", "", testWords...)
	text := `<?xml version="1.0"?><order id="7"><note>x</note><box><item quantity="65536" gift="no"/></box></order>`
	l.Simplify(text, func(simpler string) bool {
		ok := regexp.MustCompile(`<order.*<item.* quantity="(101|\d{4,})"`).MatchString(simpler)
		if ok {
			text = simpler
		}
		return ok
	})
	if want := `<order><item quantity="101"/></order>`; text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestCodeWithNoParserHasNoGrammar(t *testing.T) {
	for _, c := range []Clues{
		{Class: "Link", Method: "setUrl", Parameters: []string{"url"}},
		{Class: "BaseName", Method: "initials", Parameters: []string{"name"}, Scans: true, Words: testWords},
	} {
		if NewGrammar(&c) != nil {
			t.Errorf("%s.%s has a grammar", c.Class, c.Method)
		}
	}
}

func TestSamplesLoseTheirHostsAndDTD(t *testing.T) {
	l := languageOf(t, "javax/xml/parsers/DocumentBuilder", "parse(", "", testWords...)
	l.AddSample("other.xml", `<beans><bean/></beans>`)
	l.AddSample("order.xml", `<!DOCTYPE order SYSTEM "order.dtd"><order from="bob@shop.corp"><item>https://db1/x 10.1.2.3 files.shop.io</item></order>`)
	samples := l.samples[xmlFormat]
	want := `<order from="bob@example.com"><item>https://example.com/x 192.0.2.1 example.com</item></order>`
	if len(samples) != 1 || l.write(l, samples[0]) != want {
		t.Errorf("got %d samples, the first %s", len(samples), l.write(l, samples[0]))
	}
}
