// The names by which the MLIR test refers to the operations.
#ifndef PTXSPEC_EMIT_UPSTREAM_MLIR_H
#define PTXSPEC_EMIT_UPSTREAM_MLIR_H

#include "emit/upstream/upstream.h"

// Keeps the operations apart from the dialect's hand-written ones, as
// llvm.intr.* are in the LLVM dialect.
#define MNEMONIC_PREFIX "intr."

const char *mlir_argument_name(Arena *arena, const Parameter *parameter);

#endif
