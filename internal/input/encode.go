package input

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf16"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// FormatVersion is that of the JSON form of an input, which docs/inputs.md describes.
const FormatVersion = 1

type inputJSON struct {
	Version int       `json:"version"`
	Target  *nodeJSON `json:"target"`
}

// A nodeJSON is a [Node], or null if that is. It names no step or type by its position, which would differ between builds.
type nodeJSON struct {
	// SameAs is the label of an earlier argument.
	SameAs string `json:"sameAs,omitempty"`
	// Object is a node's Label. With Again, the node is a reference, and the rest is its Original.
	Object uint32 `json:"object,omitempty"`
	Again  bool   `json:"again,omitempty"`

	// Type is the descriptor of a literal or an array.
	Type string `json:"type,omitempty"`
	// Value is a scalar, or a string that is valid UTF-16. Values has the scalars of any other string, or of an array.
	Value    *string     `json:"value,omitempty"`
	Values   []string    `json:"values,omitempty"`
	Elements []*nodeJSON `json:"elements,omitempty"`

	stepJSON
	// Signature only tells apart steps that are otherwise the same.
	Signature string               `json:"signature,omitempty"`
	Args      map[string]*nodeJSON `json:"args,omitempty"`
	Calls     []*nodeJSON          `json:"calls,omitempty"`
}

// A stepJSON identifies a step among those that could stand in its place.
type stepJSON struct {
	Kind       string `json:"kind,omitempty"`
	Class      string `json:"class,omitempty"`
	Name       string `json:"name,omitempty"`
	Descriptor string `json:"descriptor,omitempty"`
	Static     bool   `json:"static,omitempty"`
}

func (s *Step) identity() stepJSON {
	return stepJSON{s.Kind.Name(), s.Member.Class, s.Member.Name, s.Member.Desc, s.Member.Static}
}

// A Labeler is a [Kind] whose steps have parameters that their member's descriptor does not fix, such as the replies
// of each method of a stub. Another build of the subject may have others, or have them in another order.
type Labeler interface {
	// Labels names the step's parameters, each by the member that it is for. Further labels may follow, for members
	// that exist but get no argument in this Space.
	Labels(s *Step) []string
}

// Numbered returns the labels of n parameters that a descriptor fixes: their numbers from 1, after a prefix.
func Numbered(prefix string, n int) (labels []string) {
	for i := range n {
		labels = append(labels, prefix+"#"+strconv.Itoa(i+1))
	}
	return labels
}

func (s *Step) labels() []string {
	if labeler, ok := s.Kind.(Labeler); ok {
		return labeler.Labels(s)
	} else if s.HasReceiver {
		return append([]string{"this"}, Numbered("", len(s.Params)-1)...)
	}
	return Numbered("", len(s.Params))
}

// MarshalJSON writes the input in the form that [Space.Decode] reads. It leaves out the target's SetUp, which comes from the Space.
func (in *Input) MarshalJSON() ([]byte, error) {
	return json.Marshal(inputJSON{FormatVersion, encodeCall(in.Mended().Root)})
}

func encodeCall(n *Node) *nodeJSON {
	out := &nodeJSON{Object: n.Label, stepJSON: n.Step.identity(), Signature: n.Step.Signature, Args: map[string]*nodeJSON{}}
	labels := n.Step.labels()
	for i, child := range n.Children {
		switch {
		case child.IsReference():
			out.Args[labels[i]] = encodeCall(child.Original)
			out.Args[labels[i]].Again = true
		case child.IsAlias():
			out.Args[labels[i]] = &nodeJSON{SameAs: labels[n.Step.Aliases[i][child.Alias-1]]}
		default:
			out.Args[labels[i]] = encodeValue(child)
		}
	}
	for _, call := range n.Calls {
		out.Calls = append(out.Calls, encodeCall(call))
	}
	return out
}

func encodeValue(n *Node) *nodeJSON {
	if n.Null {
		return nil
	}
	t := n.Type
	out := &nodeJSON{Type: t.Desc}
	switch t.Shape {
	case Primitive, Box:
		out.Value = new(formatScalar(t.Primitive, n.Bits))
	case String, PrimitiveArray:
		if runes := utf16.Decode(n.Text()); t.Shape == String && slices.Equal(utf16.Encode(runes), n.Text()) {
			out.Value = new(string(runes))
			break
		}
		for _, bits := range n.Values {
			out.Values = append(out.Values, formatScalar(t.Primitive, bits))
		}
	case ReferenceArray, Replies:
		for _, child := range n.Children {
			out.Elements = append(out.Elements, encodeValue(child))
		}
	case Object:
		return encodeCall(n)
	}
	return out
}

// nanFormat keeps the bits of a NaN, which a subject can read.
const nanFormat = "NaN(%x)"

// formatScalar gives text, since JSON's numbers have no NaN, and many readers round a long.
func formatScalar(primitive byte, bits uint64) string {
	switch sort := vm.SortOf(primitive); {
	case sort == term.Bool:
		return strconv.FormatBool(bits != 0)
	case !sort.IsFloat():
		return strconv.FormatInt(int64(bits), 10)
	case math.IsNaN(sort.Decode(bits)):
		return fmt.Sprintf(nanFormat, bits)
	default:
		return strconv.FormatFloat(sort.Decode(bits), 'g', -1, sort.Width())
	}
}

// parseScalar undoes formatScalar.
func parseScalar(primitive byte, text string) (bits uint64, ok bool) {
	sort := vm.SortOf(primitive)
	if sort == term.Bool {
		return vm.Bool(text == "true").Bits, text == "true" || text == "false"
	} else if !sort.IsFloat() {
		n, err := strconv.ParseInt(text, 10, 64)
		return uint64(n), err == nil && sort.Bounds().Has(n)
	}
	if _, err := fmt.Sscanf(text, nanFormat, &bits); err == nil {
		return bits, bits>>sort.Width() == 0 && math.IsNaN(sort.Decode(bits))
	}
	x, err := strconv.ParseFloat(text, sort.Width())
	return sort.Encode(x), err == nil
}
