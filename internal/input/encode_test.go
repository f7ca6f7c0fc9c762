package input_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/vm"
)

func cart(t *testing.T, build string) (*input.Space, *execute.Executor) {
	t.Helper()
	options := roomy
	options.Package, options.Contracts, options.Mockito = "shop", true, true
	return load(t, build, "shop/Cart", options)
}

func marshal(t *testing.T, in *input.Input) []byte {
	t.Helper()
	data, err := json.Marshal(in)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestJSONGivesTheSameTest(t *testing.T) {
	shapesSpace, _ := shapes(t, roomy)
	cartSpace, _ := cart(t, "cart1")
	kinds := map[string]bool{}
	for _, space := range []*input.Space{shapesSpace, cartSpace} {
		sample(space, func(in *input.Input) {
			in.Root.Visit(func(n *input.Node) {
				if n.Step != nil {
					kinds[strings.TrimPrefix(fmt.Sprintf("%T", n.Step.Kind), "*")] = true
				}
			})
			data := marshal(t, in)
			again, err := space.Decode(data)
			if err != nil {
				t.Fatalf("%s: %v", data, err)
			}
			if !reflect.DeepEqual(in.Test(), again.Test()) {
				t.Fatalf("%s gives another test (-want +got):\n%s", data, cmp.Diff(in.Test(), again.Test()))
			}
		})
	}
	want := strings.Fields(`step.assignment step.call step.classLiteral step.constant step.constructor step.echoes
		step.injected step.mock step.returns step.stub step.subtype step.throws`)
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(kinds))); diff != "" {
		t.Errorf("kinds of step in the sample (-want +got):\n%s", diff)
	}
}

func TestInputsRunOnAnotherBuild(t *testing.T) {
	first, firstExecutor := cart(t, "cart1")
	second, secondExecutor := cart(t, "cart2")
	run := func(e *execute.Executor, in *input.Input) string {
		r := e.Run(t.Context(), in, vm.Limits{Steps: 1e6})
		if r.Status != vm.Finished || !r.Called {
			return fmt.Sprint(r.Status, r.Called)
		}
		outcome := e.Outcome()
		return fmt.Sprint(outcome.Value, outcome.Exception)
	}
	outcomes, refused := map[string]bool{}, 0
	sample(first, func(in *input.Input) {
		moved, err := second.Decode(marshal(t, in))
		if strings.Contains(in.String(), "clear") {
			if missing, ok := errors.AsType[*input.MissingError](err); !ok || missing.Member != "shop.Cart.clear()V" {
				t.Fatalf("%v: got %v, want an error that names clear", in, err)
			}
			refused++
			return
		}
		if err != nil {
			t.Fatalf("%v: %v", in, err)
		}
		want, got := run(firstExecutor, in), run(secondExecutor, moved)
		if got != want {
			t.Fatalf("%v\ngives %s, but on the second build\n%v\ngives %s", in, want, moved, got)
		}
		outcomes[got] = true
	})
	if len(outcomes) < 30 || refused < 30 {
		t.Errorf("only %d outcomes were compared, and %d inputs refused", len(outcomes), refused)
	}
}

// stored is in the documented format, so it must stay readable.
const stored = `{"version": 1, "target": {
	"kind": "call", "class": "shop/Cart", "name": "add", "descriptor": "(Lshop/Cart$Item;)V", "args": {
		"this": {"kind": "new", "class": "shop/Cart", "name": "<init>", "descriptor": "(I)V", "args": {
			"#1": {"type": "I", "value": "7"},
			"shop.Cart.prices:Lshop/Prices;#1": {"kind": "mock", "class": "shop/Prices", "name": "<init>", "descriptor": "()V", "args": {
				"shop.Prices.of(Ljava/lang/String;)I": {"elements": [{"kind": "return", "descriptor": "I", "args": {"#1": {"type": "I", "value": "3"}}}]}}}}},
		"#1": null}}}`

func TestDecodeSaysWhatIsWrong(t *testing.T) {
	space, _ := cart(t, "cart1")
	in, err := space.Decode([]byte(stored))
	if err != nil {
		t.Fatal(err)
	}
	steps := in.Test().Steps
	if len(steps) != 4 || steps[0].Answers[0].Replies[0].Value.Bits != 3 || steps[1].Args[0].Bits != 7 || steps[3].Member.Name != "add" {
		t.Errorf("the stored input reads as\n%v", in)
	}
	for _, c := range []struct{ old, new, want string }{
		{`"version": 1`, `"version": 2`, "the input has format 2"},
		{`"target"`, `"other"`, "the input has no target"},
		{`null}}}`, ``, "the input is malformed"},
		{`"add"`, `"remove"`, "the input needs shop.Cart.remove(Lshop/Cart$Item;)V, which is gone"},
		{`"(I)V"`, `"(J)V"`, "argument this of shop.Cart.add(Lshop/Cart$Item;)V: the input needs shop.Cart.<init>(J)V"},
		{`Cart.prices`, `Cart.taxes`, "the input needs shop.Cart.taxes:Lshop/Prices;"},
		{`Prices.of`, `Prices.at`, "the input needs shop.Prices.at(Ljava/lang/String;)I"},
		{`"7"`, `"2147483648"`, `"2147483648" is no int`},
		{`{"type": "I", "value": "7"}`, `null`, "it may not be null"},
		{`{"type": "I", "value": "7"}`, `{"type": "J", "value": "7"}`, "it is no int"},
		{`"#1": null`, `"#1": {"sameAs": "this"}`, "it cannot be the same object as this"},
	} {
		if _, err := space.Decode([]byte(strings.Replace(stored, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

func TestJSONKeepsOddValues(t *testing.T) {
	space, _ := shapes(t, roomy)
	for _, target := range space.Targets {
		in := space.Simplest(target)
		switch args := in.Root.Children; target.Method.Name {
		case "numbers":
			args[3].Bits, args[4].Bits, args[5].Bits = 1<<63|1, 0x7fc00123, 1<<63 // a long that no double holds, a NaN, and -0.0
		case "arrays":
			args[3].Children = []*input.Node{{Type: args[3].Type.Element, Values: []uint64{'a', 0xd800}}} // half a surrogate pair
		}
		again, err := space.Decode(marshal(t, in))
		if err != nil || !reflect.DeepEqual(in.Test(), again.Test()) {
			t.Errorf("%v reads back as %v, %v", in, again, err)
		}
	}
}
