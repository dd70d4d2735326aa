// The table of a large form's values. Each value is listed with the values of
// earlier variables that it can be combined with.
#include "emit/docs/entry.h"

#include "base/text.h"

// Axes with more values are not compared with others.
enum { MOST_COMPARED_VALUES = 64 };

// For each value of `axis`, adds a term if it goes with only some of `other`'s.
static void add_limits(const Entry *entry, const Axis *axis, const Axis *other,
                       Strings *limits) {
  size_t width = other->values.count;
  bool *seen = NEW_ARRAY(entry->arena, bool, axis->values.count *width);
  for (uint32_t at = 0; at < entry->variants.count; at++)
    seen[axis->points[at] * width + other->points[at]] = true;
  for (uint32_t value = 0; value < axis->values.count; value++) {
    const bool *row = seen + value * width;
    if (memchr(row, false, width))
      VEC_PUSH(entry->arena, &limits[value],
               axis_term(entry->arena, other, row));
  }
}

// Returns, for each value, the values that it can be combined with. Returns
// NULL if the axis has too many values.
static const char **limits_of(const Entry *entry, const Axis *axis) {
  Arena *arena = entry->arena;
  if (axis->values.count > MOST_COMPARED_VALUES)
    return NULL;
  Strings *terms = NEW_ARRAY(arena, Strings, axis->values.count);
  for (const Axis *other = entry->axes.list.items; other < axis; other++)
    if (other->values.count <= MOST_COMPARED_VALUES)
      add_limits(entry, axis, other, terms);
  const char **limits = NEW_ARRAY(arena, const char *, axis->values.count);
  for (uint32_t value = 0; value < axis->values.count; value++)
    limits[value] = terms_text(arena, terms[value]);
  return limits;
}

// A row for each set of values that have the same limits.
static void add_rows(const Entry *entry, const Axis *axis, Table *table) {
  Arena *arena = entry->arena;
  const char *name = prose_code(arena, axis->variable->name);
  const char **limits = limits_of(entry, axis);
  if (!limits) {
    table_add(arena, table, name, axis_values_text(arena, axis, NULL), "any");
    return;
  }
  uint32_t count = axis->values.count;
  for (uint32_t first = 0; first < count; first++) {
    const char *limit = limits[first];
    if (!limit)
      continue;
    bool *chosen = NEW_ARRAY(arena, bool, count);
    for (uint32_t value = first; value < count; value++) {
      chosen[value] = text_same(limits[value], limit);
      limits[value] = chosen[value] ? NULL : limits[value];
    }
    table_add(arena, table, name, axis_values_text(arena, axis, chosen),
              *limit ? limit : "any");
  }
}

static bool is_whole_product(const Entry *entry) {
  uint64_t product = 1;
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    product *= axis->values.count;
    if (product > entry->variants.count)
      return false;
  }
  return true;
}

void write_values(const Entry *entry) {
  bool is_product = is_whole_product(entry);
  Table table = {.columns = is_product ? 2 : 3};
  table_add(entry->arena, &table, "Name", "Values", "Only with");
  VEC_EACH_REF(const Axis *, axis, entry->axes.list) {
    add_rows(entry, axis, &table);
  }
  markup_paragraphs(
      entry->markup,
      text_format(entry->arena, "%s of these values give the %u variants:",
                  is_product ? "The combinations" : "Some combinations",
                  entry->variants.count));
  markup_table(entry->markup, table);
}
