package catalog

import (
	"math"
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// neighbours lists a few of the user's classes that the subject extends or calls.
func (c *catalog) neighbours() []*classfile.Class {
	const most = 12
	var classes []*classfile.Class
	for _, name := range slices.Concat(c.Ancestry(c.Subject[0].Name), c.usage.callees) {
		if len(classes) < most && !javatype.IsArray(name) && !c.InJDK(name) {
			if class := c.Class(name); class != nil && !c.InSubject(class) && !slices.Contains(classes, class) {
				classes = append(classes, class)
			}
		}
	}
	return classes
}

// newDictionary takes all the constants of the subject, and only the strings of its neighbours.
func newDictionary(subject, neighbours []*classfile.Class) input.Dictionary {
	d := constantsOf(subject)
	d.DistantWords = constantsOf(neighbours).Words
	slices.Sort(d.Integers)
	d.Integers = slices.Compact(d.Integers)
	for _, n := range d.Integers {
		if n >= ' ' && n <= '~' || n == '\t' || n == '\n' {
			d.Chars = append(d.Chars, uint64(n))
		}
	}
	return d
}

func constantsOf(classes []*classfile.Class) (d input.Dictionary) {
	for _, class := range classes {
		for _, m := range class.Methods {
			for _, in := range lookup.Instructions(m) {
				switch in.Op {
				case classfile.OpIconst:
					d.Integers = append(d.Integers, int64(in.A))
				case classfile.OpSwitch:
					for _, key := range in.Switch.Keys {
						d.Integers = append(d.Integers, int64(key))
					}
				case classfile.OpLdc:
					if constant, err := class.Pool.Constant(int(in.A)); err == nil {
						addConstant(&d, constant)
					}
				}
			}
		}
	}
	return d
}

func addConstant(d *input.Dictionary, c classfile.Constant) {
	switch c.Kind {
	case classfile.ConstInt, classfile.ConstLong:
		d.Integers = append(d.Integers, int64(c.Bits))
	case classfile.ConstFloat:
		d.Floats = append(d.Floats, float64(math.Float32frombits(uint32(c.Bits))))
	case classfile.ConstDouble:
		d.Floats = append(d.Floats, math.Float64frombits(c.Bits))
	case classfile.ConstString:
		word := input.Chars(c.Text)
		// A long text with spaces is a message for people, and a short one may be a set of characters.
		if len(word) > 0 && (len(word) <= 12 || !slices.Contains(word, ' ')) {
			d.Words = append(d.Words, word)
		}
		if len(word) <= 8 {
			d.Chars = append(d.Chars, word...)
		}
	case classfile.ConstClass, classfile.ConstMethodType, classfile.ConstMethodHandle, classfile.ConstDynamic:
	}
}
