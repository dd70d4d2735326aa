// Visits the combinations of a form's values that make variants, in order.
#ifndef PTXSPEC_EXPAND_WALK_H
#define PTXSPEC_EXPAND_WALK_H

#include "expand/plan.h"

typedef enum CostKind {
  // A partial combination that a `where` rejects counts as one.
  COST_COMBINATIONS,
  COST_TERMS, // The names and literals evaluated to choose among them.
  COST_VARIANTS,
  COST_KIND_COUNT
} CostKind;

typedef struct Cost {
  uint64_t of[COST_KIND_COUNT];
} Cost;

typedef struct Walk Walk;

// The walk ends early once it has cost more than `budget`, unless that is NULL.
Walk *start_walk(Plan *plan, const Cost *budget);
// Sets the plan's current values to those of the next variant. Returns false at
// the end, and once the plan is broken.
bool next_variant(Walk *walk);
Cost walk_cost(const Walk *walk);
// The index of the current value of one of the plan's dimensions.
uint64_t walk_position(const Walk *walk, uint32_t dimension);

#endif
