namespace {
/// The node that replaces an intrinsic with vector or i128 values. It has an
/// operand or a result for each register, so that a pattern can match it.
struct SplitIntrinsic {
  unsigned Opcode;
  /// Has one bit per result, followed by one per argument. A set bit marks a
  /// vector that is packed into one register, and so is not split.
  uint64_t PackedMask = 0;
};
} // namespace

static std::optional<SplitIntrinsic> getSplitIntrinsic(unsigned IID) {
  switch (IID) {
  default:
    return std::nullopt;
  }
}

/// Lowers an intrinsic in getSplitIntrinsic to its node, and appends the
/// replacement values to \p Results. Returns false if there is nothing to do.
static bool splitIntrinsic(SDNode *N, SelectionDAG &DAG,
                           SmallVectorImpl<SDValue> &Results) {
  const bool HasChain = N->getOpcode() != ISD::INTRINSIC_WO_CHAIN;
  const std::optional<SplitIntrinsic> Split =
      getSplitIntrinsic(N->getConstantOperandVal(HasChain));
  if (!Split)
    return false;

  const auto NeedsSplit = [&](unsigned Index, EVT VT) {
    const bool IsPacked = Index < 64 && (Split->PackedMask >> Index & 1);
    return VT == MVT::i128 || (VT.isVector() && !IsPacked);
  };
  const SDLoc DL(N);
  const unsigned NumResults = N->getNumValues() - HasChain;

  SmallVector<EVT> VTs;
  for (const unsigned I : llvm::seq(NumResults)) {
    const EVT VT = N->getValueType(I);
    if (!NeedsSplit(I, VT))
      VTs.push_back(VT);
    else if (VT.isVector())
      VTs.append(VT.getVectorNumElements(), VT.getVectorElementType());
    else
      VTs.append(2, MVT::i64);
  }

  SmallVector<SDValue> Ops;
  if (HasChain) {
    VTs.push_back(MVT::Other);
    Ops.push_back(N->getOperand(0));
  }
  for (const auto [I, Arg] : enumerate(N->ops().drop_front(HasChain + 1))) {
    if (!NeedsSplit(NumResults + I, Arg.getValueType())) {
      Ops.push_back(Arg);
    } else if (Arg.getValueType().isVector()) {
      DAG.ExtractVectorElements(Arg, Ops);
    } else {
      const auto [Lo, Hi] = DAG.SplitScalar(Arg, DL, MVT::i64, MVT::i64);
      Ops.append({Lo, Hi});
    }
  }

  // An overload with only scalar values is selected as it is.
  if (VTs.size() == N->getNumValues() && Ops.size() + 1 == N->getNumOperands())
    return false;

  SDValue Node;
  if (const auto *Mem = dyn_cast<MemSDNode>(N))
    Node = DAG.getMemIntrinsicNode(Split->Opcode, DL, DAG.getVTList(VTs), Ops,
                                   Mem->getMemoryVT(), Mem->getMemOperand());
  else
    Node = DAG.getNode(Split->Opcode, DL, VTs, Ops);

  unsigned Next = 0;
  for (const unsigned I : llvm::seq(NumResults)) {
    const EVT VT = N->getValueType(I);
    if (!NeedsSplit(I, VT)) {
      Results.push_back(Node.getValue(Next++));
      continue;
    }
    SmallVector<SDValue> Parts(VT.isVector() ? VT.getVectorNumElements() : 2);
    for (SDValue &Part : Parts)
      Part = Node.getValue(Next++);
    Results.push_back(DAG.getNode(
        VT.isVector() ? ISD::BUILD_VECTOR : ISD::BUILD_PAIR, DL, VT, Parts));
  }
  if (HasChain)
    Results.push_back(Node.getValue(Next));
  return true;
}
