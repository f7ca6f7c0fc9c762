package rerun

import (
	"math"
	"strconv"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/testfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// An invocation is one run of a test method. Only a parameterized one has cells, which are the text of its arguments.
type invocation struct {
	*testfile.Member
	cells []string
}

func invocationsOf(file *testfile.File) (all []invocation) {
	for _, test := range file.Tests {
		if test.IsDisabled() {
			continue
		}
		rows := test.Rows()
		if rows == nil {
			rows = [][]string{nil}
		}
		for _, cells := range rows {
			all = append(all, invocation{test, cells})
		}
	}
	return all
}

// invoke calls a test's method, and converts its arguments as JUnit does.
func (test invocation) invoke(m *vm.Machine, class *vm.Class, instance vm.Value) {
	for _, method := range class.File.Methods {
		params, _, _ := classfile.ParseDescriptor(method.Desc) // Parse has checked it.
		if method.Name != test.Name || len(params) != len(test.cells) || method.Flags.Has(classfile.Static) {
			continue
		}
		args := []vm.Value{instance}
		for i, desc := range params {
			if m.Thrown() == nil {
				args = append(args, convert(m, test.cells[i], desc))
			}
		}
		if m.Thrown() == nil {
			m.Call(m.Method(class, method.Name, method.Desc), args...)
		}
		return
	}
	m.Unsupported("the arguments of the test")
}

func convert(m *vm.Machine, cell, desc string) (v vm.Value) {
	var err error
	text := testcase.Text(cell).Text
	switch desc {
	case "Z":
		v = vm.Bool(cell == "true")
	case "C":
		v = vm.Int(int32(append(text, 0)[0]))
	case "B", "S", "I", "J":
		var n int64
		n, err = strconv.ParseInt(cell, 10, 64)
		v.Bits = uint64(n)
	case "F":
		var x float64
		x, err = strconv.ParseFloat(cell, 32)
		v.Bits = uint64(math.Float32bits(float32(x)))
	case "D":
		var x float64
		x, err = strconv.ParseFloat(cell, 64)
		v.Bits = math.Float64bits(x)
	default:
		v.Bits = m.NewString(vm.Text{Chars: text})
		if desc != testcase.StringType {
			v = m.CallNamed(javatype.ClassOf(desc), "valueOf", "("+testcase.StringType+")"+desc, v)
		}
	}
	if err != nil {
		m.Unsupported("the argument %q", cell)
	}
	return v
}

// shareAmongRows gives the rows of one method one verdict, since they are kept or left out together.
func shareAmongRows(tests []*Test) {
	covers, adds := map[*testfile.Member]bool{}, map[*testfile.Member]bool{}
	for _, t := range tests {
		covers[t.Member], adds[t.Member] = covers[t.Member] || t.Covers, adds[t.Member] || t.Adds
	}
	for _, t := range tests {
		t.Covers, t.Adds = covers[t.Member], adds[t.Member]
	}
}
