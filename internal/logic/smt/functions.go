package smt

import (
	"fmt"
	"slices"
	"strings"
)

// signatures lists the functions by their parameters and, after the colon, their result.
//
// B, I, D, S, R and M are Bool, Int, Real, String, RegLan and RoundingMode. V is a bit vector, F a Float, N an Int or a
// Real, and T anything: each is one sort throughout a signature. v is any bit vector. + repeats the parameter before
// it, and each # is an index. A result of ? is for resultOf to work out.
var signatures = map[string]string{
	"B:B": "not", "B+:B": "and or", "BB+:B": "xor =>", "TT+:B": "= distinct", "BTT:T": "ite",

	"VV+:V": "bvadd bvmul bvand bvor bvxor",
	"VV:V":  "bvsub bvsdiv bvudiv bvsrem bvurem bvsmod bvshl bvashr bvlshr bvnand bvnor bvxnor",
	"V:V":   "bvneg bvnot",
	"VV:B":  "bvslt bvsle bvsgt bvsge bvult bvule bvugt bvuge",
	"#V:V":  "rotate_left rotate_right",
	"#v:?":  "sign_extend zero_extend repeat", "##v:?": "extract", "vv+:?": "concat", "VV:?": "bvcomp",
	"v:I": "bv2nat", "#I:?": "int2bv",

	"N+:N": "-", "NN+:N": "+ *", "NN+:B": "< <= > >=", "II+:I": "div", "II:I": "mod", "I:I": "abs",
	"NN+:D": "/", "I:D": "to_real", "D:I": "to_int",

	"MFF:F": "fp.add fp.sub fp.mul fp.div", "MFFF:F": "fp.fma", "MF:F": "fp.sqrt fp.roundToIntegral",
	"FF:F": "fp.rem fp.min fp.max", "F:F": "fp.abs fp.neg", "F:D": "fp.to_real",
	"FF+:B": "fp.eq fp.lt fp.leq fp.gt fp.geq",
	"F:B":   "fp.isNormal fp.isSubnormal fp.isZero fp.isInfinite fp.isNaN fp.isNegative fp.isPositive",
	"vvv:?": "fp", "#MF:?": "fp.to_sbv fp.to_ubv", "##MT:?": "to_fp", "##Mv:?": "to_fp_unsigned",

	"S+:S": "str.++", "S:I": "str.len str.to_code str.to_int", "I:S": "str.from_code str.from_int", "S:B": "str.is_digit",
	"SS:B": "str.< str.<= str.contains str.prefixof str.suffixof", "SI:S": "str.at", "SII:S": "str.substr",
	"SSI:I": "str.indexof", "SSS:S": "str.replace str.replace_all", "SRS:S": "str.replace_re str.replace_re_all",
	"SR:B": "str.in_re", "S:R": "str.to_re", "SS:R": "re.range", "R:R": "re.* re.+ re.opt re.comp",
	"R+:R": "re.++ re.union re.inter", "RR+:R": "re.diff", "#R:R": "re.^", "##R:R": "re.loop",
}

// extensions are SPouT's functions that the standard lacks, with their signatures.
var extensions = map[string]string{
	"str.to_lower": "S:S", "str.to_upper": "S:S",
	"SIN": "F:F", "COS": "F:F", "TAN": "F:F", "ARCSIN": "F:F", "ARCCOS": "F:F", "ATAN": "F:F", "EXP": "F:F", "SQRT": "F:F",
}

// aliases are older and informal names.
var aliases = map[string]string{
	"!=": "distinct", "implies": "=>", "bv2int": "bv2nat", "ubv_to_int": "bv2nat", "int_to_bv": "int2bv", "nat2bv": "int2bv",
	"str.to.int": "str.to_int", "int.to.str": "str.from_int", "str.in.re": "str.in_re", "str.to.re": "str.to_re",
	"str.replaceall": "str.replace_all", "str.lower": "str.to_lower", "str.upper": "str.to_upper", "re.complement": "re.comp",
}

type function struct{ name, signature string }

var functions = func() map[string]function {
	all := map[string]function{}
	for signature, names := range signatures {
		for name := range strings.FieldsSeq(names) {
			all[name] = function{name, signature}
		}
	}
	for name, signature := range extensions {
		all[name] = function{name, signature}
	}
	for alias, name := range aliases {
		all[alias] = all[name]
	}
	return all
}()

// canonical returns a function's standard name, or "" if there is no such function.
func canonical(f form) string {
	if f.kind != atom {
		return ""
	}
	return functions[f.text].name
}

// isReserved reports whether a name could be taken for something other than a variable.
func isReserved(name string) bool {
	_, constant := constants[name]
	return constant || functions[name].name != "" || slices.Contains([]string{"_", "!", "as", "let", "forall", "exists", "RoundingMode"}, name)
}

