package compare

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"clew/internal/report/stats"
)

// The area that the curves are drawn in. page.html has the margins around it.
const plotWidth, plotHeight = 600, 260

// plotColumns is the number of places at which a curve is sampled.
const plotColumns = 150

// A plot shows a group's coverage over time, in SVG's coordinates.
type plot struct {
	Ticks  []tick
	Curves []curve
}

type tick struct {
	X     int
	Label string
}

// A curve is the median of a series and the band of its interval, as SVG paths.
type curve struct {
	Index            int
	Name, Line, Band string
}

// Plot draws a group. It uses a logarithmic axis, because most branches fall in the first moments of a search.
func (a *analysis) Plot(g group) plot {
	from := a.Axis.Limit / 10
	for _, s := range g.Series {
		for _, r := range slices.Concat(s.observations...) {
			if len(r.Timeline) > 0 {
				from = min(from, a.Axis.of(r.Timeline[0]))
			}
		}
	}
	const maxDecades = 7
	last := math.Log10(a.Axis.Limit)
	first := math.Floor(max(math.Log10(from), last-maxDecades))

	var p plot
	for decade := first; decade <= last; decade++ {
		// The limit has a tick of its own, which needs room.
		if x := int(math.Round((decade - first) / (last - first) * plotWidth)); x < plotWidth-45 {
			p.Ticks = append(p.Ticks, tick{x, a.Axis.Format(math.Pow(10, decade))})
		}
	}
	p.Ticks = append(p.Ticks, tick{plotWidth, a.Axis.Format(a.Axis.Limit)})

	for i, s := range g.Series {
		if s.N() == 0 {
			continue
		}
		var middle, low, high []point
		for column := range plotColumns + 1 {
			at := a.Axis.Limit * math.Pow(10, (first-last)*(1-float64(column)/plotColumns))
			m := stats.MedianOf(s.sample(func(r *result) float64 { return a.Axis.coverageAt(r, at) }))
			middle, low, high = step(middle, column, m.Value), step(low, column, m.Low), step(high, column, m.High)
		}
		slices.Reverse(low)
		p.Curves = append(p.Curves, curve{i, s.Name, svgPath(middle), svgPath(append(high, low...)) + "Z"})
	}
	return p
}

type point struct{ x, y float64 }

// step extends a staircase to a column, where it changes to a new percentage.
func step(stairs []point, column int, percent float64) []point {
	next := point{float64(column) * plotWidth / plotColumns, plotHeight * (1 - percent/100)}
	if len(stairs) == 0 {
		return []point{next, next}
	}
	end := &stairs[len(stairs)-1]
	end.x = next.x
	if *end == next {
		return stairs
	}
	return append(stairs, next, next)
}

func svgPath(points []point) string {
	var path strings.Builder
	path.WriteString("M")
	for _, p := range slices.Compact(points) {
		fmt.Fprintf(&path, " %.4g,%.4g", p.x, p.y)
	}
	return path.String()
}

// Format gives a place on the axis in few characters.
func (x axis) Format(at float64) string {
	short := func(n float64) string { return strconv.FormatFloat(n, 'g', 6, 64) }
	switch {
	case !x.Steps && at < 1:
		return short(at*1e3) + " ms"
	case !x.Steps:
		return short(at) + " s"
	case at >= 1e9:
		return short(at/1e9) + "G"
	case at >= 1e6:
		return short(at/1e6) + "M"
	case at >= 1e3:
		return short(at/1e3) + "k"
	}
	return short(at)
}
