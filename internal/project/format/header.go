package format

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"clew/internal/project"
)

var licenceWords = regexp.MustCompile(`(?i)copyright|licen[cs]e|\(c\)|©`)

// header returns what goes above the package of a file that has nothing there.
func (s Style) header() string {
	if s.Header != nil {
		return *s.Header
	}
	addsHeader := func(f mavenFormatter) bool { return f.addsHeader && slices.Contains(s.Module.Plugins, f.plugin) }
	if s.Command == nil && slices.ContainsFunc(mavenFormatters, addsHeader) {
		return ""
	}
	header, share := sharedHeader(append(slices.Clone(s.Module.Sources), s.Module.Tests))
	isChecked := slices.ContainsFunc(slices.Concat(s.Module.Plugins, s.Module.Tasks), func(name string) bool { return slices.Contains(headerChecks, name) })
	// A check may exempt many files. A licence is copied even without a known one: that may be in a parent's build, in a profile or in CI.
	if isChecked && share >= 0.25 || share >= 0.5 && licenceWords.MatchString(header) {
		return header
	}
	return ""
}

// sharedHeader returns the most common header of the sources under some directories, and the share of them that have any header.
// Headers that differ only in their years or their layout count as one, and its most common spelling is taken.
func sharedHeader(dirs []string) (best string, share float64) {
	headers := sampleHeaders(dirs)
	wordings, spellings, without := map[string]int{}, map[string]int{}, 0
	for _, header := range headers {
		if wording(header) == "" {
			without++
		} else {
			wordings[wording(header)]++
			spellings[header]++
		}
	}
	for header := range spellings {
		// Of two that are equally common, the later in the alphabet has the later year.
		order := slices.Compare([]int{wordings[wording(header)], spellings[header]}, []int{wordings[wording(best)], spellings[best]})
		if order > 0 || order == 0 && header > best {
			best = header
		}
	}
	return best, float64(len(headers)-without) / float64(max(len(headers), 1))
}

// wording returns the letters of a header.
func wording(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, header)
}

// sampleHeaders returns the headers of the first sources that people wrote in each directory.
func sampleHeaders(dirs []string) (headers []string) {
	const most = 100
	for _, dir := range dirs {
		if strings.Contains(filepath.ToSlash(dir), "/build/generated") || strings.Contains(filepath.ToSlash(dir), "/target/generated") {
			continue
		}
		end := len(headers) + most
		// The final separator makes the walk follow a link. What cannot be read has no say.
		_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
			if len(headers) == end {
				return fs.SkipAll
			}
			// The comment at the top of package-info.java or module-info.java is its documentation.
			if err == nil && strings.HasSuffix(path, ".java") && !strings.HasSuffix(path, "-info.java") {
				if source := project.ReadTests(path); source.Author == project.ByPerson && source.Package != "" {
					headers = append(headers, strings.ReplaceAll(strings.TrimLeft(source.Header(), "\ufeff \t\r\n"), "\r\n", "\n"))
				}
			}
			return nil
		})
	}
	return headers
}
