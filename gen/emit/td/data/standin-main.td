// The stand-in NVPTX target with the predicates of LLVM's main branch.

include "standin.td"

class StandInFeature : Predicate<"Subtarget->hasFeature(NVPTX::" # NAME # ")">;

// This defines more records than the real target has. The selection check knows
// which of them exist.
foreach number = 10...199 in {
  def PTX # number : StandInFeature;
  foreach letter = ["", "a", "f"] in
    def SM # number # letter : StandInFeature;
}

class PredOr<list<Predicate> sides>
    : Predicate<!interleave(!foreach(side, sides, "(" # side.CondString # ")"),
                            " || ")>;

class PredNot<Predicate denied> : Predicate<"!(" # denied.CondString # ")">;

// Operands that hold either a register or a constant, and the PatLeafs that a
// result pattern uses for them.
def B32Op : Operand<Any>;
class StandInType { Operand RegOrImm = Operand<Any>; }
foreach type = ["I16", "I64", "F64"] in
  def type # RT : StandInType;

def StandInConstant : SDNodeXForm<imm, "return selectPossiblyImm(N);">;
def reg_or_imm : PatLeaf<(imm), "", StandInConstant>;
def reg_or_fpimm : PatLeaf<(fpimm), "", StandInConstant>;

include "NVPTXIntrinsics.td"
