package foreign

import (
	"hash/fnv"
	"slices"

	"clew/internal/platform/wire"
)

// Append adds the request's encoding to b. ForeignCall.java and RequestGraph.java in package jvm read it.
// The interpreter counts the encoding's length as steps, so a change to it changes what a seeded run finds.
func (r *Request) Append(b []byte) []byte {
	w := (*wire.Writer)(&b)
	w.Int(int(r.Action)).Text(r.Class).Text(r.Name).Text(r.Desc).Text(r.Caller).Text(r.Initializer)
	w.Int(r.Repeat).Long(idOf(r.Setting))
	wire.PutNumbers(w, r.Args).Int(len(r.Objects))
	for i := range r.Objects {
		o := &r.Objects[i]
		w.Int(int(o.Kind)).Int(int(o.Traits)).Text(o.Class).Text(o.Name).Long(idOf(o.Origin.Call)).Int(o.Origin.Index)
		wire.PutNumbers(w, o.Cells)
	}
	return b
}

// noCall is the ID that stands for a nil [Call]. Real IDs are odd.
const noCall = 0

func idOf(c *Call) int64 {
	if c == nil {
		return noCall
	}
	return int64(c.ID)
}

// NewCall makes an immutable call of a request, given its encoding.
func NewCall(r *Request, encoded []byte, method string, lasting bool) *Call {
	hash := fnv.New64a()
	_, _ = hash.Write(encoded) // A hash never fails.
	c := &Call{ID: hash.Sum64() | 1, Bytes: slices.Clone(encoded), Method: method, Lasting: lasting}
	need := func(earlier *Call) {
		if earlier != nil && !slices.Contains(c.Needs, earlier) {
			c.Needs = append(c.Needs, earlier)
		}
	}
	need(r.Setting)
	for i := range r.Objects {
		need(r.Objects[i].Origin.Call)
	}
	return c
}

// ReadReply decodes the JVM's reply to a call, which Fallback.java and ReplyGraph.java write.
func ReadReply(c *Call, in *wire.Reader) (*Reply, error) {
	r := &Reply{Call: c, Ending: Ending(in.Int())}
	switch r.Ending {
	case Returned, Threw:
		r.Varies, r.Result = in.Bool(), uint64(in.Long())
		r.Objects = wire.List(in, func(in *wire.Reader) Object {
			return Object{
				Kind: ObjectKind(in.Int()), Traits: Traits(in.Int()), Index: in.Int(),
				Class: in.Text(), Name: in.Text(), Cells: wire.Numbers[uint64](in),
			}
		})
		for i := range r.Objects {
			r.Objects[i].Identity = uint32(in.Long())
		}
	case Refused, Stopped:
		r.Reason = in.Text()
	default:
		return nil, wire.ErrGarbled
	}
	return r, in.Finish()
}
