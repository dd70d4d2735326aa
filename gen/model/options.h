// Options are modifiers that change neither a variant's operands, its effects
// nor its intrinsic, such as cache hints. They make no variants of their own.
// Any number of them may be combined, if each pair of them may.
#ifndef PTXSPEC_MODEL_OPTIONS_H
#define PTXSPEC_MODEL_OPTIONS_H

#include "model/availability.h"

// The suffix that is added to a variant's C name for the wrapper that takes
// options.
#define WITH_OPTIONS "_with"

typedef struct ModifierOption {
  const char *name; // The name in its `option` statement: "eviction".
  // The index of that name among the form's options, in syntax order.
  uint32_t position;
  const char *modifier; // With its dot.
  Span span;            // Its `option` statement.
} ModifierOption;

// The options that one variant takes. Variants may share one table.
typedef struct OptionTable {
  VEC(ModifierOption) list;   // In the order of the syntax; never empty.
  const Availability **needs; // See options_need.
} OptionTable;

// What the options at two indexes require together, besides what the variant
// does; NULL if they exclude each other. Give one index twice for one option.
static inline const Availability *options_need(const OptionTable *table,
                                               uint32_t a, uint32_t b) {
  return table->needs[(a * table->list.count) + b];
}

#endif
