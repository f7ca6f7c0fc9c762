package smt

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

// constants are the functions with no arguments, each with its standard name.
var constants = map[string]Expr{
	"RNE": mode("RNE"), "roundNearestTiesToEven": mode("RNE"), "RNA": mode("RNA"), "roundNearestTiesToAway": mode("RNA"),
	"RTP": mode("RTP"), "roundTowardPositive": mode("RTP"), "RTN": mode("RTN"), "roundTowardNegative": mode("RTN"),
	"RTZ": mode("RTZ"), "roundTowardZero": mode("RTZ"),
	"re.all": language("re.all"), "re.allchar": language("re.allchar"), "re.none": language("re.none"), "re.nostr": language("re.none"),
	"true": *number(Sort{Kind: Bool}, big.NewInt(1)), "false": *number(Sort{Kind: Bool}, big.NewInt(0)),
}

func mode(name string) Expr     { return Expr{Sort: Sort{Kind: RoundingMode}, op: name} }
func language(name string) Expr { return Expr{Sort: Sort{Kind: RegLan}, op: name} }

// number returns a literal. A bit vector's wraps around.
func number(sort Sort, n *big.Int) *Expr {
	if sort.Kind == BitVec {
		n = new(big.Int).Mod(n, power(sort.Width))
	}
	return &Expr{Sort: sort, value: &Value{Sort: sort, Number: n}}
}

func power(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// parseConstant returns nil, and no error, for a form that is not a constant.
func parseConstant(f form) (*Expr, error) {
	switch {
	case f.kind == stringLiteral:
		return text(unescape(f.text)), nil
	case f.kind == atom:
		return parseAtom(f)
	case len(f.items) == 2 && f.items[1].is("RoundingMode"): // SPouT's (RNE RoundingMode)
		if e, ok := constants[f.items[0].text]; ok && e.Sort.Kind == RoundingMode {
			return &e, nil
		}
	case f.startsWith("_") && len(f.items) > 2:
		return parseIndexed(f.items[1], f.items[2:])
	}
	return nil, nil
}

func text(runes []rune) *Expr {
	sort := Sort{Kind: String}
	return &Expr{Sort: sort, value: &Value{Sort: sort, Text: runes}}
}

func parseAtom(f form) (*Expr, error) {
	if e, ok := constants[f.text]; ok {
		return &e, nil
	}
	sort, digits, base := Sort{Kind: Int}, f.text, 10
	switch whole, fraction, point := strings.Cut(strings.TrimPrefix(f.text, "-"), "."); {
	case strings.HasPrefix(f.text, "#x"):
		sort, digits, base = Bits(4*(len(f.text)-2)), f.text[2:], 16
	case strings.HasPrefix(f.text, "#b"):
		sort, digits, base = Bits(len(f.text)-2), f.text[2:], 2
	case !isNumeral(whole), point && !isNumeral(fraction):
		return nil, nil
	case point && len(f.text) <= MaxWidth:
		whole = strings.TrimLeft(whole, "0")
		if whole == "" {
			whole = "0"
		}
		e := &Expr{Sort: Sort{Kind: Real}, op: whole + "." + fraction}
		if f.text[0] == '-' {
			return apply("-", nil, []*Expr{e})
		}
		return e, nil
	}
	if sort.Width > MaxWidth || len(digits) > MaxWidth {
		return nil, fmt.Errorf("%v has more than %d bits or digits", f, MaxWidth)
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok || base != 10 && strings.ContainsAny(digits, "+-") {
		return nil, fmt.Errorf("%v is not a number", f)
	}
	return number(sort, n), nil
}

var specialFloats = map[string]float64{"+zero": 0, "-zero": math.Copysign(0, -1), "+oo": math.Inf(1), "-oo": math.Inf(-1), "NaN": math.NaN()}

// parseIndexed reads (_ bv5 32), (_ NaN 8 24) and their like.
func parseIndexed(name form, rest []form) (*Expr, error) {
	if digits, ok := strings.CutPrefix(name.text, "bv"); ok && isNumeral(digits) && len(digits) <= MaxWidth && len(rest) == 1 {
		n, _ := new(big.Int).SetString(digits, 10)
		width, err := rest[0].index(1, MaxWidth)
		if err != nil {
			return nil, err
		}
		return number(Bits(width), n), nil
	}
	if name.is("char") && len(rest) == 1 {
		const lastCode = 0x2ffff
		if code, _ := parseConstant(rest[0]); code != nil && code.Sort.Kind == BitVec && code.value.Number.Cmp(big.NewInt(lastCode)) <= 0 {
			return text([]rune{rune(code.value.Number.Int64())}), nil
		}
	}
	x, special := specialFloats[name.text]
	if !special || len(rest) != 2 {
		return nil, fmt.Errorf("%v with %d indices is not a constant", name, len(rest))
	}
	indices, err := parseIndices(rest)
	if err != nil {
		return nil, err
	}
	sort, err := floatSort(indices[0], indices[1])
	if err != nil {
		return nil, err
	}
	bits := math.Float64bits(x)
	if sort == Float32 {
		bits = uint64(math.Float32bits(float32(x)))
	}
	return number(sort, new(big.Int).SetUint64(bits)), nil
}

// fold returns the literal for (- 5), (fp #b0 #b... #b...) and ((_ to_fp 8 24) #x...), and any other expression as it is.
func fold(e *Expr) *Expr {
	if e.op != "fp" && (len(e.args) != 1 || e.op != "to_fp" && e.op != "-") {
		return e
	}
	n := new(big.Int)
	for _, arg := range e.args {
		if arg.value == nil {
			return e
		}
		n.Add(n.Lsh(n, uint(arg.Sort.Width)), arg.value.Number)
	}
	if e.op == "-" {
		n.Neg(n)
	}
	return number(e.Sort, n)
}
