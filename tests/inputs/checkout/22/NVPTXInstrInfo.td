// A stand-in for LLVM 22 and 23, which have minimums and lists of targets.

include "NVPTXInstrFormats.td"

defm : RemapAllTargetPseudoPointerOperands<B64>;

class hasPTX<int least> : Predicate<"Subtarget->getPTXVersion() >= " # least>;
class hasSM<int least> : Predicate<"Subtarget->getSmVersion() >= " # least>;

class Listed<string method, int least, list<int> targets>
    : Predicate<"Subtarget->" # method # "(" # least # ", {" #
                !interleave(targets, ", ") # "})">;
class PTXWithFamilySMs<int least, list<int> targets>
    : Listed<"hasPTXWithFamilySMs", least, targets>;
class PTXWithAccelSMs<int least, list<int> targets>
    : Listed<"hasPTXWithAccelSMs", least, targets>;

include "NVPTXIntrinsics.td"
