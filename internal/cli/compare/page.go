package compare

import (
	"bytes"
	_ "embed"
	"html/template"
	"slices"
)

const pageFile = "report.html"

//go:embed page.html
var pageSource string

// significance is the level below which the page marks an adjusted p-value.
const significance = 0.05

// The colours differ in lightness as well as in hue.
var (
	colours = []string{"#332288", "#cc6677", "#117733", "#ddaa33", "#66bbee", "#882255", "#44aa99", "#999933", "#aa4499"}
	dashes  = []string{"none", "7 3", "2 3"}
)

// page returns the HTML page. It has no script and loads nothing.
func page(a *analysis) ([]byte, error) {
	t, err := template.New(pageFile).Funcs(template.FuncMap{
		"metrics": func() []metric { return metrics[:] },
		"p":       formatP,
		"percent": func(share float64) string { return formatPercent(100 * share) },
		"colour":  func(i int) template.CSS { return template.CSS(colours[i%len(colours)]) },
		// Neighbours differ in their dashes too, so that curves which coincide both show.
		"dash": func(i int) template.CSS { return template.CSS(dashes[(i+i/len(colours))%len(dashes)]) },
	}).Parse(pageSource)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, a)
	return text.Bytes(), err
}

// Matrix has a row and a column for each configuration. A cell is nil if it has no pair.
func (g group) Matrix(m int) [][]*pair {
	rows := make([][]*pair, len(g.Series))
	for i := range rows {
		for j := range rows {
			rows[i] = append(rows[i], g.against(m, i, j))
		}
	}
	return rows
}

// Verdict is the style of a pair's cell.
func (p *pair) Verdict() string {
	switch {
	case p.Holm >= significance:
		return ""
	case p.A12 > 0.5:
		return "better"
	}
	return "worse"
}

// Leads reports whether series i has the highest median coverage, and another has a lower one.
func (g group) Leads(i int) bool {
	own := g.Series[i].Medians[0].Value
	return !slices.ContainsFunc(g.Series, func(s series) bool { return s.Medians[0].Value > own }) &&
		slices.ContainsFunc(g.Series, func(s series) bool { return s.N() > 0 && s.Medians[0].Value < own })
}
