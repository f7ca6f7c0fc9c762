package flow

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"clew/search"
)

var kindNames = [...]string{search.Entry: "entry", search.Plain: "block", search.Branch: "branch", search.Exit: "exit", search.Handler: "handler"}

var kindShapes = [...]string{search.Entry: "oval", search.Plain: "box", search.Branch: "diamond", search.Exit: "doubleoctagon", search.Handler: "house"}

func (b *Body) String() string { return b.Class + "." + b.Name + b.Descriptor }

// number is a block's name in the exports: its place in its method.
func number(b *search.Block) int { return b.ID - b.Method.Blocks[0].ID }

// DOT returns the method's graph for Graphviz.
func (b *Body) DOT() string {
	var text strings.Builder
	fmt.Fprintf(&text, "digraph hcfg {\n  label=%s;\n  labelloc=t;\n", quoteDOT(b.String()))
	starts := map[int]int{}
	for start, id := range b.Starts {
		starts[id] = start
	}
	for _, block := range b.Blocks {
		place := fmt.Sprintf("offset %d", block.Offset)
		if block.Line > 0 {
			place = fmt.Sprintf("line %d, %s", block.Line, place)
		}
		fmt.Fprintf(&text, "  %d [shape=%s, label=\"%[1]d: %[3]s\\n%[4]s\"];\n", number(block), kindShapes[block.Kind], kindNames[block.Kind], place)
		for way, next := range block.Successors {
			fmt.Fprintf(&text, "  %d -> %d", number(block), number(next))
			if block.Kind == search.Branch {
				fmt.Fprintf(&text, " [label=%s]", quoteDOT(b.wayName(starts[block.ID], way)))
			}
			text.WriteString(";\n")
		}
	}
	return text.String() + "}\n"
}

func (b *Body) wayName(instr, way int) string {
	table := b.instrs[instr].Switch
	switch {
	case table == nil:
		return [...]string{"falls through", "jumps"}[way]
	case way == 0:
		return "default"
	}
	const maxKeys = 8
	var keys []string
	target := table.Distinct()[way]
	for i, key := range table.Keys {
		if table.Targets[i] == target {
			keys = append(keys, strconv.Itoa(int(key)))
		}
	}
	if len(keys) > maxKeys {
		keys = append(keys[:maxKeys], "...")
	}
	return "case " + strings.Join(keys, ", ")
}

// quoteDOT quotes text from a class file, where a name may hold nearly any character.
func quoteDOT(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(text) + `"`
}

// String gives the numbers of a path's blocks, with those of branches in brackets, and then its source lines.
func (p Path) String() string {
	var blocks, lines []string
	for _, block := range p {
		name := strconv.Itoa(number(block))
		if block.Kind == search.Branch {
			name = "[" + name + "]"
		}
		blocks = append(blocks, name)
		if line := strconv.Itoa(block.Line); block.Line > 0 && (lines == nil || lines[len(lines)-1] != line) {
			lines = append(lines, line)
		}
	}
	text := strings.Join(blocks, " -> ")
	if lines != nil {
		text += "  (lines " + strings.Join(lines, ", ") + ")"
	}
	return text
}
