// Gives each dimension a loop variable, and writes every slot in terms of those
// variables. A part that is not a simple respelling of its variable is looked
// up in a `defvar`.
#include "emit/td/template.h"

#include "base/text.h"

#include <stdlib.h>

// From this length on, consecutive integers are written as a range.
enum { SHORTEST_RANGE = 4 };
enum { LONGEST_BARE_NAME = 64 };

// A TableGen variable, and its value for each value of one dimension.
typedef struct Column {
  uint32_t dimension;
  const char *name;
  const char **values;
  bool is_integer;
} Column;

typedef struct Nest {
  LoopProduct product;
  Arena *arena;
  const Definition *first;
  SlotTemplate *templates; // One per slot.
  VEC(Column) columns;     // The loop variables first, by dimension.
  Strings names;
  TdStatement *statement;
} Nest;

static bool text_has_identifier(const char *text, const char *name) {
  size_t size = strlen(name);
  for (const char *at = text; (at = strstr(at, name)); at++)
    if ((at == text || !(is_word_char(at[-1]) || at[-1] == '$')) &&
        !is_word_char(at[size]))
      return true;
  return false;
}

// A variable must not be a keyword, and must not shadow a name that the body
// refers to.
static const char *new_name(Nest *nest, const char *name) {
  static const char reserved[] =
      "assert bit bits class code dag def defm defset deftype defvar dump else "
      "false field foreach if in include int let list multiclass string then "
      "true NAME Instruction Intrinsic SDNode";
  while (text_has_identifier(reserved, name) ||
         text_has_identifier(nest->first->text, name) ||
         strings_contain(nest->names, name))
    name = text_format(nest->arena, "%s_val", name);
  VEC_PUSH(nest->arena, &nest->names, name);
  return name;
}

static uint32_t length_of(const Nest *nest, uint32_t dimension) {
  return nest->product.dimensions.items[dimension].count;
}

// Whether each value is an integer that TableGen would print back unchanged.
static bool are_integers(const char **values, uint32_t count) {
  enum { MAX_DIGITS = 18 };
  for (uint32_t i = 0; i < count; i++) {
    size_t digits = strspn(values[i], "0123456789");
    if (digits == 0 || digits > MAX_DIGITS || values[i][digits] ||
        (digits > 1 && values[i][0] == '0'))
      return false;
  }
  return true;
}

static bool are_distinct(Arena *arena, const char **values, uint32_t count) {
  Map seen = {.arena = arena};
  for (uint32_t i = 0; i < count; i++)
    if (map_add(&seen, values[i], values[i]))
      return false;
  return true;
}

static const char *literal_of(Arena *arena, Column column, uint32_t index) {
  return column.is_integer ? column.values[index]
                           : text_format(arena, "\"%s\"", column.values[index]);
}

static const char *loop_range(Arena *arena, Column column, uint32_t count) {
  enum { DECIMAL = 10 };
  bool is_range = column.is_integer && count >= SHORTEST_RANGE;
  Strings items = {0};
  for (uint32_t i = 0; i < count; i++) {
    is_range = is_range && strtoll(column.values[i], NULL, DECIMAL) ==
                               strtoll(column.values[0], NULL, DECIMAL) + i;
    VEC_PUSH(arena, &items, literal_of(arena, column, i));
  }
  return is_range
             ? text_format(arena, "%s...%s", items.items[0], VEC_LAST(items))
             : layout_list(arena, items);
}

// Adds the loop for a dimension. It iterates over that dimension's part of a
// slot of the given kind. Returns false if no such slot distinguishes all the
// dimension's values.
static bool add_loop(Nest *nest, uint32_t dimension, SlotKind kind) {
  uint32_t count = length_of(nest, dimension);
  for (uint32_t slot = 0; slot < nest->first->slot_count; slot++) {
    VEC_EACH(Hole, hole, nest->templates[slot].holes) {
      if (nest->first->slots[slot].kind != kind ||
          hole.dimension != dimension ||
          !are_distinct(nest->arena, hole.column, count))
        continue;
      Column column = {
          dimension,
          new_name(nest, nest->product.dimensions.items[dimension].name),
          hole.column, are_integers(hole.column, count)};
      VEC_PUSH(nest->arena, &nest->columns, column);
      VEC_PUSH(nest->arena, &nest->statement->loops,
               text_format(nest->arena, "%s = %s", column.name,
                           loop_range(nest->arena, column, count)));
      return true;
    }
  }
  return false;
}

