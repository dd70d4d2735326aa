// A stand-in for LLVM 21, which has minimums, and a record for four `a` targets.

include "NVPTXInstrFormats.td"

class hasPTX<int least> : Predicate<"Subtarget->getPTXVersion() >= " # least>;
class hasSM<int least> : Predicate<"Subtarget->getSmVersion() >= " # least>;

foreach number = [90, 100, 101, 120] in
  def hasSM # number # a
      : Predicate<"Subtarget->getSmVersion() == " # number #
                  " && Subtarget->hasArchAccelFeatures()">;

include "NVPTXIntrinsics.td"
