package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
)

// object is a JSON object. SARIF nests deeply and Clew only writes it, so it gets no types of its own.
type object = map[string]any

// The rules, by their index in a SARIF file.
const (
	assertionRule = iota
	exceptionRule
	boundedRule
)

var sarifRules = [...]struct{ id, name, short, full string }{
	assertionRule: {"assertion", "FailedAssertion", "An assertion can fail", "An input was seen to fail this assertion on a JVM."},
	exceptionRule: {"exception", "UnexpectedException", "An unexpected exception can be thrown", "An input was seen to throw, on a JVM, an exception that the method does not declare."},
	boundedRule:   {"bounded", "NotProved", "A method is not proved", "No violation was found, but not every input was accounted for."},
}

// A SARIF describes a file in the Static Analysis Results Interchange Format, version 2.1.0.
type SARIF struct {
	Version  string // Clew's
	Verdicts []Verdict
	// WithBounded makes a warning of each bounded method.
	WithBounded bool
	// Successful is false if the run failed or was interrupted.
	Successful bool
	// Read returns, for the path of a [Source], the path from the repository's root and the file's bytes, or else nil.
	Read func(path string) (string, []byte)
}

// JSON returns the file.
func (s SARIF) JSON() ([]byte, error) {
	results, files := []object{}, sourceFiles{s.Read, map[string]*sourceFile{}}
	for _, v := range s.Verdicts {
		for _, violation := range v.Violations {
			rule := exceptionRule
			if violation.Assertion {
				rule = assertionRule
			}
			text := v.Method + " throws " + violation.Exception + " on this input:\n" + strings.Join(abridge(violation.Input, false), "\n")
			results = append(results, sarifResult(rule, "error", text, v.Method, files.locate(v, violation.Source), violation.Exception))
		}
		if s.WithBounded && v.Word() == Bounded {
			text := v.Method + " is not proved: " + strings.Join(v.Bounds, "; ") + "."
			results = append(results, sarifResult(boundedRule, "warning", text, v.Method, files.locate(v, v.Source), ""))
		}
	}
	var rules []object
	for _, r := range sarifRules {
		rules = append(rules, object{
			"id": r.id, "name": r.name, "shortDescription": object{"text": r.short}, "fullDescription": object{"text": r.full}, "help": object{"text": r.full},
		})
	}
	return Encode(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "Clew", "version": s.Version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": s.Successful}},
			"results":     results,
			"columnKind":  "utf16CodeUnits",
		}},
	}, "  ")
}

// messageEscaper keeps brackets from being read as a link, and braces as a placeholder.
var messageEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifResult(rule int, level, text, method string, at sourceLine, exception string) object {
	location := object{"logicalLocations": []object{{"fullyQualifiedName": method, "kind": "function"}}}
	if at.path != "" {
		first, end := at.columns()
		location["physicalLocation"] = object{
			"artifactLocation": object{"uri": fileURI(at.path)},
			"region":           object{"startLine": at.number, "startColumn": first, "endLine": at.number, "endColumn": end},
		}
	}
	// The line's text stands for its number, so that a result stays the same when code above it changes.
	line := cmp.Or(strings.TrimSpace(at.text()), fmt.Sprintf("%s:%d", at.path, at.number))
	own := fmt.Sprintf("%.16x", sha256.Sum256([]byte(method+"\n"+exception+"\n"+line)))
	return object{
		"ruleId": sarifRules[rule].id, "ruleIndex": rule, "level": level, "message": object{"text": messageEscaper.Replace(text)},
		"locations": []object{location},
		// GitHub reads only the second.
		"partialFingerprints": object{"clew/v1": own, "primaryLocationLineHash": cmp.Or(at.hash(), own[:16]+":1")},
	}
}

func fileURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
