package input

import (
	"math"
	"slices"

	"clew/internal/java/classfile"
)

// A dictionary holds the constants in the subject's code, which are what its conditions compare with.
type dictionary struct {
	integers            []int64
	floats              []float64
	chars               []uint64
	words, distantWords [][]uint64
}

// newDictionary also takes the words, and only those, of the classes that the subject works with.
func newDictionary(subject, collaborators []*classfile.Class) dictionary {
	var d dictionary
	for _, class := range subject {
		eachInstruction(class, func(in classfile.Instr) {
			switch in.Op {
			case classfile.OpIconst:
				d.integers = append(d.integers, int64(in.A))
			case classfile.OpSwitch:
				for _, key := range in.Switch.Keys {
					d.integers = append(d.integers, int64(key))
				}
			case classfile.OpLdc:
				if c, err := class.Pool.Constant(int(in.A)); err == nil {
					d.add(c)
				}
			}
		})
	}
	var others dictionary
	for _, class := range collaborators {
		eachInstruction(class, func(in classfile.Instr) {
			if in.Op == classfile.OpLdc {
				if c, err := class.Pool.Constant(int(in.A)); err == nil {
					others.add(c)
				}
			}
		})
	}
	d.distantWords = others.words
	slices.Sort(d.integers)
	d.integers = slices.Compact(d.integers)
	for _, n := range d.integers {
		if n >= ' ' && n <= '~' || n == '\t' || n == '\n' {
			d.chars = append(d.chars, uint64(n))
		}
	}
	return d
}

func (d *dictionary) add(c classfile.Constant) {
	switch c.Kind {
	case classfile.ConstInt, classfile.ConstLong:
		d.integers = append(d.integers, int64(c.Bits))
	case classfile.ConstFloat:
		d.floats = append(d.floats, float64(math.Float32frombits(uint32(c.Bits))))
	case classfile.ConstDouble:
		d.floats = append(d.floats, math.Float64frombits(c.Bits))
	case classfile.ConstString:
		word := make([]uint64, len(c.Text))
		for i, char := range c.Text {
			word[i] = uint64(char)
		}
		// A long text with spaces is a message for people, and a short one may be a set of characters.
		if len(word) > 0 && (len(word) <= 12 || !slices.Contains(word, ' ')) {
			d.words = append(d.words, word)
		}
		if len(word) <= 8 {
			d.chars = append(d.chars, word...)
		}
	}
}
