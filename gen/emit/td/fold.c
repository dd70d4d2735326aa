// Groups definitions by their text, and splits each group into complete
// Cartesian products of the form's variables.
#include "emit/td/fold.h"

#include "base/text.h"
#include "emit/td/loop.h"

// Up to this many definitions may be folded into a loop over a plain list, if
// they do not form a product.
enum { MAX_IRREGULAR_LIST = 8 };

typedef struct Folder {
  Arena *arena;
  TdStatements *statements;
} Folder;

// Numbers keys in order of first appearance.
typedef struct Numbering {
  Map seen;
  LoopDimension dimension;
} Numbering;

static Numbering numbering_new(Arena *arena, uint32_t key_count) {
  return (Numbering){{.arena = arena},
                     {.codes = NEW_ARRAY(arena, uint32_t, key_count)}};
}

static void number_key(Numbering *numbering, uint32_t index, const void *key,
                       size_t size) {
  uint32_t *code = &numbering->dimension.codes[index];
  const uint32_t *earlier = map_add_bytes(&numbering->seen, key, size, code);
  *code = earlier ? *earlier : numbering->dimension.count++;
}

// Variables that always change together form one dimension, which is named
// after the first of them.
static LoopDimensions find_dimensions(Arena *arena, Definitions definitions) {
  LoopDimensions dimensions = {0};
  VEC_EACH(Variable, variable, definitions.items[0]->variant->form->variables) {
    if (variable.is_derived)
      continue;
    Numbering values = numbering_new(arena, definitions.count);
    VEC_EACH(const Definition *, definition, definitions) {
      const char *value = definition->variant->values[variable_index];
      number_key(&values, definition_index, value ? value : "",
                 value ? strlen(value) + 1 : 0);
    }
    bool is_new = values.dimension.count > 1;
    VEC_EACH(LoopDimension, earlier, dimensions) {
      is_new = is_new && memcmp(earlier.codes, values.dimension.codes,
                                definitions.count * sizeof(uint32_t)) != 0;
    }
    values.dimension.name = variable.name;
    if (is_new)
      VEC_PUSH(arena, &dimensions, values.dimension);
  }
  return dimensions;
}

// Whether each combination of values has exactly one definition.
static bool is_product(Arena *arena, LoopDimensions dimensions,
                       uint32_t count) {
  uint64_t size = 1;
  VEC_EACH(LoopDimension, dimension, dimensions) {
    size *= dimension.count;
    if (size > count)
      return false;
  }
  // If there are more definitions than combinations, some combination repeats.
  bool *is_taken = NEW_ARRAY(arena, bool, size);
  for (uint32_t i = 0; i < count; i++) {
    size_t place = 0;
    VEC_EACH(LoopDimension, dimension, dimensions) {
      place = place * dimension.count + dimension.codes[i];
    }
    if (is_taken[place])
      return false;
    is_taken[place] = true;
  }
  return true;
}

static uint64_t mix(uint64_t hash, uint32_t code) {
  enum { SHIFT = 29 };
  hash = (hash + code + 1) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ (hash >> SHIFT);
}

// Puts two values of a dimension in one class if they occur with the same
// combinations of the other dimensions. A hash collision only makes the split
// worse, never wrong.
static LoopDimension classes_of(Arena *arena, LoopDimensions dimensions,
                                uint32_t cut, uint32_t count) {
  LoopDimension dimension = dimensions.items[cut];
  uint64_t *company = NEW_ARRAY(arena, uint64_t, dimension.count);
  for (uint32_t i = 0; i < count; i++) {
    uint64_t hash = 0;
    VEC_EACH(LoopDimension, other, dimensions) {
      hash = mix(hash, other_index == cut ? 0 : other.codes[i]);
    }
    company[dimension.codes[i]] += hash;
  }
  Numbering classes = numbering_new(arena, count);
  for (uint32_t i = 0; i < count; i++)
    number_key(&classes, i, &company[dimension.codes[i]], sizeof *company);
  return classes.dimension;
}

// Chooses the split with the fewest parts. If the definitions are not a
// product, it splits them into classes that are closer to products. Otherwise
// it splits them by the values of one dimension.
static LoopDimension choose_cut(Arena *arena, LoopDimensions dimensions,
                                uint32_t count) {
  LoopDimension by_class = {0}, by_value = dimensions.items[0];
  VEC_EACH(LoopDimension, dimension, dimensions) {
    LoopDimension classes =
        classes_of(arena, dimensions, dimension_index, count);
    if (classes.count > 1 &&
        (!by_class.count || classes.count < by_class.count))
      by_class = classes;
    if (dimension.count < by_value.count)
      by_value = dimension;
  }
  return by_class.count ? by_class : by_value;
}