static const char *add_defvar(Nest *nest, const char *name, const char *value) {
  name = new_name(nest, name);
  VEC_PUSH(nest->arena, &nest->statement->defvars,
           text_format(nest->arena, "%s =" BREAK "%s", name, value));
  return name;
}

typedef enum Rewording { AS_IT_IS, IN_CAPITALS } Rewording;

static bool columns_match(const Nest *nest, Hole hole, const char **values,
                          Rewording rewording) {
  for (uint32_t i = 0; i < length_of(nest, hole.dimension); i++)
    if (!text_equal(hole.column[i], rewording == IN_CAPITALS
                                        ? text_upper(nest->arena, values[i])
                                        : values[i]))
      return false;
  return true;
}

// Returns an expression for the hole in terms of the existing variables, or
// NULL.
static const char *reuse_column(const Nest *nest, Hole hole, bool is_number) {
  VEC_EACH(Column, column, nest->columns) {
    if (column.dimension != hole.dimension || (is_number && !column.is_integer))
      continue;
    if (columns_match(nest, hole, column.values, AS_IT_IS))
      return column.name;
    if (!is_number && columns_match(nest, hole, column.values, IN_CAPITALS))
      return text_format(nest->arena, "!toupper(%s)", column.name);
  }
  return NULL;
}

// If the hole is the loop variable with `::` and `.` turned into `_`, as in a
// record's name, this adds a `defvar` for that.
static void add_identifier_column(Nest *nest, Hole hole) {
  static const char *const separators[] = {"::", "."};
  Arena *arena = nest->arena;
  Column column = nest->columns.items[hole.dimension];
  uint32_t count = length_of(nest, hole.dimension);
  const char *expression = column.name;
  const char **values = NEW_ARRAY(arena, const char *, count);
  memcpy((void *)values, (const void *)column.values, count * sizeof *values);
  for (size_t kind = 0; kind < COUNT_OF(separators); kind++) {
    bool occurs = false;
    for (uint32_t i = 0; i < count; i++) {
      occurs |= strstr(values[i], separators[kind]) != NULL;
      values[i] = text_replace(arena, values[i], separators[kind], "_");
    }
    if (occurs)
      expression = text_format(arena, "!subst(\"%s\", \"_\", %s)",
                               separators[kind], expression);
  }
  if (!columns_match(nest, hole, values, AS_IT_IS) &&
      !columns_match(nest, hole, values, IN_CAPITALS))
    return;
  column.name =
      add_defvar(nest, text_format(arena, "%s_id", column.name), expression);
  column.values = values;
  VEC_PUSH(arena, &nest->columns, column);
}

static const char *look_up(const Nest *nest, Column result) {
  Arena *arena = nest->arena;
  Column key = nest->columns.items[result.dimension];
  uint32_t count = length_of(nest, result.dimension);
  if (count == 2)
    return text_format(
        arena, "!if(" ALIGN "!eq(%s, %s)" COMMA "%s" COMMA "%s" CLOSE ")",
        key.name, literal_of(arena, key, 0), literal_of(arena, result, 0),
        literal_of(arena, result, 1));
  Strings cases = {0};
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(arena, &cases,
             text_format(arena, "!eq(%s, %s): %s", key.name,
                         literal_of(arena, key, i),
                         literal_of(arena, result, i)));
  return text_format(arena, "!cond(" ALIGN "%s" CLOSE ")",
                     text_join(arena, cases, COMMA));
}

static const char *expression_of_hole(Nest *nest, Hole hole, Slot slot) {
  bool is_number = slot_is_number(slot.kind);
  const char *expression = reuse_column(nest, hole, is_number);
  if (!expression && !is_number) {
    add_identifier_column(nest, hole);
    expression = reuse_column(nest, hole, is_number);
  }
  if (expression)
    return expression;
  const char *key = nest->columns.items[hole.dimension].name;
  Column column = {hole.dimension, NULL, hole.column, is_number};
  column.name = add_defvar(
      nest, is_number ? slot.hint : text_format(nest->arena, "%s_id", key),
      look_up(nest, column));
  VEC_PUSH(nest->arena, &nest->columns, column);
  return column.name;
}

// Returns how much of a name's start is written without quotes: all of it if
// that leaves room on the line, and otherwise some whole words. A string can be
// broken across lines, but a bare name cannot.
static size_t bare_size(const char *name, size_t size) {
  if (size <= LONGEST_BARE_NAME)
    return size;
  size = LONGEST_BARE_NAME;
  while (name[size - 1] != '_')
    size--;
  return size;
}

