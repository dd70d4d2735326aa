// Finds how one slot's value follows from the dimensions of a product.
#ifndef PTXSPEC_EMIT_TD_TEMPLATE_H
#define PTXSPEC_EMIT_TD_TEMPLATE_H

#include "emit/td/loop.h"

typedef struct LoopProduct {
  Arena *arena;
  Definitions definitions;
  LoopDimensions dimensions;
} LoopProduct;

// A part of a slot's value that one dimension decides.
typedef struct Hole {
  uint32_t dimension;
  size_t begin, end;   // Offsets in the template's sample.
  const char **column; // The part, for each of the dimension's values.
} Hole;

typedef struct SlotTemplate {
  const char *sample; // One definition's value.
  VEC(Hole) holes;    // In order.
} SlotTemplate;

// Returns false unless the template gives every definition's value exactly.
bool template_of_slot(const LoopProduct *product, uint32_t slot,
                      SlotTemplate *template);

static inline bool slot_is_number(SlotKind kind) {
  return kind == SLOT_INTEGER || kind == SLOT_TRUTH;
}

#endif
