// A stand-in for the main branch, where each target and version is a predicate.
// The names are those that its NVPTXIntrinsics.td uses. sm_101 is gone.

include "NVPTXInstrFormats.td"

defm : RemapAllTargetPseudoPointerOperands<B64>;

class Feature : Predicate<"Subtarget->hasFeature(NVPTX::" # NAME # ")">;

foreach version = [32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71, 72,
                   73, 74, 75, 76, 77, 78, 80, 81, 82, 83, 84, 85, 86, 87, 88,
                   90, 91, 92, 93, 94, 95] in
  def PTX # version : Feature;

foreach number = [20, 21, 30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75,
                  80, 86, 87, 88, 89, 90] in
  def SM # number : Feature;
def SM90a : Feature;
foreach number = [100, 103, 107, 110, 120, 121] in
  foreach kind = ["", "f", "a"] in
    def SM # number # kind : Feature;

class PredOr<list<Predicate> any>
    : Predicate<!interleave(!foreach(one, any, "(" # one.CondString # ")"),
                            " || ")>;
class PredNot<Predicate one> : Predicate<"!(" # one.CondString # ")">;

// These are guesses from how NVPTXIntrinsics.td uses them.
def B32Op : Operand<Any>;
class RegTyInfo<Operand either> { Operand RegOrImm = either; }
def I16RT : RegTyInfo<Operand<i16>>;
def I64RT : RegTyInfo<Operand<i64>>;
def F64RT : RegTyInfo<Operand<f64>>;
def as_target : SDNodeXForm<imm, "return selectPossiblyImm(N);">;
def reg_or_imm : PatLeaf<(imm), "", as_target>;
def reg_or_fpimm : PatLeaf<(fpimm), "", as_target>;

include "NVPTXIntrinsics.td"