// The template's fixed parts and its holes, joined by `#`.
static const char *paste(Nest *nest, const SlotTemplate *template, Slot slot) {
  Arena *arena = nest->arena;
  const char *sample = template->sample;
  Strings parts = {0};
  size_t done = 0;
  if (slot.kind == SLOT_NAME) {
    done = bare_size(sample, template->holes.items[0].begin);
    VEC_PUSH(arena, &parts, text_copy(arena, sample, done));
  }
  VEC_EACH(Hole, hole, template->holes) {
    if (hole.begin > done)
      VEC_PUSH(arena, &parts,
               text_format(arena, "\"%.*s\"", (int)(hole.begin - done),
                           sample + done));
    const char *expression = expression_of_hole(nest, hole, slot);
    VEC_PUSH(arena, &parts, expression);
    done = hole.end;
  }
  if (sample[done])
    VEC_PUSH(arena, &parts, text_format(arena, "\"%s\"", sample + done));
  return text_format(arena, ALIGN "%s" CLOSE,
                     text_join(arena, parts, " #" BREAK));
}

// A record that the body names more than once is looked up once.
static const char *refer_to_record(Nest *nest, const char *name, bool is_node) {
  const char *cast = text_format(nest->arena, HANG "!cast<%s>(%s" CLOSE ")",
                                 is_node ? "SDNode" : "Intrinsic", name);
  VEC_EACH(const char *, defvar, nest->statement->defvars) {
    if (text_ends_with(defvar, cast))
      return text_copy(nest->arena, defvar, strcspn(defvar, " "));
  }
  return add_defvar(nest, is_node ? "intr_node" : "intr", cast);
}

static const char *expression_of_slot(Nest *nest, uint32_t index) {
  const SlotTemplate *template = &nest->templates[index];
  Slot slot = nest->first->slots[index];
  if (template->holes.count == 0) {
    Buffer fixed = {.arena = nest->arena};
    slot_write(&fixed, slot);
    return buffer_text(&fixed);
  }
  const char *pasted = paste(nest, template, slot);
  if (slot.kind == SLOT_TRUTH)
    return text_format(nest->arena, "!if(%s, -1, 0)", pasted);
  if (slot.kind == SLOT_INTRINSIC || slot.kind == SLOT_NODE)
    return refer_to_record(nest, pasted, slot.kind == SLOT_NODE);
  if (slot.kind == SLOT_INSTRUCTION)
    return text_format(nest->arena, HANG "!cast<Instruction>(%s" CLOSE ")",
                       pasted);
  return pasted;
}

// Handles the slots one kind at a time, so that a name can reuse the variables
// that were made for other slots.
static const char *write_body(Nest *nest) {
  uint32_t count = nest->first->slot_count;
  const char **expressions = NEW_ARRAY(nest->arena, const char *, count);
  for (SlotKind kind = SLOT_STRING; kind < SLOT_KIND_COUNT; kind++)
    for (uint32_t slot = 0; slot < count; slot++)
      if (nest->first->slots[slot].kind == kind)
        expressions[slot] = expression_of_slot(nest, slot);
  Buffer body = {.arena = nest->arena};
  for (const char *at = nest->first->text; *at; at++) {
    if (*at == *SLOT)
      buffer_puts(&body, *expressions++);
    else
      buffer_putc(&body, *at);
  }
  return buffer_text(&body);
}

bool loop_of(Arena *arena, Definitions definitions, LoopDimensions dimensions,
             TdStatement *loop) {
  const Definition *first = definitions.items[0];
  *loop = (TdStatement){.let = first->let};
  Nest nest = {.product = {arena, definitions, dimensions},
               .arena = arena,
               .first = first,
               .templates = NEW_ARRAY(arena, SlotTemplate, first->slot_count),
               .statement = loop};
  for (uint32_t slot = 0; slot < first->slot_count; slot++)
    if (!template_of_slot(&nest.product, slot, &nest.templates[slot]))
      return false;
  for (uint32_t dimension = 0; dimension < dimensions.count; dimension++)
    if (!add_loop(&nest, dimension, SLOT_STRING) &&
        !add_loop(&nest, dimension, SLOT_NAME))
      return false;
  loop->body = write_body(&nest);
  return true;
}
