// Changes statements in a spec's text, and leaves all else as its author wrote
// it: comments, blank lines, indentation and line ends.
#ifndef PTXSPEC_FIX_EDITS_H
#define PTXSPEC_FIX_EDITS_H

#include "syntax/tree.h"

// Offsets are in the Source's text, which has no byte-order mark and no '\r'.
typedef struct SpecEdit {
  uint32_t begin, end;
  const char *text;
} SpecEdit;

typedef struct SpecEdits {
  Arena *arena;
  const Source *source;
  VEC(SpecEdit) list; // They do not overlap.
} SpecEdits;

// Replaces the statements `old`, which belong to one form or one block, with
// `wanted`. A statement that is already as wanted is not touched. If there is
// no old statement, the new ones go before `neighbour`.
void replace_statements(SpecEdits *edits, Statements old, Strings wanted,
                        const Statement *neighbour);
// Gives statements to an `intrinsic` that has none, and perhaps no block.
void fill_block(SpecEdits *edits, const Statement *intrinsic, Strings wanted);

// Writes the file's own bytes with the edits made.
void apply_edits(Buffer *out, const SpecEdits *edits, const char *bytes);

#endif
