// A stand-in, which also has what every release's NVPTXInstrInfo.td shares.

class NVPTXInst<dag defs, dag uses, string text, list<dag> match = []>
    : Instruction {
  let Namespace = "NVPTX";
  dag OutOperandList = defs;
  dag InOperandList = uses;
  let AsmString = text;
  let Pattern = match;
}

def addr : ComplexPattern<pAny, 2, "SelectADDR">;
def ADDR_base : Operand<pAny>;
def ADDR : Operand<pAny> {
  let PrintMethod = "printMemOperand";
  let MIOperandInfo = (ops ADDR_base, i32imm);
}

// An address goes in brackets. `|` joins the results, and a comma the rest.
class Printed<dag operands> {
  list<string> each = !foreach(n, !range(!size(operands)),
      !subst("NAME", !getdagname(operands, n),
             !if(!eq(!getdagarg<DAGOperand>(operands, n), ADDR), "[$NAME]",
                 "$NAME")));
}

class BasicNVPTXInst<dag defs, dag uses, string opcode, list<dag> match = []>
    : NVPTXInst<defs, uses, "", match> {
  defvar results = !interleave(Printed<defs>.each, "|");
  defvar all = !if(!empty(results), []<string>, [results]) # Printed<uses>.each;
  let AsmString = opcode # !if(!empty(all), "", " \t") #
                  !interleave(all, ", ") # ";";
}
