package vm

import (
	"math"

	"clew/internal/ir"
	"clew/internal/term"
)

func i32(v int32) uint64       { return uint64(int64(v)) }
func f32(bits uint64) float32  { return math.Float32frombits(uint32(bits)) }
func f64(bits uint64) float64  { return math.Float64frombits(bits) }
func fromF32(v float32) uint64 { return uint64(math.Float32bits(v)) }
func fromF64(v float64) uint64 { return math.Float64bits(v) }

// interpret runs the top frame until it returns or throws.
//
// Only the common case of each instruction is here. The rest goes to slow, so
// that the loop's variables stay in machine registers.
func (m *Machine) interpret() Value {
	floor := len(m.frames) - 1
frames:
	for {
		f := m.top()
		code, r, ip := f.method.Code, m.regs[f.base:], f.ip
		for {
			in := &code[ip]
			ip++
			if m.fuel--; m.fuel < 0 {
				f.ip = ip
				if m.refuel(); m.tracing {
					m.shadowStep(f, in)
				}
			}
			switch in.Op {
			case ir.Move:
				r[in.A] = r[in.B]
			case ir.IAdd:
				r[in.A] = i32(int32(r[in.B]) + int32(r[in.C]))
			case ir.ISub:
				r[in.A] = i32(int32(r[in.B]) - int32(r[in.C]))
			case ir.IMul:
				r[in.A] = i32(int32(r[in.B]) * int32(r[in.C]))
			case ir.IDiv:
				if int32(r[in.C]) == 0 {
					goto slow
				}
				r[in.A] = i32(int32(r[in.B]) / int32(r[in.C]))
			case ir.IRem:
				if int32(r[in.C]) == 0 {
					goto slow
				}
				r[in.A] = i32(int32(r[in.B]) % int32(r[in.C]))
			case ir.IShl:
				r[in.A] = i32(int32(r[in.B]) << (r[in.C] & 31))
			case ir.IShr:
				r[in.A] = i32(int32(r[in.B]) >> (r[in.C] & 31))
			case ir.IUShr:
				r[in.A] = i32(int32(uint32(r[in.B]) >> (r[in.C] & 31)))
			case ir.LAdd:
				r[in.A] = r[in.B] + r[in.C]
			case ir.LSub:
				r[in.A] = r[in.B] - r[in.C]
			case ir.LMul:
				r[in.A] = r[in.B] * r[in.C]
			case ir.LDiv:
				if r[in.C] == 0 {
					goto slow
				}
				r[in.A] = uint64(int64(r[in.B]) / int64(r[in.C]))
			case ir.LRem:
				if r[in.C] == 0 {
					goto slow
				}
				r[in.A] = uint64(int64(r[in.B]) % int64(r[in.C]))
			case ir.LShl:
				r[in.A] = r[in.B] << (r[in.C] & 63)
			case ir.LShr:
				r[in.A] = uint64(int64(r[in.B]) >> (r[in.C] & 63))
			case ir.LUShr:
				r[in.A] = r[in.B] >> (r[in.C] & 63)
			case ir.And:
				r[in.A] = r[in.B] & r[in.C]
			case ir.Or:
				r[in.A] = r[in.B] | r[in.C]
			case ir.Xor:
				r[in.A] = r[in.B] ^ r[in.C]
			case ir.FAdd:
				r[in.A] = fromF32(f32(r[in.B]) + f32(r[in.C]))
			case ir.FSub:
				r[in.A] = fromF32(f32(r[in.B]) - f32(r[in.C]))
			case ir.FMul:
				r[in.A] = fromF32(f32(r[in.B]) * f32(r[in.C]))
			case ir.FDiv:
				r[in.A] = fromF32(f32(r[in.B]) / f32(r[in.C]))
			case ir.FRem:
				r[in.A] = fromF32(float32(term.FRem(float64(f32(r[in.B])), float64(f32(r[in.C])))))
			case ir.DAdd:
				r[in.A] = fromF64(f64(r[in.B]) + f64(r[in.C]))
			case ir.DSub:
				r[in.A] = fromF64(f64(r[in.B]) - f64(r[in.C]))
			case ir.DMul:
				r[in.A] = fromF64(f64(r[in.B]) * f64(r[in.C]))
			case ir.DDiv:
				r[in.A] = fromF64(f64(r[in.B]) / f64(r[in.C]))
			case ir.DRem:
				r[in.A] = fromF64(term.FRem(f64(r[in.B]), f64(r[in.C])))
			case ir.Neg:
				r[in.A] = negate(in.Type, r[in.B])
			case ir.Convert:
				r[in.A] = convert(in.Type, in.Arg, r[in.B])
			case ir.Compare:
				r[in.A] = compare(in, r[in.B], r[in.C])

			case ir.IfEq:
				if r[in.A] == r[in.B] {
					ip = in.C
				}
			case ir.IfNe:
				if r[in.A] != r[in.B] {
					ip = in.C
				}
			case ir.IfLt:
				if int64(r[in.A]) < int64(r[in.B]) {
					ip = in.C
				}
			case ir.IfGe:
				if int64(r[in.A]) >= int64(r[in.B]) {
					ip = in.C
				}
			case ir.IfGt:
				if int64(r[in.A]) > int64(r[in.B]) {
					ip = in.C
				}
			case ir.IfLe:
				if int64(r[in.A]) <= int64(r[in.B]) {
					ip = in.C
				}
			case ir.IfFloat:
				if relate(in.Type, r[in.A], r[in.B])&in.Arg != 0 {
					ip = in.C
				}
			case ir.IfSame:
				if m.Same(r[in.A], r[in.B]) == (in.Arg == ir.Equal) {
					ip = in.C
				}
			case ir.Goto:
				ip = in.C
			case ir.Switch:
				table := &f.method.Tables[in.B]
				ip = table.Targets[table.Find(int32(r[in.A]))]

			case ir.Length:
				o := m.objects[r[in.B]]
				if o == nil {
					goto slow
				}
				r[in.A] = uint64(len(o.Data))
			case ir.Load:
				o, i := m.objects[r[in.B]], r[in.C]
				if o == nil || i >= uint64(len(o.Data)) {
					goto slow
				}
				r[in.A] = o.Data[i]
			case ir.Store:
				o, i := m.objects[r[in.B]], r[in.C]
				if o == nil || i >= uint64(len(o.Data)) || o.frozen {
					goto slow
				}
				o.Data[i] = r[in.A]
			case ir.GetSlot:
				o := m.objects[r[in.B]]
				if o == nil {
					goto slow
				}
				r[in.A] = o.Data[in.C]
			case ir.PutSlot:
				o := m.objects[r[in.B]]
				if o == nil || o.frozen {
					goto slow
				}
				o.Data[in.C] = r[in.A]
			case ir.GetGlobal:
				r[in.A] = m.objects[in.B].Data[in.C]

			case ir.Probe:
				m.run.Probes.Add(int(in.C))
			case ir.Watch:
				m.watch(f, in, &code[ip], r)

			case ir.CallStatic, ir.CallSpecial, ir.CallVirtual, ir.CallDynamic:
				f.ip = ip
				if m.call(f, in) {
					continue frames
				}
				if m.thrown != 0 {
					goto unwind
				}
			case ir.Return:
				result := Value{Bits: r[in.A]}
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
			if m.slow(f, in); m.thrown == 0 {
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
