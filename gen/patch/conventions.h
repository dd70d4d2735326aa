// Reads from a tree's own files how a patch for it must be written.
#ifndef PTXSPEC_PATCH_CONVENTIONS_H
#define PTXSPEC_PATCH_CONVENTIONS_H

#include "patch/tree.h"

// The row of the tree's release, with each convention that the tree shows in
// place of the row's. Returns NULL if it reported a failure.
const LlvmRelease *read_conventions(const Tree *tree);

#endif
