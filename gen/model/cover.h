// Finds short conditions that tell some variants of a form from others. The
// variants are seen as points on the axes of the form's variables, and a
// condition is a union of boxes in that space. Callers put the boxes in words.
#ifndef PTXSPEC_MODEL_COVER_H
#define PTXSPEC_MODEL_COVER_H

#include "model/model.h"

typedef struct Axis {
  const Variable *variable;
  Strings values;    // In order of first use; NULL means absent.
  uint32_t *points;  // For each variant, an index into the values.
  bool speaks_alone; // Its values are modifiers that no other axis has.
} Axis;

typedef struct Axes {
  Arena *arena;
  Variants variants;
  VEC(Axis) list;
} Axes;

// Every variable of the product is an axis. With AXES_SPELLED, so is each `let`
// that the syntax mentions.
typedef enum AxisChoice { AXES_OF_PRODUCT, AXES_SPELLED } AxisChoice;

// The variants are of one form, and there is at least one.
Axes axes_of(Arena *arena, Variants variants, AxisChoice choice);

// Groups of variants are numbered from 1, and these two special groups get no
// boxes.
enum {
  GROUP_IGNORED = 0,  // Any box may hold these variants.
  GROUP_EXCLUDED = -1 // No box may.
};

typedef struct Box {
  int group;
  bool **chosen; // For each axis, a flag for each value; NULL for any value.
} Box;

typedef VEC(Box) Boxes;

// Covers each group with boxes that hold no variant of another group. `groups`
// has a number for each variant. A combination that is not a variant may fall
// in any box. Returns no boxes if it would take more than `limit`.
Boxes cover_groups(const Axes *axes, const int *groups, uint32_t limit);

// `variant` is an index into the variants of the axes.
bool box_holds(const Axes *axes, Box box, uint32_t variant);

#endif
