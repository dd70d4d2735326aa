/// Returns the index of the argument whose address space selects the
/// intrinsic's instruction.
static std::optional<unsigned> getOverloadedPointerArg(unsigned IID) {
  switch (IID) {
  default:
    return std::nullopt;
  }
}

/// Describes a memory operand for an intrinsic in getOverloadedPointerArg, so
/// that patterns can read its address space. The operand has no value and no
/// size, so it may alias any other access.
static std::optional<TargetLowering::IntrinsicInfo>
getOverloadedPointerInfo(const CallBase &Call, unsigned IID) {
  const std::optional<unsigned> Arg = getOverloadedPointerArg(IID);
  if (!Arg)
    return std::nullopt;

  TargetLowering::IntrinsicInfo Info;
  Info.opc =
      Call.getType()->isVoidTy() ? ISD::INTRINSIC_VOID : ISD::INTRINSIC_W_CHAIN;
  Info.memVT = MVT::i8;
  Info.size = MemoryLocation::UnknownSize;
  Info.fallbackAddressSpace =
      Call.getArgOperand(*Arg)->getType()->getPointerAddressSpace();
  if (!Call.onlyWritesMemory())
    Info.flags |= MachineMemOperand::MOLoad;
  if (!Call.onlyReadsMemory())
    Info.flags |= MachineMemOperand::MOStore;
  return Info;
}
