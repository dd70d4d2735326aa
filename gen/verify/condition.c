// Covers the chosen variants with boxes, and writes those as a condition in the
// spec language.
#include "verify/condition.h"

#include "base/text.h"

enum { SHORT_TERMS = 12 };

static bool is_number(const char *value) {
  return *value && strspn(value, "-0123456789") == strlen(value);
}

const char *string_literal(Arena *arena, const char *text) {
  const char *escaped = text_replace(
      arena, text_replace(arena, text, "\\", "\\\\"), "\"", "\\\"");
  return text_format(arena, "\"%s\"", escaped);
}

static const char *literal(Arena *arena, const char *value) {
  return value[0] == '.' || is_number(value) ? value
                                             : string_literal(arena, value);
}

static const char *test_text(Arena *arena, const Axis *axis,
                             const bool *chosen) {
  const char *name = axis->variable->name;
  // A list cannot contain "absent", so a test that includes it is written as
  // the negation of the other values.
  bool is_negated = false;
  bool is_optional = false;
  bool has_zero = false;
  VEC_EACH(const char *, value, axis->values) {
    is_negated |= !value && chosen[value_index];
    is_optional |= !value;
    has_zero |= text_same(value, "0");
  }
  Strings listed = {0};
  VEC_EACH(const char *, value, axis->values) {
    if (value && chosen[value_index] != is_negated)
      VEC_PUSH(arena, &listed, literal(arena, value));
  }
  if (is_optional && !has_zero && listed.count + 1 == axis->values.count)
    return text_format(arena, "%s%s", is_negated ? "not " : "", name);
  if (listed.count == 1)
    return text_format(arena, "%s %s %s", name,
                       is_negated ? "!=" : "==", listed.items[0]);
  return text_format(arena, "%s%s in {%s}", is_negated ? "not " : "", name,
                     text_join(arena, listed, ", "));
}

static const char *box_text(const Axes *axes, Box box) {
  Strings tests = {0};
  VEC_EACH_REF(const Axis *, axis, axes->list) {
    if (box.chosen[axis_index])
      VEC_PUSH(axes->arena, &tests,
               test_text(axes->arena, axis, box.chosen[axis_index]));
  }
  return text_join(axes->arena, tests, " and ");
}

// Negates the box's last test and makes the others its condition, as in "b !=
// .y if a == .x".
static const char *exclusion_text(const Axes *axes, Box box) {
  Arena *arena = axes->arena;
  uint32_t last = axes->list.count - 1;
  while (!box.chosen[last])
    last--;
  const Axis *axis = &axes->list.items[last];
  bool *chosen = box.chosen[last];
  bool *allowed = NEW_ARRAY(arena, bool, axis->values.count);
  for (uint32_t i = 0; i < axis->values.count; i++)
    allowed[i] = !chosen[i];
  box.chosen[last] = NULL;
  const char *rest = box_text(axes, box);
  box.chosen[last] = chosen;
  return text_format(arena, "%s%s%s", test_text(arena, axis, allowed),
                     *rest ? " if " : "", rest);
}

const Condition *condition_between(Arena *arena, Variants chosen,
                                   Variants others) {
  enum { GROUP_CHOSEN = 1 };
  Variants all = chosen.items[0]->form->variants;
  int *groups = NEW_ARRAY(arena, int, all.count);
  Map group_of = {.arena = arena};
  VEC_EACH(const Variant *, variant, all) {
    map_add(&group_of, variant->c_name, &groups[variant_index]);
  }
  VEC_EACH(const Variant *, variant, chosen) {
    *(int *)map_get(&group_of, variant->c_name) = GROUP_CHOSEN;
  }
  VEC_EACH(const Variant *, variant, others) {
    *(int *)map_get(&group_of, variant->c_name) = GROUP_EXCLUDED;
  }
  Axes axes = axes_of(arena, all, AXES_OF_PRODUCT);
  Boxes boxes = cover_groups(&axes, groups, all.count);
  Condition *condition = NEW(arena, Condition);
  condition->taken.arena = arena;
  Strings terms = {0};
  VEC_EACH(Box, box, boxes) {
    // `and` binds more tightly than `or`, but a reader need not know that.
    const char *term = box_text(&axes, box);
    VEC_PUSH(arena, &terms,
             boxes.count > 1 && strstr(term, " and ")
                 ? text_format(arena, "(%s)", term)
                 : term);
    VEC_PUSH(arena, &condition->exclusions, exclusion_text(&axes, box));
    VEC_EACH(const Variant *, variant, all) {
      if (box_holds(&axes, box, variant_index))
        map_add(&condition->taken, variant->c_name, variant);
    }
  }
  condition->text = text_join(arena, terms, " or ");
  condition->is_short = terms.count <= SHORT_TERMS;
  return condition;
}

const char *condition_suffix(Arena *arena, Variants chosen, Variants others) {
  return others.count
             ? text_concat(arena, " if ",
                           condition_between(arena, chosen, others)->text)
             : "";
}

bool condition_takes(const Condition *condition, const Variant *variant) {
  return map_get(&condition->taken, variant->c_name) != NULL;
}
