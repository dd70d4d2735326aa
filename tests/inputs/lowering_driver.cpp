// Runs a patched NVPTXISelLowering.cpp inside LLVM's own legalizers, on a
// SelectionDAG of the installed NVPTX target.
//
//   lowering_driver 22|main CPU < declarations.ll
//
// Each declaration stands for the intrinsic whose ID is its "id" attribute. A
// value marked `inreg` fits one register, and any other vector or i128 comes
// from, or goes to, a register for each part. A line is printed for each: the
// node that is left, its operands, its memory operand, and which of its results
// reaches each register.
#include "IntrinsicsNVPTX.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#define GET_SDNODE_ENUM
#define GET_SDNODE_DESC
#include "NVPTXGenSDNodeInfo.inc"

using namespace llvm;
using MemoryInfo = TargetLowering::IntrinsicInfo;

namespace release22 {
#include "22/llvm/lib/Target/NVPTX/NVPTXISelLowering.cpp"
} // namespace release22

namespace trunk {
#include "main/llvm/lib/Target/NVPTX/NVPTXISelLowering.cpp"

bool NVPTXTargetLowering::getTgtMemIntrinsic(IntrinsicInfo &Info,
                                             const CallBase &I,
                                             MachineFunction &MF,
                                             unsigned Intrinsic) const {
  SmallVector<IntrinsicInfo> Infos;
  getTgtMemIntrinsic(Infos, I, MF, Intrinsic);
  if (!Infos.empty())
    Info = Infos.front();
  return !Infos.empty();
}
} // namespace trunk

struct NodeInfo : SelectionDAGGenTargetInfo {
  NodeInfo() : SelectionDAGGenTargetInfo(NVPTXGenSDNodeInfo) {}
};

struct CallBuilder {
  SelectionDAG &DAG;
  const SDLoc DL;
  unsigned Inputs = 0, Outputs = 0;

  SDValue input(EVT VT, bool IsWhole) {
    if (IsWhole || (!VT.isVector() && VT != MVT::i128))
      return DAG.getCopyFromReg(DAG.getEntryNode(), DL,
                                Register::index2VirtReg(Inputs++), VT);
    SmallVector<SDValue> Parts(VT.isVector() ? VT.getVectorNumElements() : 2);
    for (SDValue &Part : Parts)
      Part = input(VT.isVector() ? VT.getScalarType() : MVT::i64, true);
    return DAG.getNode(VT.isVector() ? ISD::BUILD_VECTOR : ISD::BUILD_PAIR, DL,
                       VT, Parts);
  }

  void output(SDValue Value, bool IsWhole) {
    SmallVector<SDValue> Parts;
    if (Value.getValueType() == MVT::i128) {
      const auto [Lo, Hi] = DAG.SplitScalar(Value, DL, MVT::i64, MVT::i64);
      Parts = {Lo, Hi};
    } else if (Value.getValueType().isVector() && !IsWhole) {
      DAG.ExtractVectorElements(Value, Parts);
    } else {
      Parts = {Value};
    }
    for (const SDValue Part : Parts)
      DAG.setRoot(DAG.getCopyToReg(DAG.getRoot(), DL,
                                   Register::index2VirtReg(Outputs++), Part));
  }

  // Makes the node as SelectionDAGBuilder::visitTargetIntrinsic does.
  void call(Function &F) {
    const TargetLowering &TLI = DAG.getTargetLoweringInfo();
    const unsigned ID = F.getFnAttributeAsParsedInteger("id");
    const bool HasChain = !F.doesNotAccessMemory();
    SmallVector<SDValue> Ops;
    SmallVector<Value *> Arguments;
    if (HasChain)
      Ops.push_back(DAG.getRoot());
    Ops.push_back(DAG.getTargetConstant(ID, DL, MVT::i64));
    for (const Argument &A : F.args()) {
      const EVT VT = TLI.getValueType(DAG.getDataLayout(), A.getType());
      Arguments.push_back(PoisonValue::get(A.getType()));
      Ops.push_back(A.hasAttribute(Attribute::ImmArg)
                        ? DAG.getTargetConstant(1, DL, VT)
                        : input(VT, A.hasInRegAttr()));
    }
    SmallVector<EVT> VTs;
    ComputeValueVTs(TLI, DAG.getDataLayout(), F.getReturnType(), VTs);
    const unsigned NumResults = VTs.size();
    if (HasChain)
      VTs.push_back(MVT::Other);

    CallInst *Call = CallInst::Create(&F, Arguments);
    MemoryInfo Info;
    const SDValue Node =
        TLI.getTgtMemIntrinsic(Info, *Call, DAG.getMachineFunction(), ID)
            ? DAG.getMemIntrinsicNode(
                  Info.opc, DL, DAG.getVTList(VTs), Ops, Info.memVT,
                  MachinePointerInfo(*Info.fallbackAddressSpace), Info.align,
                  Info.flags, LocationSize::precise(Info.size))
            : DAG.getNode(!HasChain    ? ISD::INTRINSIC_WO_CHAIN
                          : NumResults ? ISD::INTRINSIC_W_CHAIN
                                       : ISD::INTRINSIC_VOID,
                          DL, VTs, Ops);
    Call->deleteValue();
    if (HasChain)
      DAG.setRoot(Node.getValue(NumResults));
    for (unsigned I = 0; I < NumResults; ++I)
      output(Node.getValue(I), F.hasRetAttribute(Attribute::InReg));
  }
};

