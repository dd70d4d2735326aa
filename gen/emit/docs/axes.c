// Describes a set of values, or a condition that selects some variants, in
// English.
#include "emit/docs/axes.h"

#include "base/text.h"
#include "emit/docs/markup.h"

#include <stdlib.h>

// Nobody would read longer lists, and the bound on boxes keeps the work linear.
enum { MOST_LISTED_VALUES = 40, MOST_BOXES = 40 };

static bool has_values(const Axes *axes, const Axis *axis,
                       const char *const *values) {
  for (uint32_t at = 0; at < axes->variants.count; at++) {
    const char *own = axis->values.items[axis->points[at]];
    if (values[at] && !text_equal(values[at], own ? own : ""))
      return false;
  }
  return true;
}

const Axis *axis_with_values(const Axes *axes, const char *const *values) {
  VEC_EACH_REF(const Axis *, axis, axes->list) {
    if (has_values(axes, axis, values))
      return axis;
  }
  return NULL;
}

// "0..15", if the values are more than a few integers, evenly spaced.
static const char *range_text(Arena *arena, Strings values) {
  enum { SHORTEST_RANGE = 3 };
  if (values.count < SHORTEST_RANGE)
    return NULL;
  int64_t *numbers = NEW_ARRAY(arena, int64_t, values.count);
  VEC_EACH(const char *, value, values) {
    char *end;
    numbers[value_index] = strtoll(value, &end, 10);
    if (*end || end == value)
      return NULL;
  }
  const IntegerSet *set = integer_set_of(arena, numbers, values.count);
  return set->step ? integer_set_text(arena, set) : NULL;
}

typedef struct Choice {
  Strings codes; // Of the chosen values that are present.
  bool has_absent, has_every_present;
} Choice;

static Choice choice_of(Arena *arena, const Axis *axis, const bool *chosen) {
  Choice choice = {.has_every_present = true};
  Strings values = {0};
  VEC_EACH(const char *, value, axis->values) {
    if (chosen && !chosen[value_index])
      choice.has_every_present &= value == NULL;
    else if (value)
      VEC_PUSH(arena, &values, value);
    else
      choice.has_absent = true;
  }
  const char *range = range_text(arena, values);
  VEC_EACH(const char *, value, values) {
    if (value_index == MOST_LISTED_VALUES) {
      uint32_t more = values.count - value_index;
      VEC_PUSH(arena, &choice.codes, text_format(arena, "%u more", more));
      break;
    }
    const char *shown = value[strspn(value, " ")] ? value : "\"\"";
    VEC_PUSH(arena, &choice.codes, prose_code(arena, range ? range : shown));
    if (range)
      break;
  }
  return choice;
}

const char *axis_values_text(Arena *arena, const Axis *axis,
                             const bool *chosen) {
  Choice choice = choice_of(arena, axis, chosen);
  if (axis->variable->is_operand && choice.codes.count)
    choice.codes.items[0] = "present";
  if (choice.has_absent)
    VEC_PUSH(arena, &choice.codes, "absent");
  return text_series(arena, choice.codes, "or");
}

// Returns the name to use when an axis is absent: its only value if that is
// unambiguous, or else the variable's name.
static const char *absent_name(const Axis *axis) {
  const char *const *values = axis->values.items;
  if (axis->values.count == 2 && axis->speaks_alone)
    return values[0] ? values[0] : values[1];
  return axis->variable->name;
}

const char *axis_term(Arena *arena, const Axis *axis, const bool *chosen) {
  Choice choice = choice_of(arena, axis, chosen);
  const char *name = prose_code(arena, axis->variable->name);
  if (choice.has_every_present && choice.codes.count > 2)
    return text_format(arena, "any %s", name);
  if (!axis->speaks_alone && choice.codes.count)
    choice.codes.items[0] =
        text_format(arena, "%s = %s", name, choice.codes.items[0]);
  if (choice.has_absent)
    VEC_PUSH(arena, &choice.codes,
             text_format(arena, "no " CODE("%s"), absent_name(axis)));
  return text_series(arena, choice.codes, "or");
}

// A "no" goes last, where it cannot seem to cover the next term too.
static Strings with_denials_last(Arena *arena, Strings terms) {
  Strings sorted = {0};
  for (int is_denial = 0; is_denial <= 1; is_denial++) {
    VEC_EACH(const char *, term, terms) {
      if (text_starts_with(term, "no ") == is_denial)
        VEC_PUSH(arena, &sorted, term);
    }
  }
  return sorted;
}

const char *terms_text(Arena *arena, Strings terms) {
  terms = with_denials_last(arena, terms);
  VEC_EACH(const char *, term, terms) {
    if (strstr(term, " or "))
      return text_join(arena, terms, ", and ");
  }
  return text_series(arena, terms, "and");
}

static const char *box_text(const Axes *axes, Box box) {
  Strings terms = {0};
  VEC_EACH_REF(const Axis *, axis, axes->list) {
    if (box.chosen[axis_index])
      VEC_PUSH(axes->arena, &terms,
               axis_term(axes->arena, axis, box.chosen[axis_index]));
  }
  return terms_text(axes->arena, terms);
}

Cases cases_of(const Axes *axes, const char *const *outcomes) {
  Arena *arena = axes->arena;
  Cases cases = {0};
  int *groups = NEW_ARRAY(arena, int, axes->variants.count);
  Map first_groups = {.arena = arena};
  for (uint32_t at = 0; at < axes->variants.count; at++) {
    if (!outcomes[at])
      continue;
    const int *first = at > 0 && outcomes[at] == outcomes[at - 1]
                           ? &groups[at - 1]
                           : map_add(&first_groups, outcomes[at], &groups[at]);
    if (!first)
      VEC_PUSH(arena, &cases, (Case){outcomes[at], NULL});
    groups[at] = first ? *first : (int)cases.count;
  }
  if (cases.count < 2 || cases.count > MOST_BOXES)
    return cases;
  Boxes boxes = cover_groups(axes, groups, MOST_BOXES);
  VEC_EACH(Box, box, boxes) {
    const char **condition = &cases.items[box.group - 1].condition;
    const char *text = box_text(axes, box);
    *condition = *condition
                     ? text_format(arena, "%s; or with %s", *condition, text)
                     : text;
  }
  return cases;
}
