// Walks a variant's shape over an instruction's tokens, without backtracking. A
// wrong shape ends the walk. A wrong value is noted and the walk goes on, since
// it is the reason to give only if all the rest fits.
#include "ptx/shape_walk.h"

#include "base/text.h"

#include <ctype.h>

bool expected(ShapeWalk *walk, const char *format, ...) {
  walk->fit = FIT_WRONG_SHAPE;
  walk->fault_at = walk->at;
  if (!walk->gives_reasons)
    return false;
  Buffer reason = {.arena = walk->arena};
  buffer_puts(&reason, "expected ");
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&reason, format, arguments);
  va_end(arguments);
  if (*peek(walk).text)
    buffer_printf(&reason, ", not " QUOTED, peek(walk).text);
  else
    buffer_puts(&reason, " at the end");
  walk->reason = buffer_text(&reason);
  return false;
}

void wrong_value(ShapeWalk *walk, uint32_t at, const char *format, ...) {
  walk->fit = FIT_WRONG_VALUE;
  if (walk->faults++ > 0 || !walk->gives_reasons)
    return;
  Buffer reason = {.arena = walk->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&reason, format, arguments);
  va_end(arguments);
  walk->reason = buffer_text(&reason);
  walk->fault_at = at;
}

static bool take_exactly(ShapeWalk *walk, const char *text) {
  bool is_there = text_equal(peek(walk).text, text);
  walk->at += is_there;
  walk->exact += is_there;
  return is_there;
}

static bool take_own_name(ShapeWalk *walk, const Operand *operand) {
  return !walk->is_strict && take_exactly(walk, operand->name);
}

// Takes the first character of a group's punctuation, if it has any.
static bool expect_mark(ShapeWalk *walk, const char *punctuation) {
  return !*punctuation || take_mark(walk, *punctuation) ||
         expected(walk, "'%c'", *punctuation);
}

// Returns the vector register that comes next, or NULL. A component such as
// `%v.x` does not count.
static const PtxName *next_vector_register(const ShapeWalk *walk) {
  const PtxName *name = next_declared(walk);
  return name && name->kind == PTX_REGISTER && name->length > 0 &&
                 !strchr(peek(walk).text, '.')
             ? name
             : NULL;
}

static void check_length(ShapeWalk *walk, uint32_t start,
                         const Operand *operand, uint32_t length) {
  if (length != operand->type.length)
    wrong_value(walk, start, "'%s' must have %u element%s, not %u",
                operand->name, operand->type.length,
                plural(operand->type.length), length);
}

static bool match_vector(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  uint32_t start = walk->at, length = 0, sinks = 0, exact = walk->exact;
  if (take_own_name(walk, operand))
    return true;
  const PtxName *vector = next_vector_register(walk);
  if (vector) {
    check_length(walk, start, operand, vector->length);
    check_name(walk, walk->at++, vector, operand);
    return true;
  }
  if (!take_mark(walk, '{'))
    return operand->type.length == 1 && walk->has_handle
               ? match_value(walk, shape)
               : expected(walk, "a vector in braces for '%s'", operand->name);
  walk->is_in_braces = true;
  walk->element_bits = 0;
  do {
    if ((operand->access == ACCESS_OUT || operand->takes_sink) &&
        take_exactly(walk, "_"))
      sinks++;
    else if (!match_value(walk, shape))
      return false;
    length++;
  } while (take_mark(walk, ','));
  walk->is_in_braces = false;
  walk->exact = exact;
  check_length(walk, start, operand, length);
  if (sinks == length && walk->is_strict)
    wrong_value(walk, start, "'%s' must have at least one register",
                operand->name);
  return expect_mark(walk, "}");
}

static bool match_scalar(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  if (operand->takes_sink && operand->access == ACCESS_OUT &&
      take_exactly(walk, "_"))
    return true;
  if (!walk->by_mnemonic->rule.has_optional_braces || walk->is_in_braces ||
      walk->is_in_address || !take_mark(walk, '{'))
    return match_value(walk, shape);
  return match_value(walk, shape) && expect_mark(walk, "}");
}

static bool match_symbol(ShapeWalk *walk, const Operand *operand) {
  bool is_list = operand->type.symbol->is_list;
  if (is_list && ptx_is_mark(walk->tokens, walk->at, ")"))
    return true;
  do {
    const PtxName *name = next_declared(walk);
    if (take_own_name(walk, operand))
      continue;
    if (ptx_is_name(peek(walk)) &&
        (is_list || !name || name->kind != PTX_REGISTER))
      walk->at++;
    else if (!is_list || take_constant(walk).kind == CONSTANT_NONE)
      return expected(walk, "a name for '%s'", operand->name);
  } while (is_list && take_mark(walk, ','));
  return true;
}

static bool match_operand(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  switch (operand->type.kind) {
  case TYPE_IMMEDIATE:
    return take_own_name(walk, operand) ||
           take_constant_in(walk, operand, operand->type.values) ||
           expected(walk, "a constant for '%s'", operand->name);
  case TYPE_SYMBOL:
    return match_symbol(walk, operand);
  case TYPE_REGISTER:
  case TYPE_POINTER:
    break;
  }
  return operand->type.length > 0 ? match_vector(walk, shape)
                                  : match_scalar(walk, shape);
}

