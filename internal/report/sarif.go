package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// object is a JSON object. SARIF nests deeply and Clew only writes it, so it gets no types of its own.
type object = map[string]any

// A sarifRule is a kind of result. Its index is its place among the rules of a file.
type sarifRule struct {
	index                        int
	level, id, name, short, full string
}

var (
	assertionRule = sarifRule{0, "error", "assertion", "FailedAssertion", "An assertion can fail", "An input was seen to fail this assertion on a JVM."}
	exceptionRule = sarifRule{1, "error", "exception", "UnexpectedException", "An unexpected exception can be thrown", "An input was seen to throw, on a JVM, an exception that the method does not declare."}
	boundedRule   = sarifRule{2, "warning", "bounded", "NotProved", "A method is not proved", "No violation was found, but not every input was accounted for."}

	differsRule  = sarifRule{0, "warning", "differs", "ChangedBehaviour", "A method behaves differently", "An input was seen to have different outcomes in the two versions, each on a JVM."}
	unprovedRule = sarifRule{1, "note", "bounded", "NotProvedSame", "A method is not proved the same", "No difference was found, but not every input was accounted for."}
)

// A SARIF describes a file in the Static Analysis Results Interchange Format, version 2.1.0.
type SARIF struct {
	Version  string // Clew's
	Verdicts []Verdict
	// Diff or Findings, if set, stands in place of the verdicts.
	Diff     *Diff
	Findings *Findings
	// WithBounded makes a result of each bounded method.
	WithBounded bool
	// Successful is false if the run failed or was interrupted.
	Successful bool
	// Read returns, for the path of a [Source], the path from the repository's root and the file's bytes, or else nil.
	Read func(path string) (string, []byte)
}

func (s SARIF) verdictResults(files sourceFiles) (results []object) {
	for _, v := range s.Verdicts {
		for _, violation := range v.Violations {
			rule := exceptionRule
			if violation.Assertion {
				rule = assertionRule
			}
			text := v.Method + " throws " + violation.Exception + " on this input:\n" + strings.Join(abridge(violation.Input, false), "\n")
			results = append(results, sarifResult(rule, text, v.Method, files.locate(v, violation.Source), violation.Exception))
		}
		if s.WithBounded && v.Word() == Bounded {
			text := v.Method + " is not proved: " + strings.Join(v.Bounds, "; ") + "."
			results = append(results, sarifResult(boundedRule, text, v.Method, files.locate(v, v.Source), ""))
		}
	}
	return results
}

func (s SARIF) diffResults(files sourceFiles) (results []object) {
	for _, d := range s.Diff.Differences {
		lines := slices.Concat([]string{d.Method + " differs on this input:"}, abridge(d.Input, false), d.outcomes(false))
		if others := s.Diff.sharing(d); len(others) > 0 {
			lines = append(lines, "The change also shows in "+strings.Join(others, ", ")+".")
		}
		method := Verdict{Method: d.Method, Source: d.Place}
		if i := slices.IndexFunc(s.Diff.Methods, func(m MethodDiff) bool { return m.Method == d.Method }); i >= 0 {
			method.Source = s.Diff.Methods[i].Place
		}
		results = append(results, sarifResult(differsRule, strings.Join(lines, "\n"), d.Method, files.locate(method, d.Place), d.Observed))
	}
	if !s.WithBounded {
		return results
	}
	for _, m := range s.Diff.With(Bounded) {
		text := m.Method + " is not proved the same: " + m.limits(true) + "."
		results = append(results, sarifResult(unprovedRule, text, m.Method, files.locate(Verdict{Method: m.Method, Source: m.Place}, m.Place), ""))
	}
	return results
}

// JSON returns the file.
func (s SARIF) JSON() ([]byte, error) {
	kinds, results := []sarifRule{assertionRule, exceptionRule, boundedRule}, s.verdictResults
	if s.Diff != nil {
		kinds, results = []sarifRule{differsRule, unprovedRule}, s.diffResults
	} else if s.Findings != nil {
		kinds, results = findingRules, s.findingResults
	}
	var rules []object
	for _, r := range kinds {
		rules = append(rules, object{
			"id": r.id, "name": r.name, "shortDescription": object{"text": r.short}, "fullDescription": object{"text": r.full}, "help": object{"text": r.full},
		})
	}
	return Encode(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "Clew", "version": s.Version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": s.Successful}},
			"results":     notNil(results(sourceFiles{s.Read, map[string]*sourceFile{}})),
			"columnKind":  "utf16CodeUnits",
		}},
	}, "  ")
}

// messageEscaper keeps brackets from being read as a link, and braces as a placeholder.
var messageEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// sarifResult takes a detail that tells the results of one method and line apart.
func sarifResult(rule sarifRule, text, method string, at sourceLine, detail string) object {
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
	own := fmt.Sprintf("%.16x", sha256.Sum256([]byte(method+"\n"+detail+"\n"+line)))
	return object{
		"ruleId": rule.id, "ruleIndex": rule.index, "level": rule.level, "message": object{"text": messageEscaper.Replace(text)},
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
