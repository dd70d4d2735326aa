// `ptxspec explain`: finds variants by any of their names, and says all that
// the model knows of them.
#ifndef PTXSPEC_QUERY_EXPLAIN_H
#define PTXSPEC_QUERY_EXPLAIN_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "model/model.h"

typedef struct Lookup {
  Variants variants; // A declared intrinsic gives its stand-in variants.
  Strings remarks;   // How what was typed differs from what was found.
} Lookup;

typedef VEC(Lookup) Lookups;

// `typed` is PTX, plain IR, or the name of an intrinsic, a record, a builtin, a
// wrapper or a form, as it may be pasted from code. PTX gives a look-up for
// each legal instruction, and the rest give one. What it cannot find, it
// reports with the nearest names.
Lookups explain_find(Diagnostics *diagnostics, const Model *model,
                     const char *typed);

// Returns the beginnings for a FormFilter that selects every form in which
// explain_find could find `typed`.
Strings explain_beginnings(Arena *arena, const char *typed);

void explain_write(Buffer *out, const Isa *isa, Lookups lookups);

#endif
