// The stand-in NVPTX target with the predicates of LLVM 21.

include "standin.td"

class hasPTX<int ptx> : Predicate<"Subtarget->getPTXVersion() >= " # ptx>;
class hasSM<int sm> : Predicate<"Subtarget->getSmVersion() >= " # sm>;

def hasArchAccelFeatures : Predicate<"Subtarget->hasArchAccelFeatures()">;

// This defines more records than the real target has, so that this file need
// not know which of them exist.
foreach sm = 10...199 in
  def hasSM # sm # a : Predicate<"Subtarget->getSmVersion() == " # sm #
                                 " && Subtarget->hasArchAccelFeatures()">;

include "NVPTXIntrinsics.td"
