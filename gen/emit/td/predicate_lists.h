// The `Predicates` of one fragment. A list that is more than two floors gets a
// name if several forms use it.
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

bool predicates_can_be_said(PredicateLists *lists, const Variant *variant);
// Defines the name of the variant's list, if it is due one and has none yet.
void write_predicates_name(PredicateLists *lists, const Variant *variant);
// The assignment for a `let`, or "" if the variant needs no predicate.
const char *predicates_let(PredicateLists *lists, const Variant *variant);

#endif