static Definitions *cut_by(Arena *arena, Definitions definitions,
                           LoopDimension cut) {
  Definitions *parts = NEW_ARRAY(arena, Definitions, cut.count);
  VEC_EACH(const Definition *, definition, definitions) {
    VEC_PUSH(arena, &parts[cut.codes[definition_index]], definition);
  }
  return parts;
}

static size_t total_size(Strings texts) {
  size_t size = 0;
  VEC_EACH(const char *, text, texts) {
    size += strlen("foreach  in") + strlen(text);
  }
  return size;
}

// Counts the places where the loop rewrites a variable with !subst, or compares
// it in order to look something up.
static size_t count_rewordings(const TdStatement *loop) {
  static const char *const operators[] = {"!subst(", "!eq("};
  size_t count = 0;
  VEC_EACH(const char *, defvar, loop->defvars) {
    for (size_t i = 0; i < COUNT_OF(operators); i++)
      for (const char *at = defvar; (at = strstr(at, operators[i])); at++)
        count++;
  }
  return count;
}

// A loop must be clearly easier to read than the definitions that it replaces.
// A reader must work out each !subst or !eq, which is counted as two more
// lines.
static bool is_worthwhile(Arena *arena, const TdStatement *loop,
                          Definitions definitions) {
  size_t folded = total_size(loop->loops) + total_size(loop->defvars) +
                  strlen(loop->body) +
                  (count_rewordings(loop) * 2 * LINE_WIDTH);
  size_t flat =
      definitions.count *
      strlen(statement_of_definition(arena, definitions.items[0]).body);
  return folded * 4 < flat * 3;
}

// Folds a few definitions into a single loop over the parts in which they
// differ, unless that needs a lookup table.
static bool list_of(Arena *arena, Definitions definitions, const char *name,
                    TdStatement *loop) {
  if (definitions.count > MAX_IRREGULAR_LIST)
    return false;
  LoopDimension each = {name, definitions.count,
                        NEW_ARRAY(arena, uint32_t, definitions.count)};
  for (uint32_t i = 0; i < definitions.count; i++)
    each.codes[i] = i;
  if (!loop_of(arena, definitions, (LoopDimensions){&each, 1, 1}, loop))
    return false;
  VEC_EACH(const char *, defvar, loop->defvars) {
    if (strstr(defvar, "!eq("))
      return false;
  }
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): each cut makes the parts smaller.
static void fold_alike(const Folder *folder, Definitions definitions) {
  Arena *arena = folder->arena;
  LoopDimensions dimensions = {0};
  if (definitions.count > 1)
    dimensions = find_dimensions(arena, definitions);
  TdStatement loop;
  if (dimensions.count == 0) {
    VEC_EACH(const Definition *, definition, definitions) {
      VEC_PUSH(arena, folder->statements,
               statement_of_definition(arena, definition));
    }
  } else if ((is_product(arena, dimensions, definitions.count)
                  ? loop_of(arena, definitions, dimensions, &loop)
                  : list_of(arena, definitions, "variant", &loop)) &&
             is_worthwhile(arena, &loop, definitions)) {
    VEC_EACH(const char *, own, definitions.items[0]->loops) {
      VEC_PUSH(arena, &loop.loops, own);
    }
    VEC_PUSH(arena, folder->statements, loop);
  } else {
    LoopDimension cut = choose_cut(arena, dimensions, definitions.count);
    Definitions *parts = cut_by(arena, definitions, cut);
    for (uint32_t i = 0; i < cut.count; i++)
      fold_alike(folder, parts[i]);
  }
}

// Returns a key that is equal for definitions that may share a loop.
static const char *shape_of(Arena *arena, const Definition *definition) {
  Buffer shape = {.arena = arena};
  buffer_puts(&shape, definition->let);
  buffer_puts(&shape, definition->text);
  for (uint32_t i = 0; i < definition->slot_count; i++)
    buffer_putc(&shape, (char)('0' + definition->slots[i].kind));
  return buffer_text(&shape);
}

void fold_definitions(Arena *arena, Definitions definitions,
                      TdStatements *statements) {
  Numbering shapes = numbering_new(arena, definitions.count);
  VEC_EACH(const Definition *, definition, definitions) {
    const char *shape = shape_of(arena, definition);
    number_key(&shapes, definition_index, shape, strlen(shape));
  }
  Definitions *kinds = cut_by(arena, definitions, shapes.dimension);
  for (uint32_t i = 0; i < shapes.dimension.count; i++)
    fold_alike(&(Folder){arena, statements}, kinds[i]);
}
