// Finds an installed LLVM and its programs.
#ifndef PTXSPEC_LLVM_INSTALLATION_H
#define PTXSPEC_LLVM_INSTALLATION_H

#include "tools/toolchain.h"

typedef struct Llvm {
  const char *bin;     // Absolute.
  const char *include; // It holds llvm/IR/Intrinsics.td; NULL if none does.
  const char *version;
  int release;
  bool is_build_tree; // It is not installed, so it need not be a release.
} Llvm;

// --llvm-bin, else the folder of llvm-config-N, llvm-config or llc on PATH. A
// release older than any we support is passed over, or refused in --llvm-bin.
const Llvm *toolchain_llvm(Toolchain *toolchain);
// A program of that LLVM, with its version: "llc", "clang", "FileCheck". "lit"
// is also looked for as llvm-lit, and on PATH. It warns if there is only an
// LLVM that is too old.
const Tool *toolchain_llvm_tool(Toolchain *toolchain, const char *name);

#endif
