package vm_test

import (
	"cmp"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// settledFields are not final, but they are set only as their objects are made, or they only cache.
// The cached ones are left out of the comparison.
var (
	settledFields = strings.Fields(`java/util/AbstractList#modCount java/math/MutableBigInteger#value java/math/MutableBigInteger#intLen
		java/math/MutableBigInteger#offset java/nio/charset/CodingErrorAction#name java/nio/ByteOrder#name java/util/RegularEnumSet#elements
		java/util/EnumMap#keyUniverse java/util/EnumMap#vals java/util/EnumMap#size java/util/regex/Pattern$Node#next`)
	cachedFields = strings.Fields(`java/lang/Enum#hash java/util/AbstractMap#keySet java/util/AbstractMap#values java/util/EnumMap#entrySet
		java/math/BigDecimal#precision java/math/BigDecimal#stringCache java/math/BigInteger#bitCountPlusOne java/math/BigInteger#bitLengthPlusOne
		java/math/BigInteger#lowestSetBitPlusTwo java/math/BigInteger#firstNonzeroIntNumPlusTwo java/math/BigInteger#numberOfTrailingZeroIntsPlusTwo
		java/math/BigInteger#magBitLengthPlusOne java/nio/charset/Charset#aliasSet java/util/logging/Level#localizedLevelName java/util/logging/Level#cachedLocale`)
)

func TestConstantsAgreeWithTheJVM(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		t.Run(java.String(), func(t *testing.T) {
			t.Parallel()
			classes := java.CompileDir(t, "testdata/constants")
			d := dumper{Machine: vm.New(vm.Config{Classes: open(t, java, classes), Intrinsics: jdk.Intrinsics()}), t: t}
			dumps, opens := d.dumpConstants(open(t, java, classes).Load), []string{}
			fields := slices.Sorted(maps.Keys(dumps))
			for pkg := range d.packages {
				module := cmp.Or(map[string]string{"java.util.logging": "java.logging"}[pkg], "java.base")
				opens = append(opens, "--add-opens="+module+"/"+pkg+"=ALL-UNNAMED")
			}
			for _, settings := range [][]string{nil, unusualJVM} {
				cmd := exec.CommandContext(t.Context(), java.Tool("java"), slices.Concat(settings, opens, []string{"-XX:TieredStopAtLevel=1", "-cp", classes, "Dump"}, cachedFields)...)
				cmd.Stdin = strings.NewReader(strings.Join(fields, "\n"))
				out, err := cmd.CombinedOutput()
				lines := strings.Fields(string(out))
				if err != nil || len(lines) != len(fields) {
					t.Fatalf("%v: %.2000s", err, out[max(0, len(out)-2000):])
				}
				for i, field := range fields {
					if dumps[field] != lines[i] {
						t.Errorf("%s, with the options %q\n got %.300s\nwant %.300s", field, settings, dumps[field], lines[i])
					}
				}
			}
			t.Logf("%d constants are compared", len(fields))
		})
	}
}

// A dumper prints values as testdata/constants/Dump.java does.
type dumper struct {
	*vm.Machine
	t        *testing.T
	packages map[string]bool
	field    string
	path     []uint64
}

// dumpConstants dumps each final static that is declared with its whole class, and not by its own name.
func (d *dumper) dumpConstants(load func(string) (*classfile.Class, error)) map[string]string {
	d.packages = map[string]bool{}
	exact, dumps := jdk.Exactness(), map[string]string{}
	for key := range exact {
		name, whole := strings.CutSuffix(key, "#*")
		class, err := load(name)
		if !whole || err != nil {
			continue // Another JDK may have it.
		}
		for _, f := range class.Fields {
			d.field = class.Name + "#" + f.Name
			_, named := exact[d.field]
			if named || !f.Flags.Has(classfile.Static) || !f.Flags.Has(classfile.Final) || f.Constant != 0 || f.Name == "serialPersistentFields" {
				continue
			}
			// A class that the machine cannot initialize supports no proof.
			d.Run(d.t.Context(), vm.Limits{Steps: ampleSteps}, func() {
				statics, slot := d.Static(d.Class(class.Name), f.Name)
				d.open(class.Name)
				dumps[d.field] = d.dump(f.Desc, statics.Data[slot])
			})
		}
	}
	return dumps
}

func (d *dumper) open(class string) {
	d.packages[classfile.JavaName(class[:strings.LastIndexByte(class, '/')])] = true
}

func (d *dumper) dump(desc string, bits uint64) string {
	if desc == "F" {
		return fmt.Sprint(int32(bits))
	} else if len(desc) == 1 {
		return fmt.Sprint(int64(bits))
	}
	o := d.Object(bits)
	switch {
	case o == nil:
		return "null"
	case slices.Contains(d.path, bits):
		return "cycle"
	case d.IsString(o):
		return strings.ReplaceAll(fmt.Sprint(d.Text(bits).Chars), " ", ",")
	case o.Mirrors != nil:
		return o.Mirrors.JavaName()
	case o.Class.File == nil && o.Class.Elem == nil:
		return "lambda"
	}
	d.path = append(d.path, bits)
	defer func() { d.path = d.path[:len(d.path)-1] }()
	var parts []string
	if o.Class.Elem != nil {
		for _, cell := range o.Data {
			parts = append(parts, d.dump(o.Class.Elem.Descriptor(), cell))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	for c := o.Class; c != nil; c = c.Super {
		d.open(c.Name)
		for _, f := range c.File.Fields {
			key := c.Name + "#" + f.Name
			if f.Flags.Has(classfile.Static) || slices.Contains(cachedFields, key) {
				continue
			}
			if !f.Flags.Has(classfile.Final) && !slices.Contains(settledFields, key) {
				d.t.Errorf("%s is declared constant, but leads to the mutable field %s", d.field, key)
				return "mutable"
			}
			parts = append(parts, f.Name+"="+d.dump(f.Desc, o.Data[d.Field(c, f.Name, f.Desc).Slot]))
		}
	}
	slices.Sort(parts)
	return o.Class.JavaName() + "{" + strings.Join(parts, ",") + "}"
}
