// Makes the patch that gives an llvm-project checkout the intrinsics it lacks.
#ifndef PTXSPEC_PATCH_PATCH_H
#define PTXSPEC_PATCH_PATCH_H

#include "base/buffer.h"
#include "patch/tree.h"

typedef enum PatchPart {
  PART_INTRINSICS,
  PART_ISEL,
  PART_LOWERING,
  PART_DOCS,
  PART_TESTS,
  PART_BUILTINS,
  PART_UPGRADE,
  PART_MLIR,
  PART_COUNT
} PatchPart;

// As --emit takes them, in the order above.
Strings patch_part_names(Arena *arena);

typedef struct PatchOptions {
  TreeOptions tree;
  const char *only; // Globs separated by commas, or NULL.
  unsigned parts;   // One bit per PatchPart; 0 for all but PART_MLIR.
  bool is_fork, is_flat;
  // Replace the checkout's own declarations. This implies `is_fork`.
  bool replaces;
  bool is_mail;       // For `git am`.
  const char *author; // Of the mail; NULL to ask git.
} PatchOptions;

// Writes the whole patch to `out`, or nothing if it reports an error.
void make_patch(Diagnostics *diagnostics, const Model *model,
                const PatchOptions *options, Buffer *out);

#endif
