// `ptxspec list`: the variants that pass a filter, as text or as JSON.
#ifndef PTXSPEC_QUERY_LIST_H
#define PTXSPEC_QUERY_LIST_H

#include "base/buffer.h"
#include "model/model.h"

#include <stdio.h>

// A zeroed one passes every variant.
typedef struct ListFilter {
  const Target *target;
  PtxVersion ptx;
  const char *name; // A glob for a whole name; with no wildcard, for a part.
} ListFilter;

typedef struct Listing {
  Variants variants;
  // The intrinsics with no instruction. They pass no target or version.
  Intrinsics declared;
} Listing;

Listing list_select(Arena *arena, const Model *model, ListFilter filter);

// One line for each variant: its PTX and what it requires.
void list_write_text(Buffer *out, Variants variants);
// Writes a variant at a time, and stops at the stream's first error.
void list_write_json(FILE *stream, const Isa *isa, Listing listing);

#endif
