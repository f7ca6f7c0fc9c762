package report

import (
	"fmt"
	"strings"

	"clew/internal/platform/usertext"
)

// markdownMarker starts a summary, so that a workflow can find its earlier comment.
const markdownMarker = "<!-- clew diff -->"

// GitHub takes a comment of up to 65,536 characters. These limits, in bytes, keep the sum of the parts below that.
const maxDifferencesSize, maxListSize = 36_000, 5_000

// These keep a summary short enough to read.
const maxDifferencesShown, maxSharingShown, maxSpanWidth = 10, 5, 400

// Markdown returns a summary for a pull request's comment. The failure, if any, is the run's.
// All text that comes from the user's code is set as code, so that it can make no link, mention or markup.
func (d *Diff) Markdown(failure error) []byte {
	var text strings.Builder
	headline := d.Headline()
	if failure != nil {
		headline = "the comparison did not finish"
	}
	fmt.Fprintf(&text, "%s\n### Clew: %s\n\nOld: %s. New: %s.\n", markdownMarker, headline, codeSpan(d.Old), codeSpan(d.New))
	if failure != nil {
		text.WriteString(codeBlock("", abridge(strings.Split(failure.Error(), "\n"), false)))
	}
	var unshown []string
	for i, difference := range d.Differences {
		if section := d.markdownOf(difference); i < maxDifferencesShown && text.Len()+len(section) <= maxDifferencesSize {
			text.WriteString(section)
		} else {
			unshown = append(unshown, codeSpans(append([]string{difference.Method}, d.sharing(difference)...))...)
		}
	}
	var bounded, same []string
	for _, m := range d.With(Bounded) {
		bounded = append(bounded, codeSpan(m.Method)+": "+codeSpan(m.limits(false)))
	}
	for _, m := range d.With(Same) {
		same = append(same, codeSpan(m.Method))
	}
	text.WriteString(foldedList("More that differ", unshown) + foldedList("Bounded, with no difference found and no proof", bounded) +
		foldedList("Proved the same", same) + foldedList("Added", codeSpans(d.Added)) + foldedList("Removed", codeSpans(d.Removed)))
	return []byte(text.String())
}

func (d *Diff) markdownOf(difference *Difference) string {
	text := fmt.Sprintf("\n#### %s differs\n\nBy the change at %s", codeSpan(difference.Method), codeSpan(difference.Place.String()))
	if others := codeSpans(d.sharing(difference)); len(others) > maxSharingShown {
		text += fmt.Sprintf(", which also shows in %s and %d more", strings.Join(others[:maxSharingShown], ", "), len(others)-maxSharingShown)
	} else if len(others) > 0 {
		text += ", which also shows in " + strings.Join(others, ", ")
	}
	return text + ".\n" + codeBlock("java", abridge(difference.Input, false)) + codeBlock("", difference.outcomes(false))
}

// foldedList returns a list that a reader can open, or "" if it has no item.
func foldedList(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	var list strings.Builder
	for i, item := range items {
		if list.Len()+len(item) > maxListSize {
			fmt.Fprintf(&list, "- and %d more, which `--json` lists\n", len(items)-i)
			break
		}
		list.WriteString("- " + item + "\n")
	}
	return fmt.Sprintf("\n<details><summary>%s (%d)</summary>\n\n%s\n</details>\n", title, len(items), &list)
}

func codeSpans(texts []string) (spans []string) {
	for _, text := range texts {
		spans = append(spans, codeSpan(text))
	}
	return spans
}

func codeSpan(text string) string {
	text = usertext.Printable(text)
	if len(text) > maxSpanWidth {
		text = strings.ToValidUTF8(text[:maxSpanWidth], "") + " ..."
	}
	fence := fenceFor(text, "`")
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

func codeBlock(language string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(usertext.Printable(line) + "\n")
	}
	fence := fenceFor(text.String(), "```")
	return "\n" + fence + language + "\n" + text.String() + fence + "\n"
}

// fenceFor lengthens a run of backticks until the text cannot close it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}
