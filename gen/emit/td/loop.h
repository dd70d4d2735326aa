// Writes definitions that form a complete Cartesian product as one nest of
// `foreach` loops.
#ifndef PTXSPEC_EMIT_TD_LOOP_H
#define PTXSPEC_EMIT_TD_LOOP_H

#include "emit/td/definition.h"

// One factor of a product: a variable of the form, together with those that
// always change with it.
typedef struct LoopDimension {
  const char *name;
  // The number of its values, which are numbered in order of appearance.
  uint32_t count;
  uint32_t *codes; // Each definition's value.
} LoopDimension;

typedef VEC(LoopDimension) LoopDimensions;

// The definitions must have equal text, and there must be one for each
// combination of values. Returns false unless every slot consists of fixed text
// around parts that each depend on a single dimension.
bool loop_of(Arena *arena, Definitions definitions, LoopDimensions dimensions,
             TdStatement *loop);

#endif