static unsigned registerOf(const SDNode &Copy) {
  return cast<RegisterSDNode>(Copy.getOperand(1))->getReg().virtRegIndex();
}

// A legal vector is still built and taken apart, until the combiner runs.
static SDValue sourceOf(SDValue Value) {
  if (Value.getOpcode() == ISD::EXTRACT_VECTOR_ELT &&
      Value.getOperand(0).getOpcode() == ISD::BUILD_VECTOR)
    return Value.getOperand(0).getOperand(Value.getConstantOperandVal(1));
  return Value;
}

static void printCall(const SelectionDAG &DAG, const SDNode &N) {
  const bool IsLowered = N.isTargetOpcode();
  if (IsLowered)
    DAG.getSelectionDAGInfo().verifyTargetNode(DAG, &N);
  outs() << (IsLowered ? N.getOperationName(&DAG) : "intrinsic");
  for (const SDValue Op : N.ops()) {
    if (Op.getOpcode() == ISD::CopyFromReg)
      outs() << " in" << registerOf(*Op.getNode()) << ':' << Op.getValueType();
    else if (Op.getOpcode() == ISD::TargetConstant && Op->getAsZExtVal() == 1)
      outs() << " imm";
    else if (Op.getValueType() == MVT::Other)
      outs() << " chain";
    else if (IsLowered)
      outs() << " unexpected";
  }
  if (const auto *Mem = dyn_cast<MemSDNode>(&N))
    outs() << " space=" << Mem->getAddressSpace()
           << (Mem->readMem() ? " load" : "")
           << (Mem->writeMem() ? " store" : "")
           << (Mem->getMemOperand()->getSize().hasValue() ? " sized" : "");
  std::map<unsigned, SDValue> Outputs;
  for (const SDNode &Copy : DAG.allnodes())
    if (Copy.getOpcode() == ISD::CopyToReg)
      Outputs[registerOf(Copy)] = sourceOf(Copy.getOperand(2));
  for (const auto &[Index, Value] : Outputs)
    outs() << " out" << Index << '='
           << (Value.getNode() == &N ? std::to_string(Value.getResNo()) : "?");
  outs() << '\n';
}

int main(int, char **Argv) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  const Triple TT("nvptx64-nvidia-cuda");
  std::string Error;
  const std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(TT, Error)->createTargetMachine(
          TT, Argv[2], "+ptx88", {}, std::nullopt));
  LLVMContext Context;
  SMDiagnostic Diagnostic;
  const std::unique_ptr<Module> M = parseAssemblyFile("-", Diagnostic, Context);
  if (!M) {
    Diagnostic.print(Argv[0], errs());
    return 1;
  }
  M->setDataLayout(TM->createDataLayout());
  MachineModuleInfo MMI(TM.get());
  const NodeInfo Nodes;
  for (Function &F : *M) {
    const TargetSubtargetInfo &STI = *TM->getSubtargetImpl(F);
    const release22::NVPTXTargetLowering Old(*TM, STI);
    const trunk::NVPTXTargetLowering New(*TM, STI);
    MachineFunction MF(F, *TM, STI, MMI.getContext(), 0);
    OptimizationRemarkEmitter Remarks(&F, nullptr);
    SelectionDAG DAG(*TM, CodeGenOptLevel::None);
    DAG.init(MF, Remarks, nullptr, nullptr, nullptr, nullptr, nullptr, MMI,
             nullptr);
    // These are private, so this file is built with -fno-access-control.
    DAG.TLI = StringRef(Argv[1]) == "main"
                  ? static_cast<const TargetLowering *>(&New)
                  : &Old;
    DAG.TSI = &Nodes;

    CallBuilder{DAG, SDLoc()}.call(F);
    DAG.LegalizeTypes();
    DAG.LegalizeVectors();
    DAG.Legalize();
    for (const SDNode &N : DAG.allnodes())
      if (N.isTargetOpcode() || N.getOpcode() == ISD::INTRINSIC_VOID ||
          N.getOpcode() == ISD::INTRINSIC_W_CHAIN ||
          N.getOpcode() == ISD::INTRINSIC_WO_CHAIN)
        printCall(DAG, N);
  }
}
