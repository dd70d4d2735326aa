// Reads from a tree's own files how a patch for it must be written.
#ifndef PTXSPEC_PATCH_CONVENTIONS_H
#define PTXSPEC_PATCH_CONVENTIONS_H

#include "patch/tree.h"

// Returns the table entry for the checkout's LLVM release, overridden by each
// convention that the checkout's files show. Returns NULL if it reported a
// failure.
const LlvmRelease *read_conventions(const Tree *tree);

#endif
