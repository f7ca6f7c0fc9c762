package learn

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"clew/internal/java/classfile"
)

var (
	secretWords = []string{"passw", "passphrase", "pwd", "secret", "credential", "apikey", "accesskey", "privatekey", "signingkey", "licensekey", "encryptionkey"}
	// secretForm matches the keys of well-known services, a JSON web token, an HTTP credential, and a URL with a password.
	secretForm = regexp.MustCompile(`-----BEGIN|\b(AKIA|ASIA|AIza|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k[-_]|eyJ)[\w-]{10}|` +
		`^(Bearer|Basic) \S{8,}$|://[^/@\s]*:[^/@\s]+@|(?i:(password|pwd|secret|token|key)"?\s*[=:]\s*\S)|[0-9a-fA-F]{32}`)
	longWord = regexp.MustCompile(`[A-Za-z0-9+/_=-]{20,}`)
)

// isSecretName reports whether the name of a parameter, a method or a field says that it is for a secret.
func isSecretName(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	return strings.HasSuffix(name, "token") || slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(name, word) })
}

// looksSecret reports whether a string has the form of a key or a password, wherever it stands.
func looksSecret(text string) bool {
	return secretForm.MatchString(text) || slices.ContainsFunc(longWord.FindAllString(text, -1), func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsLower) && strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsDigit)
	})
}

// noteSecrets remembers the constants that a class names as secrets. javac copies them to their uses, without the name.
func (r *reader) noteSecrets(class *classfile.Class) {
	for _, f := range class.Fields {
		if f.Constant == 0 || !isSecretName(f.Name) {
			continue
		}
		if c, err := class.Pool.Constant(f.Constant); err == nil && c.Kind == classfile.ConstString {
			r.secrets[string(utf16.Decode(c.Text))] = true
		}
	}
}

// secret stands for a string that is not to be copied. No type has such a value.
func secret() *Value { return sealed(Value{Kind: Made, hasSecret: true}) }

// text returns the value of a string literal.
func (r *reader) text(chars []uint16) *Value {
	const longest = 200
	text := string(utf16.Decode(chars))
	v, ok := r.texts[text]
	switch {
	case ok:
		return v
	case r.secrets[text] || looksSecret(text):
		v = secret()
	case len(chars) <= longest:
		v = sealed(Value{Kind: Text, Class: "java/lang/String", Text: chars})
	}
	r.texts[text] = v
	return v
}

// unlessSecret returns what is given to a parameter, a method or a field, unless its name says that it is a secret.
func unlessSecret(v *Value, name string) *Value {
	if v != nil && v.Kind == Text && isSecretName(name) {
		return secret()
	}
	return v
}
