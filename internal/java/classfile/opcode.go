package classfile

import "fmt"

// An Opcode names an operation. It has its number in the JVMS; where several encodings are folded into one Opcode,
// it has the number of one of them.
type Opcode uint8

// The opcodes that [Code.Decode] yields.
const (
	OpNop             Opcode = 0
	OpAconstNull      Opcode = 1
	OpIconst          Opcode = 3
	OpLconst          Opcode = 9
	OpFconst          Opcode = 11
	OpDconst          Opcode = 14
	OpLdc             Opcode = 18
	OpIload           Opcode = 21
	OpLload           Opcode = 22
	OpFload           Opcode = 23
	OpDload           Opcode = 24
	OpAload           Opcode = 25
	OpIaload          Opcode = 46
	OpLaload          Opcode = 47
	OpFaload          Opcode = 48
	OpDaload          Opcode = 49
	OpAaload          Opcode = 50
	OpBaload          Opcode = 51
	OpCaload          Opcode = 52
	OpSaload          Opcode = 53
	OpIstore          Opcode = 54
	OpLstore          Opcode = 55
	OpFstore          Opcode = 56
	OpDstore          Opcode = 57
	OpAstore          Opcode = 58
	OpIastore         Opcode = 79
	OpLastore         Opcode = 80
	OpFastore         Opcode = 81
	OpDastore         Opcode = 82
	OpAastore         Opcode = 83
	OpBastore         Opcode = 84
	OpCastore         Opcode = 85
	OpSastore         Opcode = 86
	OpPop             Opcode = 87
	OpPop2            Opcode = 88
	OpDup             Opcode = 89
	OpDupX1           Opcode = 90
	OpDupX2           Opcode = 91
	OpDup2            Opcode = 92
	OpDup2X1          Opcode = 93
	OpDup2X2          Opcode = 94
	OpSwap            Opcode = 95
	OpIadd            Opcode = 96
	OpLadd            Opcode = 97
	OpFadd            Opcode = 98
	OpDadd            Opcode = 99
	OpIsub            Opcode = 100
	OpLsub            Opcode = 101
	OpFsub            Opcode = 102
	OpDsub            Opcode = 103
	OpImul            Opcode = 104
	OpLmul            Opcode = 105
	OpFmul            Opcode = 106
	OpDmul            Opcode = 107
	OpIdiv            Opcode = 108
	OpLdiv            Opcode = 109
	OpFdiv            Opcode = 110
	OpDdiv            Opcode = 111
	OpIrem            Opcode = 112
	OpLrem            Opcode = 113
	OpFrem            Opcode = 114
	OpDrem            Opcode = 115
	OpIneg            Opcode = 116
	OpLneg            Opcode = 117
	OpFneg            Opcode = 118
	OpDneg            Opcode = 119
	OpIshl            Opcode = 120
	OpLshl            Opcode = 121
	OpIshr            Opcode = 122
	OpLshr            Opcode = 123
	OpIushr           Opcode = 124
	OpLushr           Opcode = 125
	OpIand            Opcode = 126
	OpLand            Opcode = 127
	OpIor             Opcode = 128
	OpLor             Opcode = 129
	OpIxor            Opcode = 130
	OpLxor            Opcode = 131
	OpIinc            Opcode = 132
	OpI2l             Opcode = 133
	OpI2f             Opcode = 134
	OpI2d             Opcode = 135
	OpL2i             Opcode = 136
	OpL2f             Opcode = 137
	OpL2d             Opcode = 138
	OpF2i             Opcode = 139
	OpF2l             Opcode = 140
	OpF2d             Opcode = 141
	OpD2i             Opcode = 142
	OpD2l             Opcode = 143
	OpD2f             Opcode = 144
	OpI2b             Opcode = 145
	OpI2c             Opcode = 146
	OpI2s             Opcode = 147
	OpLcmp            Opcode = 148
	OpFcmpl           Opcode = 149
	OpFcmpg           Opcode = 150
	OpDcmpl           Opcode = 151
	OpDcmpg           Opcode = 152
	OpIfeq            Opcode = 153
	OpIfne            Opcode = 154
	OpIflt            Opcode = 155
	OpIfge            Opcode = 156
	OpIfgt            Opcode = 157
	OpIfle            Opcode = 158
	OpIfIcmpeq        Opcode = 159
	OpIfIcmpne        Opcode = 160
	OpIfIcmplt        Opcode = 161
	OpIfIcmpge        Opcode = 162
	OpIfIcmpgt        Opcode = 163
	OpIfIcmple        Opcode = 164
	OpIfAcmpeq        Opcode = 165
	OpIfAcmpne        Opcode = 166
	OpGoto            Opcode = 167
	OpJsr             Opcode = 168
	OpRet             Opcode = 169
	OpSwitch          Opcode = 170
	OpIreturn         Opcode = 172
	OpLreturn         Opcode = 173
	OpFreturn         Opcode = 174
	OpDreturn         Opcode = 175
	OpAreturn         Opcode = 176
	OpReturn          Opcode = 177
	OpGetstatic       Opcode = 178
	OpPutstatic       Opcode = 179
	OpGetfield        Opcode = 180
	OpPutfield        Opcode = 181
	OpInvokevirtual   Opcode = 182
	OpInvokespecial   Opcode = 183
	OpInvokestatic    Opcode = 184
	OpInvokeinterface Opcode = 185
	OpInvokedynamic   Opcode = 186
	OpNew             Opcode = 187
	OpNewarray        Opcode = 188
	OpAnewarray       Opcode = 189
	OpArraylength     Opcode = 190
	OpAthrow          Opcode = 191
	OpCheckcast       Opcode = 192
	OpInstanceof      Opcode = 193
	OpMonitorenter    Opcode = 194
	OpMonitorexit     Opcode = 195
	OpMultianewarray  Opcode = 197
	OpIfnull          Opcode = 198
	OpIfnonnull       Opcode = 199
)

