// The stand-in NVPTX target with the predicates of LLVM 22.

include "standin.td"

class hasPTX<int ptx> : Predicate<"Subtarget->getPTXVersion() >= " # ptx>;
class hasSM<int sm> : Predicate<"Subtarget->getSmVersion() >= " # sm>;

class StandInSMList<string kind, int ptx, list<int> sms>
    : Predicate<"Subtarget->hasPTXWith" # kind # "SMs(" # ptx # ", {" #
                !interleave(sms, ", ") # "})">;
class PTXWithAccelSMs<int ptx, list<int> sms>
    : StandInSMList<"Accel", ptx, sms>;
class PTXWithFamilySMs<int ptx, list<int> sms>
    : StandInSMList<"Family", ptx, sms>;

include "NVPTXIntrinsics.td"
