// A stand-in for the NVPTX target: as much of it as a selection fragment refers
// to, so that llvm-tblgen can read one without LLVM's sources. The file for
// each LLVM release includes this one, adds its predicates, and includes the
// fragments as NVPTXIntrinsics.td.

include "llvm/Target/Target.td"

class StandInRegister<string name> : Register<name> {
  let Namespace = "NVPTX";
}

class NVPTXRegClass<list<ValueType> types, int bits_, string register>
    : RegisterClass<"NVPTX", types, bits_, (add !cast<Register>(register))>;

foreach width = [1, 16, 32, 64, 128] in
  def StandInR # width : StandInRegister<"%r" # width>;

def B1 : NVPTXRegClass<[i1], 8, "StandInR1">;
def B16 : NVPTXRegClass<[i16, f16, bf16], 16, "StandInR16">;
def B32 : NVPTXRegClass<[i32, f32, v2f16, v2bf16, v2i16, v4i8], 32,
                        "StandInR32">;
def B64 : NVPTXRegClass<[i64, f64, v2f32], 64, "StandInR64">;
def B128 : NVPTXRegClass<[i128], 128, "StandInR128">;

// An address of either width: a base and a constant offset.
def addr : ComplexPattern<pAny, 2, "SelectADDR">;
def StandInBase : Operand<pAny>;
def ADDR : Operand<pAny> {
  let PrintMethod = "printMemOperand";
  let MIOperandInfo = (ops StandInBase, i32imm);
}

class NVPTXInst<dag results, dag inputs, string text, list<dag> patterns = []>
    : Instruction {
  let Namespace = "NVPTX";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = patterns;
}

// Writes operands as they appear in an asm string, joined by `separator`.
class StandInOperands<dag operands, string separator> {
  string text = !interleave(
      !foreach(i, !range(!size(operands)),
               !if(!eq(!getdagarg<DAGOperand>(operands, i), ADDR),
                   "[$" # !getdagname(operands, i) # "]",
                   "$" # !getdagname(operands, i))),
      separator);
}

class StandInSyntax<string mnemonic, dag results, dag inputs> {
  list<string> parts = !filter(part, [StandInOperands<results, "|">.text,
                                      StandInOperands<inputs, ", ">.text],
                               !not(!empty(part)));
  string text = mnemonic # !if(!empty(parts), "", " \t") #
                !interleave(parts, ", ") # ";";
}

// Takes only the mnemonic, and writes the operands after it.
class BasicNVPTXInst<dag results, dag inputs, string mnemonic,
                     list<dag> patterns = []>
    : NVPTXInst<results, inputs, StandInSyntax<mnemonic, results, inputs>.text,
                patterns>;

// The names of `count` registers: "r0", "r1", ...
class RegSeq<int count, string stem> {
  list<string> ret = !foreach(i, !range(count), stem # i);
}

// llvm-tblgen refuses a target that has no instruction of its own.
def StandInNop : NVPTXInst<(outs), (ins), "">;

def NVPTXInstrInfo : InstrInfo;
def NVPTX : Target {
  let InstructionSet = NVPTXInstrInfo;
}
