// The stand-in NVPTX target with the predicates of LLVM's main branch.

include "standin.td"

class StandInFeature : Predicate<"Subtarget->hasFeature(NVPTX::" # NAME # ")">;

// More than the real target has. The selection check knows which exist.
foreach number = 10...199 in {
  def PTX # number : StandInFeature;
  foreach letter = ["", "a", "f"] in
    def SM # number # letter : StandInFeature;
}

class PredOr<list<Predicate> sides>
    : Predicate<!interleave(!foreach(side, sides, "(" # side.CondString # ")"),
                            " || ")>;

class PredNot<Predicate denied> : Predicate<"!(" # denied.CondString # ")">;

include "NVPTXIntrinsics.td"