var mnemonics = [256]string{
	OpNop: "nop", OpAconstNull: "aconst_null", OpIconst: "iconst", OpLconst: "lconst", OpFconst: "fconst",
	OpDconst: "dconst", OpLdc: "ldc", OpIload: "iload", OpLload: "lload", OpFload: "fload", OpDload: "dload",
	OpAload: "aload", OpIaload: "iaload", OpLaload: "laload", OpFaload: "faload", OpDaload: "daload",
	OpAaload: "aaload", OpBaload: "baload", OpCaload: "caload", OpSaload: "saload", OpIstore: "istore",
	OpLstore: "lstore", OpFstore: "fstore", OpDstore: "dstore", OpAstore: "astore", OpIastore: "iastore",
	OpLastore: "lastore", OpFastore: "fastore", OpDastore: "dastore", OpAastore: "aastore", OpBastore: "bastore",
	OpCastore: "castore", OpSastore: "sastore", OpPop: "pop", OpPop2: "pop2", OpDup: "dup", OpDupX1: "dup_x1",
	OpDupX2: "dup_x2", OpDup2: "dup2", OpDup2X1: "dup2_x1", OpDup2X2: "dup2_x2", OpSwap: "swap", OpIadd: "iadd",
	OpLadd: "ladd", OpFadd: "fadd", OpDadd: "dadd", OpIsub: "isub", OpLsub: "lsub", OpFsub: "fsub", OpDsub: "dsub",
	OpImul: "imul", OpLmul: "lmul", OpFmul: "fmul", OpDmul: "dmul", OpIdiv: "idiv", OpLdiv: "ldiv", OpFdiv: "fdiv",
	OpDdiv: "ddiv", OpIrem: "irem", OpLrem: "lrem", OpFrem: "frem", OpDrem: "drem", OpIneg: "ineg", OpLneg: "lneg",
	OpFneg: "fneg", OpDneg: "dneg", OpIshl: "ishl", OpLshl: "lshl", OpIshr: "ishr", OpLshr: "lshr",
	OpIushr: "iushr", OpLushr: "lushr", OpIand: "iand", OpLand: "land", OpIor: "ior", OpLor: "lor", OpIxor: "ixor",
	OpLxor: "lxor", OpIinc: "iinc", OpI2l: "i2l", OpI2f: "i2f", OpI2d: "i2d", OpL2i: "l2i", OpL2f: "l2f",
	OpL2d: "l2d", OpF2i: "f2i", OpF2l: "f2l", OpF2d: "f2d", OpD2i: "d2i", OpD2l: "d2l", OpD2f: "d2f", OpI2b: "i2b",
	OpI2c: "i2c", OpI2s: "i2s", OpLcmp: "lcmp", OpFcmpl: "fcmpl", OpFcmpg: "fcmpg", OpDcmpl: "dcmpl",
	OpDcmpg: "dcmpg", OpIfeq: "ifeq", OpIfne: "ifne", OpIflt: "iflt", OpIfge: "ifge", OpIfgt: "ifgt",
	OpIfle: "ifle", OpIfIcmpeq: "if_icmpeq", OpIfIcmpne: "if_icmpne", OpIfIcmplt: "if_icmplt",
	OpIfIcmpge: "if_icmpge", OpIfIcmpgt: "if_icmpgt", OpIfIcmple: "if_icmple", OpIfAcmpeq: "if_acmpeq",
	OpIfAcmpne: "if_acmpne", OpGoto: "goto", OpJsr: "jsr", OpRet: "ret", OpSwitch: "switch", OpIreturn: "ireturn",
	OpLreturn: "lreturn", OpFreturn: "freturn", OpDreturn: "dreturn", OpAreturn: "areturn", OpReturn: "return",
	OpGetstatic: "getstatic", OpPutstatic: "putstatic", OpGetfield: "getfield", OpPutfield: "putfield",
	OpInvokevirtual: "invokevirtual", OpInvokespecial: "invokespecial", OpInvokestatic: "invokestatic",
	OpInvokeinterface: "invokeinterface", OpInvokedynamic: "invokedynamic", OpNew: "new", OpNewarray: "newarray",
	OpAnewarray: "anewarray", OpArraylength: "arraylength", OpAthrow: "athrow", OpCheckcast: "checkcast",
	OpInstanceof: "instanceof", OpMonitorenter: "monitorenter", OpMonitorexit: "monitorexit",
	OpMultianewarray: "multianewarray", OpIfnull: "ifnull", OpIfnonnull: "ifnonnull",
}

// String returns the mnemonic.
func (op Opcode) String() string {
	if mnemonics[op] == "" {
		return fmt.Sprintf("opcode %d", uint8(op))
	}
	return mnemonics[op]
}

// IsConditional reports whether op either jumps to its target or goes on to the next instruction.
func (op Opcode) IsConditional() bool {
	return OpIfeq <= op && op <= OpIfAcmpne || op == OpIfnull || op == OpIfnonnull
}

// IsJump reports whether an instruction with this opcode has a Target.
func (op Opcode) IsJump() bool { return op.IsConditional() || op == OpGoto || op == OpJsr }

// IsReturn reports whether op is one of the six return instructions.
func (op Opcode) IsReturn() bool { return OpIreturn <= op && op <= OpReturn }

// IsInvoke reports whether op is one of the five invoke instructions.
func (op Opcode) IsInvoke() bool { return OpInvokevirtual <= op && op <= OpInvokedynamic }
