package syntax

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var wordSyntax = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)

// afterAcronym matches where a word follows one, as in DTOCaptor.
var afterAcronym = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)

// FirstWord splits isFrozen into is and Frozen.
func FirstWord(name string) (first, rest string) {
	if at := wordSyntax.FindStringIndex(name); at != nil {
		return name[at[0]:at[1]], name[at[1]:]
	}
	return name, ""
}

// Words returns the words and numbers of a text, each as a part of a name: Redirect and Owners for "redirect:/owners".
func Words(text string) []string {
	words := wordSyntax.FindAllString(afterAcronym.ReplaceAllString(text, "$1 $2"), -1)
	for i, word := range words {
		words[i] = UpperCamel(word)
	}
	return words
}

var wordyText = regexp.MustCompile(`^/?[\pL\d]+([ _.,:/-]{1,2}[\pL\d]+)*[.!/]?$`)

// IsWordy reports whether a text can be known by its [Words]: its signs only separate them.
func IsWordy(text string) bool { return wordyText.MatchString(text) }

// NumberWords spells a number as a part of a name: Two, 900, Minus5, 2Point5. It returns "" if that would be long.
func NumberWords(x float64) string {
	if small := strings.Fields("MinusOne Zero One Two Three Four Five Six Seven Eight Nine Ten"); x == math.Trunc(x) && x >= -1 && x <= 10 {
		return small[int(x)+1]
	}
	digits := strconv.FormatFloat(x, 'f', -1, 64)
	if len(digits) > 7 || math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	return strings.NewReplacer("-", "Minus", ".", "Point").Replace(digits)
}

// Ordinal returns "first" for 1, and so on. From 100 on it has digits, as in "no100".
func Ordinal(n int) string {
	small := strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth " +
		"fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth")
	switch tens := strings.Fields("twent thirt fort fift sixt sevent eight ninet"); {
	case n < 20:
		return small[n-1]
	case n >= 100:
		return "no" + strconv.Itoa(n)
	case n%10 == 0:
		return tens[n/10-2] + "ieth"
	default:
		return tens[n/10-2] + "y" + Capitalize(small[n%10-1])
	}
}

// ClaimTest returns a test's name itself if that is free, and otherwise one that ends as in InSecondCase.
func (n Namespace) ClaimTest(stem string) string {
	for i, name := 2, stem; ; i++ {
		if _, taken := n[name]; !taken {
			return n.Claim(name)
		}
		name = stem + "In" + Capitalize(Ordinal(i)) + "Case"
	}
}

// Plural gives that of a noun, or the third person of a verb.
func Plural(word string) string {
	switch last := len(word) - 1; {
	case last > 0 && word[last] == 'y' && !strings.ContainsRune("aeou", rune(word[last-1])):
		return word[:last] + "ies"
	case strings.HasSuffix(word, "s") || strings.HasSuffix(word, "x") || strings.HasSuffix(word, "sh") || strings.HasSuffix(word, "ch"):
		return word + "es"
	}
	return word + "s"
}
