// A stand-in for the back end's file, which no package has. It has the
// functions that a patch adds to, under their real names and in their real
// order, and takes its legal types from the installed NVPTX target.
#include "NVPTXISelLowering.h"

NVPTXTargetLowering::NVPTXTargetLowering(const TargetMachine &TM,
                                         const TargetSubtargetInfo &STI)
    : TargetLowering(TM, STI) {
  const TargetLowering &Real = *STI.getTargetLowering();
  for (const MVT VT : MVT::all_valuetypes())
    if (Real.isTypeLegal(VT))
      addRegisterClass(VT, Real.getRegClassFor(VT));

  setOperationAction(ISD::INTRINSIC_W_CHAIN, MVT::Other, Custom);

  computeRegisterProperties(STI.getRegisterInfo());

  // Some integer vectors are lowered already.
  setOperationAction(ISD::INTRINSIC_VOID,
                     {MVT::v2i32, MVT::v4i32, MVT::v8i32, MVT::Other}, Custom);
}

// This comment belongs to the function below it.
static SDValue lowerIntrinsicVoid(SDValue Op, SelectionDAG &DAG) {
  // The real switch over the intrinsic's ID stands here.
  return Op;
}

static SDValue lowerIntrinsicWChain(SDValue Op, SelectionDAG &DAG) {
  // Likewise.
  return Op;
}

static SDValue lowerIntrinsicWOChain(SDValue Op, SelectionDAG &DAG) {
  // Likewise.
  return Op;
}

SDValue NVPTXTargetLowering::LowerOperation(SDValue Op,
                                            SelectionDAG &DAG) const {
  if (Op.getOpcode() == ISD::INTRINSIC_VOID)
    return lowerIntrinsicVoid(Op, DAG);
  if (Op.getOpcode() == ISD::INTRINSIC_W_CHAIN)
    return lowerIntrinsicWChain(Op, DAG);
  return lowerIntrinsicWOChain(Op, DAG);
}

// The intrinsics that have a memory operand.
bool NVPTXTargetLowering::getTgtMemIntrinsic(IntrinsicInfo &Info,
                                             const CallBase &I,
                                             MachineFunction &MF,
                                             unsigned Intrinsic) const {
  return false;
}

static void ReplaceINTRINSIC_W_CHAIN(SDNode *N, SelectionDAG &DAG,
                                     SmallVectorImpl<SDValue> &Results) {
  // The real switch over the intrinsic's ID stands here.
}

void NVPTXTargetLowering::ReplaceNodeResults(SDNode *N,
                                             SmallVectorImpl<SDValue> &Results,
                                             SelectionDAG &DAG) const {
  if (N->getOpcode() != ISD::INTRINSIC_W_CHAIN)
    report_fatal_error("no custom legalization for this node");
  ReplaceINTRINSIC_W_CHAIN(N, DAG, Results);
}
