package document

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A URL is a group of its parts, in any order. A parameter of the query is a value with a name, and a segment of the path
// one without.
var urlFormat = &format{names: "url uri href link", read: readURL, write: writeURL, create: createURL, child: urlChild}

// urlParts has the values of the parts that a URL has once, the plainest first. The hosts are reserved for examples.
var urlParts = map[kind][]string{
	scheme:   {"https", "http", "ftp", "file", "HTTP", "ws"},
	user:     {"alice", "alice:example"},
	host:     {"example.com", "www.example.org", "api.example.net", "EXAMPLE.COM", "192.0.2.1", "[2001:db8::1]"},
	port:     {"8080", "80", "443", "0", "65535", "65536"},
	fragment: {"top", "a/b"},
}

var (
	urlSyntax    = regexp.MustCompile(`^(?:([A-Za-z][\w+.-]*):)?(?://(?:([^/?#@]+)@)?(\[[^\]]*\]|[^/?#:]*)(?::(\d+))?)?(/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?$`)
	schemeSyntax = regexp.MustCompile(`^[a-z]{2,10}(:|://)?$`)
	hostSyntax   = regexp.MustCompile(`^\.?[a-z][a-z\d-]*(\.[a-z\d-]+)+$`)
)

func readURL(_ *Language, text string) *node {
	parts := urlSyntax.FindStringSubmatch(text)
	if parts == nil || text == "" {
		return nil
	}
	root := &node{}
	add := func(k kind, name, text string) {
		if plain, err := url.PathUnescape(text); err == nil && k == value {
			text = plain
		}
		root.children = append(root.children, &node{kind: k, name: name, text: text})
	}
	for i, k := range []kind{1: scheme, 2: user, 3: host, 4: port, 7: fragment} {
		if k != group && parts[i] != "" {
			add(k, "", parts[i])
		}
	}
	for _, segment := range strings.Split(parts[5], "/")[1:] {
		add(value, "", segment)
	}
	for parameter := range strings.SplitSeq(parts[6], "&") {
		if name, text, _ := strings.Cut(parameter, "="); name != "" {
			add(value, name, text)
		}
	}
	return root
}

func writeURL(_ *Language, root *node) string {
	part := func(k kind, before, after string) string {
		if i := slices.IndexFunc(root.children, func(n *node) bool { return n.kind == k }); i >= 0 {
			return before + root.children[i].text + after
		}
		return ""
	}
	var authority, path, query string
	if name := part(host, "", ""); name != "" {
		authority = "//" + part(user, "", "@") + name + part(port, ":", "")
	}
	for _, n := range root.children {
		if n.kind == value && n.name == "" {
			path += "/" + url.PathEscape(n.text)
		} else if n.kind == value {
			query += "&" + n.name + "=" + strings.ReplaceAll(url.QueryEscape(n.text), "+", "%20")
		}
	}
	if authority == "" {
		path = "/" + strings.TrimLeft(path, "/") // Two slashes would make a host of a segment.
	}
	return part(scheme, "", ":") + authority + path + strings.Replace(query, "&", "?", 1) + part(fragment, "#", "")
}

func createURL(w *writer) *node {
	root := &node{}
	if w.chance(90) {
		root.children = []*node{w.urlPart(scheme), w.urlPart(host)}
	}
	return w.filled(root)
}

func urlChild(w *writer, parent *node) *node {
	previous := ""
	if len(parent.children) > 0 {
		previous = parent.children[len(parent.children)-1].text
	}
	switch name := w.nameIn(previous).Text; {
	case w.chance(25):
		return w.urlPart(pick(w, scheme, user, host, port, fragment))
	case w.chance(45):
		return &node{kind: value, name: name, text: w.text(name)}
	default:
		return &node{kind: value, text: pick(w, name, name, name, w.text(previous), pick(w, "", "..", ".", "index.html"))}
	}
}

// urlPart returns one that a URL has once. Its only hosts beyond those for examples are the ones that the code asks for.
func (w *writer) urlPart(k kind) *node {
	word, ok := w.near("", func(word Word) bool {
		return k == scheme && schemeSyntax.MatchString(word.Text) || k == host && hostSyntax.MatchString(word.Text) && realHost.MatchString(word.Text) ||
			k == port && word.Role == Number && word.Text[0] != '-' || k == fragment && word.isName()
	})
	switch {
	case !ok || w.chance(50):
		return &node{kind: k, text: pick(w, urlParts[k][0], pick(w, urlParts[k]...))}
	case word.Text[0] == '.':
		return &node{kind: k, text: "example" + word.Text}
	}
	return &node{kind: k, text: strings.TrimRight(word.Text, ":/")}
}

var (
	// realHost matches what follows "://" or "@", an IP address, or a name in a common top-level domain.
	realHost = regexp.MustCompile(`(?i)(://|\w@)([a-z\d][\w.-]*)|()\b(\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|edu|gov|cloud|co|uk|de|fr|nl|eu|internal|local|corp|lan))\b`)
	reserved = regexp.MustCompile(`(?i)(^|\.)example\.(com|org|net)$|\.(example|test|invalid)$|^(192\.0\.2|198\.51\.100|203\.0\.113)\.`)
)

// withExampleHosts replaces the hosts in a text by ones that are reserved for examples, but for those that the code itself names.
func (g *Grammar) withExampleHosts(text string) string {
	return realHost.ReplaceAllStringFunc(text, func(match string) string {
		parts := realHost.FindStringSubmatch(match)
		switch name := parts[2] + parts[4]; {
		case reserved.MatchString(name) || g.mentions(name):
			return match
		case strings.Trim(name, "0123456789.") == "":
			return parts[1] + "192.0.2.1"
		}
		return parts[1] + "example.com"
	})
}
