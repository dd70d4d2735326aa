// Finds an installed LLVM and its programs.
#ifndef PTXSPEC_LLVM_INSTALLATION_H
#define PTXSPEC_LLVM_INSTALLATION_H

#include "tools/toolchain.h"
#include "llvm/release.h"

typedef struct Llvm {
  const char *bin;     // Absolute.
  const char *include; // It holds llvm/IR/Intrinsics.td; NULL if none does.
  const char *version;
  int release;
  bool is_build_tree; // It is not installed, so it may be any revision.
} Llvm;

// Returns the LLVM in --llvm-bin, or else in the folder of llvm-config-N,
// llvm-config or llc on PATH. An unsupported old release is skipped on PATH,
// and is an error in --llvm-bin.
const Llvm *toolchain_llvm(Toolchain *toolchain);
// Returns a program of that LLVM, such as "llc", "clang" or "FileCheck", with
// its version. "lit" is also looked for as llvm-lit, and on PATH. Warns if the
// only LLVM is too old.
const Tool *toolchain_llvm_tool(Toolchain *toolchain, const char *name);

// Returns the nearest entry of the table of releases, with the installed LLVM's
// own release number.
LlvmRelease installed_release(const Llvm *llvm);

#endif
