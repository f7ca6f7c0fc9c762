package vm

import (
	"math"

	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

func i32(v int32) uint64       { return uint64(int64(v)) }
func f32(bits uint64) float32  { return math.Float32frombits(uint32(bits)) }
func f64(bits uint64) float64  { return math.Float64frombits(bits) }
func fromF32(v float32) uint64 { return uint64(math.Float32bits(v)) }
func fromF64(v float64) uint64 { return math.Float64bits(v) }

// A window is the registers from a frame's base on. Its size spares a 16-bit index the check of its bounds.
type window [1 << 16]uint64

// interpret runs the top frame until it returns or throws.
//
// Only the common case of each instruction is here. The rest goes to slow, so
// that the loop's variables stay in machine registers.
func (m *Machine) interpret() Value {
	floor := len(m.frames) - 1
frames:
	for {
		f := m.top()
		code, r, ip := f.method.Code, (*window)(m.regs[f.base:]), f.ip
		for {
			in := &code[ip]
			ip++
			m.fuel--
			if m.fuel < 0 {
				f.ip = ip
				m.refuel()
				if m.tracing && m.traceStep(f, in) {
					ip = f.ip
					continue
				}
			}
			switch in.Op {
			case ir.Move:
				r[uint16(in.A)] = r[uint16(in.B)]
			case ir.IAdd:
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) + int32(r[uint16(in.C)]))
			case ir.ISub:
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) - int32(r[uint16(in.C)]))
			case ir.IMul:
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) * int32(r[uint16(in.C)]))
			case ir.IDiv:
				if int32(r[uint16(in.C)]) == 0 {
					goto slow
				}
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) / int32(r[uint16(in.C)]))
			case ir.IRem:
				if int32(r[uint16(in.C)]) == 0 {
					goto slow
				}
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) % int32(r[uint16(in.C)]))
			case ir.IShl:
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) << (r[uint16(in.C)] & 31))
			case ir.IShr:
				r[uint16(in.A)] = i32(int32(r[uint16(in.B)]) >> (r[uint16(in.C)] & 31))
			case ir.IUShr:
				r[uint16(in.A)] = i32(int32(uint32(r[uint16(in.B)]) >> (r[uint16(in.C)] & 31)))
			case ir.LAdd:
				r[uint16(in.A)] = r[uint16(in.B)] + r[uint16(in.C)]
			case ir.LSub:
				r[uint16(in.A)] = r[uint16(in.B)] - r[uint16(in.C)]
			case ir.LMul:
				r[uint16(in.A)] = r[uint16(in.B)] * r[uint16(in.C)]
			case ir.LDiv:
				if r[uint16(in.C)] == 0 {
					goto slow
				}
				r[uint16(in.A)] = uint64(int64(r[uint16(in.B)]) / int64(r[uint16(in.C)]))
			case ir.LRem:
				if r[uint16(in.C)] == 0 {
					goto slow
				}
				r[uint16(in.A)] = uint64(int64(r[uint16(in.B)]) % int64(r[uint16(in.C)]))
			case ir.LShl:
				r[uint16(in.A)] = r[uint16(in.B)] << (r[uint16(in.C)] & 63)
			case ir.LShr:
				r[uint16(in.A)] = uint64(int64(r[uint16(in.B)]) >> (r[uint16(in.C)] & 63))
			case ir.LUShr:
				r[uint16(in.A)] = r[uint16(in.B)] >> (r[uint16(in.C)] & 63)
			case ir.And:
				r[uint16(in.A)] = r[uint16(in.B)] & r[uint16(in.C)]
			case ir.Or:
				r[uint16(in.A)] = r[uint16(in.B)] | r[uint16(in.C)]
			case ir.Xor:
				r[uint16(in.A)] = r[uint16(in.B)] ^ r[uint16(in.C)]
			case ir.FAdd:
				r[uint16(in.A)] = fromF32(f32(r[uint16(in.B)]) + f32(r[uint16(in.C)]))
			case ir.FSub:
				r[uint16(in.A)] = fromF32(f32(r[uint16(in.B)]) - f32(r[uint16(in.C)]))
			case ir.FMul:
				r[uint16(in.A)] = fromF32(f32(r[uint16(in.B)]) * f32(r[uint16(in.C)]))
			case ir.FDiv:
				r[uint16(in.A)] = fromF32(f32(r[uint16(in.B)]) / f32(r[uint16(in.C)]))
			case ir.FRem:
				r[uint16(in.A)] = fromF32(float32(term.FRem(float64(f32(r[uint16(in.B)])), float64(f32(r[uint16(in.C)])))))
			case ir.DAdd:
				r[uint16(in.A)] = fromF64(f64(r[uint16(in.B)]) + f64(r[uint16(in.C)]))
			case ir.DSub:
				r[uint16(in.A)] = fromF64(f64(r[uint16(in.B)]) - f64(r[uint16(in.C)]))
			case ir.DMul:
				r[uint16(in.A)] = fromF64(f64(r[uint16(in.B)]) * f64(r[uint16(in.C)]))
			case ir.DDiv:
				r[uint16(in.A)] = fromF64(f64(r[uint16(in.B)]) / f64(r[uint16(in.C)]))
			case ir.DRem:
				r[uint16(in.A)] = fromF64(term.FRem(f64(r[uint16(in.B)]), f64(r[uint16(in.C)])))
			case ir.Neg:
				r[uint16(in.A)] = negate(in.Type, r[uint16(in.B)])
			case ir.Convert:
				r[uint16(in.A)] = convert(in.Type, in.Arg, r[uint16(in.B)])
			case ir.Compare:
				r[uint16(in.A)] = compare(in, r[uint16(in.B)], r[uint16(in.C)])

			case ir.IfEq:
				if r[uint16(in.A)] == r[uint16(in.B)] {
					ip = in.C
				}
			case ir.IfNe:
				if r[uint16(in.A)] != r[uint16(in.B)] {
					ip = in.C
				}
			case ir.IfLt:
				if int64(r[uint16(in.A)]) < int64(r[uint16(in.B)]) {
					ip = in.C
				}
			case ir.IfGe:
				if int64(r[uint16(in.A)]) >= int64(r[uint16(in.B)]) {
					ip = in.C
				}
			case ir.IfGt:
				if int64(r[uint16(in.A)]) > int64(r[uint16(in.B)]) {
					ip = in.C
				}
			case ir.IfLe:
				if int64(r[uint16(in.A)]) <= int64(r[uint16(in.B)]) {
					ip = in.C
				}
			case ir.IfFloat:
				if relate(in.Type, r[uint16(in.A)], r[uint16(in.B)])&in.Arg != 0 {
					ip = in.C
				}
			case ir.IfSame:
				if m.Same(r[uint16(in.A)], r[uint16(in.B)]) == (in.Arg == ir.Equal) {
					ip = in.C
				}
			case ir.Goto:
				ip = in.C
			case ir.Switch:
				table := &f.method.Tables[in.B]
				ip = table.Targets[table.Find(int32(r[uint16(in.A)]))]

			case ir.Length:
				o := m.objects[r[uint16(in.B)]]
				if o == nil {
					goto slow
				}
				r[uint16(in.A)] = uint64(len(o.Data))
			case ir.Load:
				o, i := m.objects[r[uint16(in.B)]], r[uint16(in.C)]
				if o == nil || i >= uint64(len(o.Data)) {
					goto slow
				}
				r[uint16(in.A)] = o.Data[i]
			case ir.Store:
				o, i := m.objects[r[uint16(in.B)]], r[uint16(in.C)]
				if o == nil || i >= uint64(len(o.Data)) || o.frozen {
					goto slow
				}
				o.Data[i] = r[uint16(in.A)]
			case ir.GetSlot:
				o := m.objects[r[uint16(in.B)]]
				if o == nil {
					goto slow
				}
				r[uint16(in.A)] = o.Data[in.C]
			case ir.PutSlot:
				o := m.objects[r[uint16(in.B)]]
				if o == nil || o.frozen {
					goto slow
				}
				o.Data[in.C] = r[uint16(in.A)]
			case ir.GetGlobal:
				r[uint16(in.A)] = m.objects[in.B].Data[in.C]

			case ir.Probe:
				m.run.Probes.Add(int(in.C))
			case ir.Watch:
				m.watch(f, in, &code[ip], r[:])

			case ir.CallStatic, ir.CallSpecial, ir.CallVirtual, ir.CallDynamic:
				f.ip = ip
				if m.call(f, in) {
					continue frames
				}
				if m.thrown != 0 {
					goto unwind
				}
			case ir.Return:
				result := Value{Bits: r[uint16(in.A)]}
				if m.tracing {
					result.Term = m.shadows[f.base+in.A]
				}
				m.frames = m.frames[:len(m.frames)-1]
				if len(m.frames) == floor {
					return result
				}
				if in.Type != 'V' {
					caller := m.top()
					m.assign(caller, caller.method.Code[caller.ip-1].A, result)
				}
				continue frames
			default:
				goto slow
			}
			continue

		slow:
			f.ip = ip
			m.slow(f, in)
			if m.thrown == 0 {
				ip = f.ip
				continue
			}
		unwind:
			if !m.unwind(floor) {
				return Value{}
			}
			continue frames
		}
	}
}
