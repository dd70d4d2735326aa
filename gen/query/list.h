// `ptxspec list`: the variants that pass a filter, as text or as JSON.
#ifndef PTXSPEC_QUERY_LIST_H
#define PTXSPEC_QUERY_LIST_H

#include "base/buffer.h"
#include "model/model.h"

#include <stdio.h>

// A zeroed filter matches every variant.
typedef struct ListFilter {
  const Target *target;
  PtxVersion ptx;
  // A glob that must match a whole name. With no wildcard, it may match any
  // part.
  const char *name;
} ListFilter;

typedef struct Listing {
  Variants variants;
  // The intrinsics with no instruction. A filter on the target or version
  // excludes them.
  Intrinsics declared;
} Listing;

Listing list_select(Arena *arena, const Model *model, ListFilter filter);

// One line for each variant: its PTX and what it requires.
void list_write_text(Buffer *out, Variants variants);
// Writes one variant at a time, and stops at the stream's first error.
void list_write_json(FILE *stream, const Isa *isa, Listing listing);

#endif
