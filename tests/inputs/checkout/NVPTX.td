// A stand-in for the back end's top file, which no package has. As there, the
// instructions come through NVPTXInstrInfo.td, which ends by including
// NVPTXIntrinsics.td.

include "llvm/Target/Target.td"

include "NVPTXRegisterInfo.td"
include "NVPTXInstrInfo.td"

def NVPTXInstrInfo : InstrInfo;
def NVPTX : Target { let InstructionSet = NVPTXInstrInfo; }
