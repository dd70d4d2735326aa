// A stand-in. It has no guard, since the driver includes one tree of each kind.
struct NVPTXTargetLowering : TargetLowering {
  NVPTXTargetLowering(const TargetMachine &TM, const TargetSubtargetInfo &STI);
  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  void ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                          SelectionDAG &DAG) const override;
  // A tree defines one of these: LLVM 22 the first, and later ones the second.
  bool getTgtMemIntrinsic(IntrinsicInfo &Info, const CallBase &I,
                          MachineFunction &MF,
                          unsigned Intrinsic) const override;
  void getTgtMemIntrinsic(SmallVectorImpl<IntrinsicInfo> &Infos,
                          const CallBase &I, MachineFunction &MF,
                          unsigned Intrinsic) const;
};