// apply checks the sorts of a call.
func apply(op string, indices []int, args []*Expr) (*Expr, error) {
	e := &Expr{op: op, indices: indices, args: args}
	e.standardize()
	signature := functions[e.op].signature
	if e.op == "to_fp" && len(args) == 1 {
		signature = "##v:?"
	}
	params, result, _ := strings.Cut(signature, ":")
	shared, ok := e.match(params)
	e.Sort = shared
	if kind, plain := plainKinds[result[0]]; plain {
		e.Sort = Sort{Kind: kind}
	} else if ok && result == "?" {
		e.Sort, ok = e.resultOf()
	}
	switch {
	case !ok:
		var sorts []string
		for _, arg := range args[:min(len(args), 5)] {
			sorts = append(sorts, arg.Sort.String())
		}
		return nil, fmt.Errorf("%s does not apply to %s", e.head(), strings.Join(sorts, ", "))
	case len(e.args) == 1 && strings.HasSuffix(params, "+") && e.op != "-":
		return e.args[0], nil // Not every solver takes (and x).
	}
	return fold(e), nil
}

// standardize rewrites the calls that DSE's parser takes and the standard does not.
func (e *Expr) standardize() {
	isVector := func(arg *Expr) bool { return arg.Sort.Kind == BitVec }
	switch first, n := e.args[0].Sort.Kind, len(e.args); {
	case signedComparisons[e.op] != "" && slices.ContainsFunc(e.args, isVector):
		e.op = signedComparisons[e.op]
	case e.op == "-" && n == 1 && first == BitVec:
		e.op = "bvneg"
	case e.op == "-" && n == 1 && first == Float:
		e.op = "fp.neg"
	case e.op == "fp.rem" && n == 3 && first == RoundingMode:
		e.args = e.args[1:]
	case e.op == "str.indexof" && n == 2:
		e.args = append(e.args, number(Sort{Kind: Int}, constants["false"].value.Number))
	}
	// A numeral may stand for a bit vector beside one.
	if i := slices.IndexFunc(e.args, isVector); i >= 0 && strings.ContainsAny(functions[e.op].signature, "VT") {
		for j, arg := range e.args {
			if arg.value != nil && arg.Sort.Kind == Int {
				e.args[j] = number(e.args[i].Sort, arg.value.Number)
			}
		}
	}
}

// signedComparisons replace the integer comparisons that SPouT applies to bit vectors, as in the bounds check of charAt.
var signedComparisons = map[string]string{"<": "bvslt", "<=": "bvsle", ">": "bvsgt", ">=": "bvsge"}

var plainKinds = map[byte]Kind{'B': Bool, 'I': Int, 'D': Real, 'S': String, 'R': RegLan, 'M': RoundingMode}

// match checks the indices and arguments, and returns the sort of V, F, N or T.
func (e *Expr) match(params string) (shared Sort, ok bool) {
	if strings.Count(params, "#") != len(e.indices) {
		return shared, false
	}
	params, repeats := strings.CutSuffix(params[len(e.indices):], "+")
	if len(e.args) < len(params) || len(e.args) > len(params) && !repeats {
		return shared, false
	}
	isNumber := func(s Sort) bool { return s.Kind == Int || s.Kind == Real }
	seen := false
	for i, arg := range e.args {
		param, sort := params[min(i, len(params)-1)], arg.Sort
		kind, plain := plainKinds[param]
		switch {
		case plain:
			ok = sort.Kind == kind
		case param == 'v':
			ok = sort.Kind == BitVec
		case seen:
			ok = sort == shared || isNumber(sort) && isNumber(shared)
			if sort.Kind == Real {
				shared = sort
			}
		default:
			ok = param == 'T' || param == 'V' && sort.Kind == BitVec || param == 'F' && sort.Kind == Float || param == 'N' && isNumber(sort)
			shared, seen = sort, true
		}
		if !ok {
			return shared, false
		}
	}
	return shared, true
}

// resultOf returns the sort of a call whose width depends on its indices or its arguments.
func (e *Expr) resultOf() (Sort, bool) {
	last, total := e.args[len(e.args)-1].Sort, 0
	for _, arg := range e.args {
		total += arg.Sort.Width
	}
	width := total
	switch e.op {
	case "sign_extend", "zero_extend":
		width += e.indices[0]
	case "repeat":
		width *= e.indices[0]
	case "extract":
		width = e.indices[0] - e.indices[1] + 1
		if e.indices[0] >= total {
			return Sort{}, false
		}
	case "bvcomp":
		width = 1
	case "int2bv", "fp.to_sbv", "fp.to_ubv":
		width = e.indices[0]
	case "fp":
		sort, err := floatSort(e.args[1].Sort.Width, last.Width+1)
		return sort, err == nil && e.args[0].Sort.Width == 1
	case "to_fp", "to_fp_unsigned":
		sort, err := floatSort(e.indices[0], e.indices[1])
		return sort, err == nil && last.Kind >= BitVec && last.Kind <= Real && (len(e.args) == 2 || last.Width == sort.Width)
	}
	return Bits(width), width > 0 && width <= MaxWidth
}
