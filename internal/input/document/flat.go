package document

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// flat returns a format whose texts are a row of fields: runs of digits, runs of letters, and what separates them.
func flat(names string, sample func(w *writer) string) *format {
	return &format{
		names: names, isFlat: true,
		read:   func(_ *Language, text string) *node { return fieldsOf(text) },
		create: func(w *writer) *node { return fieldsOf(sample(w)) },
		child: func(w *writer, _ *node) *node {
			return &node{kind: value, text: pick(w, w.sign(), w.number(""), w.sign()+w.number(""))}
		},
		write: func(_ *Language, root *node) string {
			var out strings.Builder
			for _, field := range root.children {
				out.WriteString(field.text)
			}
			return out.String()
		},
	}
}

// matching returns a flat format whose texts match one of some regular expressions.
func matching(names string, patterns ...string) *format {
	samplers := samplersOf(patterns...)
	return flat(names, func(w *writer) string { return pick(w, samplers...)(w) })
}

var (
	uuidFormat = matching("uuid guid", `[0-9a-f]{8}-[0-9a-f]{4}-[1-7][0-9a-f]{3}-[89abc][0-9a-f]{3}-[0-9a-f]{12}`)
	ipFormat   = matching("ip ipv inet cidr subnet", `(192\.0\.2|198\.51\.100|203\.0\.113)\.(0|1|25|255|256)(/(0|8|24|32|33))?(:8080)?`,
		`2001:db8:(:|0:0:0:0:0:|a::b:)(1|ff|ffff|192\.0\.2\.1)(/(32|64|128|129))?`, `\[2001:db8::1\](:8080)?`)
	versionFormat  = matching("version semver", `v?\d{1,2}\.\d{1,2}(\.\d{1,2})?(-(SNAPSHOT|alpha|beta\.1|rc1|[a-z]+))?(\+build\.5)?`)
	pathFormat     = matching("path filename", `(/|C:\\|\./|~/)?(([a-z]+|\.\.|\.)/){0,3}[a-z]+(\.(txt|tar\.gz|[a-z]+))?/?`)
	durationFormat = matching("duration period", `-?P(\d{1,2}D)?T(\d{1,3}H(\d{1,2}M)?|\d{1,3}M|\d{1,3}(\.\d{1,9})?S)`, `-?P(\d{1,2}Y)?(\d{1,2}M)?\d{1,3}[DDW]`)
	// The magnitudes are at the edges of int, long, float and double, and of their precision.
	numberFormat = matching("number numeric decimal integer double hex",
		`[-+]?(\d{1,3}|0\d{1,3}|214748364[78]|922337203685477580[78]|\d{19,70}|\d{1,3},\d{3})[lL]?`,
		`-?(\d{1,3}\.\d{1,3}|\.\d{1,3}|\d{1,3}\.?|0\.0{1,3}|\d\.\d{7,20})([eE][-+]?(\d|3[89]|4[56]|30[89]|32[45]|\d{10}))?[fFdD]?`,
		`[-+]?(0x|0X|#)(0{1,9})?([0-9A-F]{1,4}|[0-9a-f]{1,4}|[17]F{7}|[8F]0{7}|10{8}|7F{15}|[8F]0{15}|10{16})L?`,
		`-?(NaN|Infinity|0x1\.8p\d|\d{1,2}%|\d{1,2}( \d)? ?/ ?-?\d)`)
	// regexFormat has the matches of the language's own pattern.
	regexFormat  = flat("", func(w *writer) string { return w.withExampleHosts(w.sampler(w)) })
	base64Format = flat("base64", func(w *writer) string {
		return pick(w, base64.StdEncoding, base64.StdEncoding, base64.RawURLEncoding).EncodeToString([]byte(w.text("") + pick(w, "", w.text(""))))
	})
)

var fieldSyntax = regexp.MustCompile(`(?s)\d+|\pL+|.`)

func fieldsOf(text string) *node { return rowOf(fieldSyntax.FindAllString(text, -1)) }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// otherField keeps the width of a number as a rule, since a pattern often fixes it.
func (w *writer) otherField(text string) string {
	if !isDigits(text) {
		return pick(w, w.text(""), w.sign())
	}
	n, _ := strconv.Atoi(text) // One that is too long gives the greatest.
	switch w.rand.IntN(5) {
	case 0:
		return strings.Repeat(pick(w, "0", "9"), len(text)+pick(w, 0, 0, 1))
	case 1:
		n, _ = strconv.Atoi(w.number(""))
	case 2:
		n = pick(w, 12, 13, 23, 24, 28, 29, 30, 31, 32, 59, 60)
	default:
		n += pick(w, 1, -1)
	}
	return fmt.Sprintf("%0*d", len(text), max(n, 0))
}

// sign returns a character or a short string that the code compares with.
func (w *writer) sign() string {
	word, _ := w.near("", func(word Word) bool { return word.char() != "" || word.Role != Number && len(word.Text) <= 3 })
	return cmp.Or(word.char(), word.Text)
}

// simplifyFields moves a date towards an ordinary one, field by field. Other flat texts are best shrunk by their characters.
func (l *Language) simplifyFields(root *node, try func(string) bool) bool {
	if l.format != dateFormat && l.format != uuidFormat {
		return false
	}
	plain := fieldsOf(Plausible("uuid"))
	if l.format == dateFormat {
		plain = fieldsOf(formatDate(l.pattern, ordinaryTime()))
	}
	if text := l.write(l, plain); text == l.write(l, root) || try(text) {
		return true
	}
	isLike := slices.EqualFunc(root.children, plain.children, func(a, b *node) bool { return isDigits(a.text) == isDigits(b.text) })
	for i := 0; isLike && i < len(root.children); i++ {
		if old := root.children[i]; old.text != plain.children[i].text {
			if root.children[i] = plain.children[i]; !try(l.write(l, root)) {
				root.children[i] = old
			}
		}
	}
	return isLike || l.pattern == "" && len(root.children) > 4
}
