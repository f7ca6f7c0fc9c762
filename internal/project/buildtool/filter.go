package buildtool

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/platform/usertext"
)

// A filter is how a build selects the test classes that it runs.
type filter struct {
	skipsAll bool
	// includes and excludes are patterns of paths, as in Ant.
	includes, excludes []string
	// includedNames and excludedNames are Gradle's patterns of class names.
	includedNames, excludedNames []string
	// tags are the tags, groups or categories of which a test needs one.
	tags []string
	// suites are TestNG's files that list the tests to run, if there are any.
	suites []string
}

// Unrun returns an error that says why the build would not run some of the given test classes, or nil if it runs them all.
func (m Module) Unrun(classes []string) error {
	var unrun []string
	cause := ""
	for _, class := range classes {
		if why := m.leavesOut(class); why != "" && (cause == "" || why == cause) {
			unrun, cause = append(unrun, class), why
		}
	}
	if len(unrun) == 0 {
		return nil
	}
	if len(unrun) > 1 {
		unrun[0] += fmt.Sprintf(" and %d more", len(unrun)-1)
	}
	return fmt.Errorf("the build of %s will not run %s, because %s", m.Name, unrun[0], cause)
}

// leavesOut returns the cause and the remedy if the build does not run a test class, or "".
func (m Module) leavesOut(class string) string {
	f := m.filter
	matches, include := matchesGradlePath, `tasks.test { include("**/*Test.class") }`
	if m.runner.name == surefire {
		matches, include = matchesSurefire, "<include>**/*Test.java</include> to Surefire's includes"
		f.includes, f.excludes = splitSurefirePatterns(f.includes, f.excludes)
	}
	find := func(patterns []string, matches func(pattern, class string) bool) int {
		return slices.IndexFunc(patterns, func(pattern string) bool { return matches(pattern, class) })
	}
	excluded, excludedName := find(f.excludes, matches), find(f.excludedNames, matchesGradleName)
	switch {
	case f.skipsAll:
		return "it skips all tests"
	case len(f.tags) > 0 && !slices.ContainsFunc(f.tags, admitsUntagged.MatchString):
		return "it runs only the tests that are tagged " + strings.Join(f.tags, ", ")
	case len(f.suites) > 0 && !slices.ContainsFunc(f.suites, func(suite string) bool { return m.mayList(suite, class) }):
		return "it runs only the suites in " + strings.Join(f.suites, ", ") + "\nlist the class or its package there"
	case excluded >= 0:
		return "it excludes " + f.excludes[excluded]
	case excludedName >= 0:
		return "it excludes " + f.excludedNames[excludedName]
	case len(f.includes) > 0 && find(f.includes, matches) < 0:
		return fmt.Sprintf("it includes only %s\nadd %s", strings.Join(f.includes, ", "), include)
	case len(f.includedNames) > 0 && find(f.includedNames, matchesGradleName) < 0:
		return fmt.Sprintf("it includes only %s\nadd %s", strings.Join(f.includedNames, ", "), `tasks.test { filter.includeTestsMatching("*Test") }`)
	}
	return ""
}

// mayList reports whether a suite of TestNG's names a class, or has packages or further suites that may hold it.
func (m Module) mayList(suite, class string) bool {
	if !filepath.IsAbs(suite) {
		suite = filepath.Join(m.Dir, suite)
	}
	text, err := usertext.ReadFile(suite, 4)
	return err != nil || regexp.MustCompile(`<package\s|<suite-file\s|["']`+regexp.QuoteMeta(class)+`["']`).Match(text)
}

// admitsUntagged matches the tag expressions that a test without tags may meet, and a property that is not set.
var admitsUntagged = regexp.MustCompile(`!|none\(\)|\$\{|(?i)\bnot\b`)

// splitSurefirePatterns undoes two short forms: commas between patterns, and an exclamation mark for an exclude.
func splitSurefirePatterns(givenIncludes, givenExcludes []string) (includes, excludes []string) {
	for i, list := range slices.Concat(givenIncludes, givenExcludes) {
		for pattern := range strings.SplitSeq(list, ",") {
			pattern, isNegated := strings.CutPrefix(strings.TrimSpace(pattern), "!")
			switch {
			case pattern == "" || strings.Contains(pattern, "${"):
			case isNegated || i >= len(givenIncludes):
				excludes = append(excludes, pattern)
			default:
				includes = append(includes, pattern)
			}
		}
	}
	return includes, excludes
}

func classFile(class string) string { return strings.ReplaceAll(class, ".", "/") + ".class" }

// matchesSurefire follows Surefire's ResolvedTest: a pattern may leave out the leading directories and the extension, and have dots for slashes.
func matchesSurefire(pattern, class string) bool {
	if expression, ok := strings.CutPrefix(pattern, "%regex["); ok {
		matches, _ := regexp.MatchString("^(?:"+strings.TrimSuffix(expression, "]")+")$", classFile(class))
		return matches
	}
	for _, extension := range []string{".java", ".class", ".*"} {
		pattern = strings.TrimSuffix(pattern, extension)
	}
	return matchesPath("**/"+strings.ReplaceAll(pattern, ".", "/"), strings.ReplaceAll(class, ".", "/"))
}

func matchesGradlePath(pattern, class string) bool { return matchesPath(pattern, classFile(class)) }

var antWildcards = strings.NewReplacer(`\*\*/`, `(.*/)?`, `/\*\*`, `(/.*)?`, `\*`, `[^/]*`, `\?`, `[^/]`)

func matchesPath(pattern, path string) bool {
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	if pattern == "**" || pattern == "**/**" {
		return true
	}
	matches, _ := regexp.MatchString("^"+antWildcards.Replace(regexp.QuoteMeta(pattern))+"$", path) // What is quoted is valid.
	return matches
}

// matchesGradleName takes a pattern that starts with a capital letter for one of simple names. It may go on to the methods.
func matchesGradleName(pattern, class string) bool {
	if pattern[0] >= 'A' && pattern[0] <= 'Z' {
		class = class[strings.LastIndex(class, ".")+1:]
	}
	expression := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
	return expression.MatchString(class) || expression.MatchString(class+".")
}
