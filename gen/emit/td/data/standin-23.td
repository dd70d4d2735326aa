// The stand-in NVPTX target for LLVM 23, which has the predicates of LLVM 22.

include "standin-22.td"
