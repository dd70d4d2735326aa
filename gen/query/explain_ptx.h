// How `explain` reads and matches PTX, for explain_find.c.
#ifndef PTXSPEC_QUERY_EXPLAIN_PTX_H
#define PTXSPEC_QUERY_EXPLAIN_PTX_H

#include "ptx/asm.h"
#include "ptx/match.h"
#include "query/explain.h"

typedef struct PastedPtx {
  FoundAsm found; // Bare PTX is one statement here, with no arguments.
  bool is_asm;    // The text has the `asm` keyword.
  PtxInstructions instructions; // From all the statements.
} PastedPtx;

// Reads what was typed as PTX, whether it is bare, quoted or asm statements.
PastedPtx explain_read_ptx(Arena *arena, const char *typed);

// Adds a look-up for each legal instruction, and reports the others. Returns
// false, and reports nothing, if the specs have none of the mnemonics.
bool explain_find_ptx(Diagnostics *diagnostics, PtxMatcher *matcher,
                      const PastedPtx *pasted, Lookups *lookups);

// Adds "did you mean" for the nearest names, which lack the prefix.
void explain_suggest(Diagnostic *diagnostic, const char *prefix,
                     Strings nearest);

#endif
