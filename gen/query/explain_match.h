// The inexact ways in which `explain` matches what was typed.
#ifndef PTXSPEC_QUERY_EXPLAIN_MATCH_H
#define PTXSPEC_QUERY_EXPLAIN_MATCH_H

#include "ptx/tokens.h"
#include "query/explain.h"

typedef struct PastedPtx {
  PtxInstructions instructions;
  bool is_asm; // They are those of an asm statement, in C or in LLVM IR.
} PastedPtx;

// Reads what was typed as PTX, whether it is bare, quoted or an asm statement.
PastedPtx explain_read_ptx(Arena *arena, const char *typed);

// Returns false if no variant has the mnemonic. If the instruction is illegal
// in another way, it reports why, and leaves `lookup` with no variants.
bool explain_find_ptx(Diagnostics *diagnostics, const Model *model,
                      const PtxInstruction *instruction, Lookup *lookup);

// The few of `names` that need the fewest changes of a word to be `typed`,
// best first. Words end at `separator`, and the first must be about the same.
Strings explain_nearest(Arena *arena, const char *typed, Strings names,
                        char separator);

#endif
