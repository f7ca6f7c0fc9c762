package compare

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"clew/internal/platform/usertext"
	"clew/internal/report/stats"
)

// printTable sums up the first group, and tests each configuration against the first.
func printTable(out io.Writer, a *analysis) error {
	var text strings.Builder
	if len(a.Groups) > 0 {
		g := a.Groups[0]
		fmt.Fprintf(&text, "%s: median [interval]; A12 and p against %s\n", usertext.Printable(g.Name), usertext.Printable(g.Series[0].Name))
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "configuration\tseeds\tbranches %\tA12\tp\tarea %\tA12\tp")
		for i, s := range g.Series {
			fmt.Fprintf(table, "%s\t%d", usertext.Printable(s.Name), s.N())
			for m := range metrics {
				if p := g.against(m, i, 0); p != nil {
					fmt.Fprintf(table, "\t%s\t%.2f\t%s", s.Median(m), p.A12, formatP(p.P))
				} else {
					fmt.Fprintf(table, "\t%s\t-\t-", s.Median(m))
				}
			}
			fmt.Fprintln(table)
		}
		if err := table.Flush(); err != nil {
			return err
		}
	}
	fmt.Fprintf(&text, "%d of %d runs -> %s\n", a.Complete, a.Total, usertext.Printable(filepath.Join(a.shared.Output, pageFile)))
	_, err := io.WriteString(out, text.String())
	return err
}

// against returns the pair in which series i comes first and j second, or nil if they were not compared.
func (g *group) against(m, i, j int) *pair {
	for _, p := range g.Pairs[m] {
		if p.first == j && p.second == i {
			p.first, p.second, p.A12, p.U = i, j, 1-p.A12, float64(g.Series[i].N()*g.Series[j].N())-p.U
		}
		if p.first == i && p.second == j {
			return &p
		}
	}
	return nil
}

// Median formats a metric's median and its interval.
func (s series) Median(m int) string {
	if s.N() == 0 {
		return "-"
	}
	return formatMedian(s.Medians[m])
}

func formatMedian(m stats.Median) string {
	return fmt.Sprintf("%s [%s, %s]", formatPercent(m.Value), formatPercent(m.Low), formatPercent(m.High))
}

// formatPercent rounds down, so that 100.0 means all.
func formatPercent(percent float64) string {
	return fmt.Sprintf("%.1f", math.Floor(percent*10+1e-6)/10)
}

func formatP(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}