// A number may be written in any way that gives its value.
static bool match_literal(ShapeWalk *walk, const char *text) {
  if (take_exactly(walk, text))
    return true;
  uint32_t start = walk->at;
  PtxConstant wanted = {0};
  if (*text == '-' || isdigit((unsigned char)*text))
    wanted = ptx_read_constant(ptx_tokenize(walk->arena, text), &(uint32_t){0});
  PtxConstant written =
      wanted.kind == CONSTANT_NONE ? wanted : take_constant(walk);
  if (written.kind == CONSTANT_NONE)
    return expected(walk, "'%s'", text);
  if (written.kind == wanted.kind && written.integer == wanted.integer &&
      written.real == wanted.real)
    walk->exact++;
  else if (written.kind == CONSTANT_UNKNOWN)
    walk->has_assumed = true;
  else
    wrong_value(walk, start, "no variant takes %s there",
                constant_text(walk, start));
  return true;
}

// A negative offset is written `+-4`.
static bool match_offset(ShapeWalk *walk) {
  if (!ptx_is_mark(walk->tokens, walk->at, walk->is_strict ? "+" : "+-"))
    return true;
  walk->at++;
  uint32_t start = walk->at;
  ConstantKind kind = take_constant(walk).kind;
  if (kind != CONSTANT_NONE && kind != CONSTANT_FLOAT)
    return true;
  walk->at = start;
  return expected(walk, "an integer as the offset");
}

// Matches what follows an array's name: `[4]`, `[%r1]` or `[%r1+4]`.
static bool match_index(ShapeWalk *walk) {
  if (!take_mark(walk, '['))
    return true;
  if (take_constant(walk).kind == CONSTANT_NONE) {
    if (!ptx_is_name(peek(walk)))
      return expected(walk, "an index");
    walk->at++;
  }
  return match_offset(walk) && expect_mark(walk, "]");
}

static bool may_be_array(const ShapeWalk *walk) {
  const PtxName *name = next_declared(walk);
  return ptx_is_name(peek(walk)) &&
         ptx_is_mark(walk->tokens, walk->at + 1, "[") &&
         (!name || name->kind == PTX_VARIABLE);
}

// Any address may have an offset, and so may a variable's name as an input.
static bool match_part(ShapeWalk *walk, const Shape *group, const Shape *part) {
  const Operand *operand = part->operand;
  if (!operand || operand->access != ACCESS_IN || operand->type.length > 0 ||
      (operand->type.kind == TYPE_SYMBOL && !walk->is_in_address) ||
      group->kind == SHAPE_SUM || group->kind == SHAPE_BRACES)
    return match_shape(walk, part);
  bool is_array = walk->by_mnemonic->rule.takes_names && may_be_array(walk);
  return match_shape(walk, part) &&
         (is_array ? match_index(walk) : match_offset(walk));
}

static bool match_group(ShapeWalk *walk, const Shape *shape) {
  Punctuation marks = shape_punctuation(shape->kind);
  if (!expect_mark(walk, marks.open))
    return false;
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    if ((part_index > 0 && !expect_mark(walk, marks.separator)) ||
        !match_part(walk, shape, part))
      return false;
  }
  walk->exact += shape->kind == SHAPE_SUM;
  if (!expect_mark(walk, marks.close))
    return false;
  return !shape->suffix || take_exactly(walk, shape->suffix) ||
         expected(walk, "'%s'", shape->suffix);
}

// An array's element, as in `table[4]`, may stand for a plain address.
static bool match_address(ShapeWalk *walk, const Shape *shape) {
  const Shape *first = shape->parts.items;
  walk->is_in_address = true;
  bool fits = shape->parts.count == 1 && first->operand && !shape->suffix &&
                      may_be_array(walk)
                  ? match_shape(walk, first) && match_index(walk)
                  : match_group(walk, shape);
  walk->is_in_address = false;
  return fits;
}

// The coordinates of a texture or a surface may be padded with ignored ones, to
// make two or four.
static bool match_coordinates(ShapeWalk *walk, const Shape *shape) {
  uint32_t count = shape->parts.count;
  if (!expect_mark(walk, "{"))
    return false;
  for (uint32_t i = 0; i < count || (i == 3 && count < 3) ||
                       (i < 4 && ptx_is_mark(walk->tokens, walk->at, ","));
       i++) {
    const Shape *part = &shape->parts.items[i < count ? i : count - 1];
    if ((i > 0 && !expect_mark(walk, ",")) || !match_shape(walk, part))
      return false;
  }
  return expect_mark(walk, "}");
}

// A vector register may stand for the braces and all that is in them.
static bool match_braces(ShapeWalk *walk, const Shape *shape) {
  bool has_coordinates = walk->has_handle && walk->is_in_address;
  uint32_t count = shape->parts.count;
  const PtxName *vector = next_vector_register(walk);
  if (vector && (vector->length == count ||
                 (has_coordinates && vector->length > count))) {
    VEC_EACH_REF(const Shape *, part, shape->parts) {
      if (!part->operand || part->operand->type.kind != TYPE_REGISTER)
        return expected(walk, "'{'");
      check_name(walk, walk->at, vector, part->operand);
    }
    walk->at++;
    return true;
  }
  if (count == 1 && walk->has_handle && ptx_is_name(peek(walk)))
    return match_shape(walk, shape->parts.items);
  walk->is_in_braces = true;
  walk->element_bits = 0;
  bool fits = has_coordinates ? match_coordinates(walk, shape)
                              : match_group(walk, shape);
  walk->is_in_braces = false;
  return fits;
}

bool match_shape(ShapeWalk *walk, const Shape *shape) {
  switch (shape->kind) {
  case SHAPE_OPERAND:
    return match_operand(walk, shape);
  case SHAPE_LITERAL:
    return match_literal(walk, shape->text);
  case SHAPE_ADDRESS:
    return match_address(walk, shape);
  case SHAPE_BRACES:
    return match_braces(walk, shape);
  case SHAPE_LIST:
  case SHAPE_PAIR:
  case SHAPE_SUM:
  case SHAPE_PARENTHESES:
    break;
  }
  return match_group(walk, shape);
}
