// Manages the `Predicates` lists of one fragment. A list that says more than a
// minimum PTX version and target is given a name if several forms use it.
#ifndef PTXSPEC_EMIT_TD_PREDICATE_LISTS_H
#define PTXSPEC_EMIT_TD_PREDICATE_LISTS_H

#include "emit/td/writer.h"

typedef struct PredicateLists {
  Writer *writer;
  Map by_availability, by_text;
  uint32_t named_count;
} PredicateLists;

PredicateLists predicate_lists_of(Writer *writer);
// Call this for every form before writing any.
void count_predicate_uses(PredicateLists *lists, const Form *form);

bool predicates_are_expressible(PredicateLists *lists, const Variant *variant);
// Writes the `defvar` that names the variant's list, if the list should have a
// name and has none yet.
void write_predicates_name(PredicateLists *lists, const Variant *variant);
// The assignment for a `let`, or "" if the variant needs no predicate.
const char *predicates_let(PredicateLists *lists, const Variant *variant);

#endif
