// The cover is greedy. A box starts as one variant, drops every axis that it
// can, and then gains every value that it can.
#include "model/cover.h"

#include "base/text.h"

// No value holds a control character.
#define ABSENT_KEY "\1"

static bool pattern_has_hole(Arena *arena, const char *pattern,
                             const char *name) {
  const char *start = text_format(arena, "<%s", name);
  for (const char *at = pattern; (at = strstr(at, start)); at++)
    if (!is_word_char(at[strlen(start)]))
      return true;
  return false;
}

static Axis axis_of(Arena *arena, Variants variants, uint32_t index) {
  Axis axis = {.variable = &variants.items[0]->form->variables.items[index],
               .points = NEW_ARRAY(arena, uint32_t, variants.count)};
  Map first_points = {.arena = arena};
  VEC_EACH(const Variant *, variant, variants) {
    const char *value = variant->values[index];
    uint32_t *point = &axis.points[variant_index];
    const uint32_t *first =
        axis.values.count && value == axis.values.items[point[-1]]
            ? &point[-1]
            : map_add(&first_points, value ? value : ABSENT_KEY, point);
    *point = first ? *first : axis.values.count;
    if (!first)
      VEC_PUSH(arena, &axis.values, value);
  }
  return axis;
}

static void find_speaking_axes(Axes *axes) {
  Map owners = {.arena = axes->arena};
  VEC_EACH_REF(Axis *, axis, axes->list) {
    axis->speaks_alone = true;
    VEC_EACH(const char *, value, axis->values) {
      if (!value || axis->variable->is_operand)
        continue;
      Axis *other = *value == '.' ? map_add(&owners, value, axis) : axis;
      if (other)
        axis->speaks_alone = other->speaks_alone = false;
    }
  }
}

Axes axes_of(Arena *arena, Variants variants, AxisChoice choice) {
  Axes axes = {.arena = arena, .variants = variants};
  const Form *form = variants.items[0]->form;
  VEC_EACH(Variable, variable, form->variables) {
    if (!variable.is_derived ||
        (choice == AXES_SPELLED &&
         pattern_has_hole(arena, form->pattern, variable.name)))
      VEC_PUSH(arena, &axes.list, axis_of(arena, variants, variable_index));
  }
  find_speaking_axes(&axes);
  return axes;
}

bool box_holds(const Axes *axes, Box box, uint32_t variant) {
  VEC_EACH_REF(const Axis *, axis, axes->list) {
    const bool *chosen = box.chosen[axis_index];
    if (chosen && !chosen[axis->points[variant]])
      return false;
  }
  return true;
}

static bool box_is_pure(const Axes *axes, const int *groups, Box box) {
  for (uint32_t at = 0; at < axes->variants.count; at++)
    if (groups[at] && groups[at] != box.group && box_holds(axes, box, at))
      return false;
  return true;
}

// Adds each value of one axis that brings only variants of the box's group.
static void widen(const Axes *axes, const int *groups, Box box,
                  uint32_t index) {
  const Axis *axis = &axes->list.items[index];
  bool *chosen = box.chosen[index];
  bool *barred = NEW_ARRAY(axes->arena, bool, axis->values.count);
  box.chosen[index] = NULL;
  for (uint32_t at = 0; at < axes->variants.count; at++) {
    if (!groups[at] || !box_holds(axes, box, at))
      continue;
    uint32_t point = axis->points[at];
    barred[point] |= groups[at] != box.group;
    chosen[point] = !barred[point];
  }
  box.chosen[index] = chosen;
}

static bool axis_decides(const Axes *axes, const int *groups,
                         const Axis *axis) {
  int *group_of_value = NEW_ARRAY(axes->arena, int, axis->values.count);
  for (uint32_t at = 0; at < axes->variants.count; at++) {
    int *group = &group_of_value[axis->points[at]];
    if (!*group)
      *group = groups[at];
    else if (groups[at] && *group != groups[at])
      return false;
  }
  return true;
}

// The shortest axis that alone tells the groups apart, or NULL.
static const Axis *deciding_axis(const Axes *axes, const int *groups) {
  const Axis *best = NULL;
  VEC_EACH_REF(const Axis *, axis, axes->list) {
    if ((!best || axis->values.count < best->values.count) &&
        axis_decides(axes, groups, axis))
      best = axis;
  }
  return best;
}

static Box grow_box(const Axes *axes, const int *groups, uint32_t seed,
                    const Axis *deciding) {
  Box box = {groups[seed], NEW_ARRAY(axes->arena, bool *, axes->list.count)};
  VEC_EACH_REF(const Axis *, axis, axes->list) {
    if (deciding && axis != deciding)
      continue;
    box.chosen[axis_index] = NEW_ARRAY(axes->arena, bool, axis->values.count);
    box.chosen[axis_index][axis->points[seed]] = true;
  }
  for (uint32_t index = axes->list.count; !deciding && index-- > 0;) {
    bool *chosen = box.chosen[index];
    box.chosen[index] = NULL;
    if (!box_is_pure(axes, groups, box))
      box.chosen[index] = chosen;
  }
  for (uint32_t index = 0; index < axes->list.count; index++)
    if (box.chosen[index])
      widen(axes, groups, box, index);
  return box;
}

// Counts the box for each variant in it: `step` is 1 to add it, -1 to drop it.
static void count_box(const Axes *axes, Box box, int *counts, int step) {
  for (uint32_t at = 0; at < axes->variants.count; at++)
    counts[at] += box_holds(axes, box, at) ? step : 0;
}

static bool box_is_needed(const Axes *axes, const int *groups, Box box,
                          const int *counts) {
  for (uint32_t at = 0; at < axes->variants.count; at++)
    if (counts[at] == 1 && groups[at] && box_holds(axes, box, at))
      return true;
  return false;
}

Boxes cover_groups(const Axes *axes, const int *groups, uint32_t limit) {
  const Axis *deciding = deciding_axis(axes, groups);
  int *counts = NEW_ARRAY(axes->arena, int, axes->variants.count);
  Boxes grown = {0};
  for (uint32_t seed = 0; seed < axes->variants.count; seed++) {
    if (counts[seed] > 0 || groups[seed] <= GROUP_IGNORED)
      continue;
    Box box = grow_box(axes, groups, seed, deciding);
    if (grown.count == limit || !box_is_pure(axes, groups, box))
      return (Boxes){0};
    count_box(axes, box, counts, 1);
    VEC_PUSH(axes->arena, &grown, box);
  }
  Boxes needed = {0};
  VEC_EACH(Box, box, grown) {
    if (box_is_needed(axes, groups, box, counts))
      VEC_PUSH(axes->arena, &needed, box);
    else
      count_box(axes, box, counts, -1);
  }
  return needed;
}
