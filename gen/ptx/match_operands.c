// Walks a variant's shape over an instruction's tokens, without backtracking. A
// wrong shape ends the walk. A wrong value is noted and the walk goes on, since
// it is the reason to give only if all the rest fits.
#include "ptx/match.h"

#include "base/text.h"
#include "model/suffixes.h"
#include "ptx/constants.h"

#define QUOTED "'%.60s'"

typedef struct ShapeWalk {
  Arena *arena;
  PtxTokens tokens;
  uint32_t at;
  Fit fit;
  const char *reason;
  uint32_t faults; // The wrong values.
  // The tokens that the shape has to the letter. With it, `%clock` chooses the
  // variant that names that register over one that takes any.
  uint32_t exact;
  bool has_handle; // The variant reaches a texture or a surface.
} ShapeWalk;

// At the end, it is a mark with no text.
static PtxToken peek(const ShapeWalk *walk) {
  return walk->at < walk->tokens.count ? walk->tokens.items[walk->at]
                                       : (PtxToken){PTX_MARK, ""};
}

static bool take_mark(ShapeWalk *walk, char mark) {
  bool is_there = ptx_is_mark(walk->tokens, walk->at, (char[]){mark, '\0'});
  walk->at += is_there;
  return is_there;
}

static bool take_exactly(ShapeWalk *walk, const char *text) {
  bool is_there = text_equal(peek(walk).text, text);
  walk->at += is_there;
  walk->exact += is_there;
  return is_there;
}

// Always returns false.
static bool expected(ShapeWalk *walk, const char *what) {
  const char *found = peek(walk).text;
  walk->fit = FIT_WRONG_SHAPE;
  walk->reason =
      *found ? text_format(walk->arena, "expected %s, not " QUOTED, what, found)
             : text_format(walk->arena, "expected %s at the end", what);
  return false;
}

static bool expected_for(ShapeWalk *walk, const char *what,
                         const Operand *operand) {
  return expected(walk,
                  text_format(walk->arena, "%s for '%s'", what, operand->name));
}

static bool expected_text(ShapeWalk *walk, const char *text) {
  return expected(walk, text_format(walk->arena, "'%s'", text));
}

// Takes the first character of a group's punctuation, if it has any.
static bool expect_mark(ShapeWalk *walk, const char *punctuation) {
  return !*punctuation || take_mark(walk, *punctuation) ||
         expected_text(walk, (char[]){*punctuation, '\0'});
}

static void wrong_value(ShapeWalk *walk, const char *reason) {
  walk->fit = FIT_WRONG_VALUE;
  if (walk->faults++ == 0)
    walk->reason = reason;
}

static PtxConstant take_constant(ShapeWalk *walk) {
  return ptx_read_constant(walk->tokens, &walk->at);
}

// The number that was just taken, with the sign at `start` if it has one.
static const char *number_text(const ShapeWalk *walk, uint32_t start) {
  return text_format(walk->arena, "%s%.60s",
                     ptx_is_mark(walk->tokens, start, "-") ? "-" : "",
                     walk->tokens.items[walk->at - 1].text);
}

// -1 and 0xffffffff are the same 32 bits.
static bool has_bits(const IntegerSet *values, int64_t value, int bits) {
  if (integer_set_contains(values, value))
    return true;
  if (bits < 2 || bits > 32)
    return false;
  int64_t half = INT64_C(1) << (bits - 1);
  if (value < 0)
    return value >= -half && integer_set_contains(values, value + (2 * half));
  return value >= half && value < 2 * half &&
         integer_set_contains(values, value - (2 * half));
}

// Returns false, and takes nothing, if no constant comes next.
static bool take_constant_in(ShapeWalk *walk, const Operand *operand,
                             const IntegerSet *values) {
  uint32_t start = walk->at;
  PtxConstant constant = take_constant(walk);
  const Type *type = &operand->type;
  if (constant.kind == CONSTANT_NONE || constant.kind == CONSTANT_UNKNOWN)
    return constant.kind == CONSTANT_UNKNOWN;
  if (constant.kind == CONSTANT_FLOAT
          ? !values && type->kind != TYPE_IMMEDIATE
          : !values || has_bits(values, constant.integer, type->scalar->bits))
    return true;
  Arena *arena = walk->arena;
  const char *legal =
      values ? text_concat(arena, "in ", integer_set_text(arena, values))
             : "an integer";
  wrong_value(walk, text_format(arena, "'%s' must be %s, not %s", operand->name,
                                legal, number_text(walk, start)));
  return true;
}

static bool is_name(PtxToken token) {
  return token.kind == PTX_PLACEHOLDER ||
         (token.kind == PTX_WORD && !text_equal(token.text, "_"));
}

// Takes a name, and returns its dotted suffix, which may be empty.
static const char *take_name(ShapeWalk *walk, const Operand *operand) {
  const char *name = walk->tokens.items[walk->at++].text;
  size_t size = strcspn(name, ".");
  walk->exact +=
      size == strlen(operand->name) && text_starts_with(name, operand->name);
  if (!name[size] && peek(walk).kind == PTX_DOTTED)
    return walk->tokens.items[walk->at++].text;
  return name + size;
}

// Any register may be a component of a vector register, as in `%v.x`.
static bool suffix_fits(const char *written, const char *wanted) {
  bool is_component = *written && written[1] && strchr("xyzwrgba", written[1]);
  return text_equal(written, wanted) ||
         (is_component && text_equal(written + 2, wanted));
}

// A register or a variable's name. PTX takes a constant for most inputs, so one
// is refused only where the spec lists the legal values.
static bool match_value(ShapeWalk *walk, const Operand *operand,
                        const char *suffix) {
  bool is_input = operand->access == ACCESS_IN;
  uint32_t start = walk->at;
  if (operand->negation)
    take_mark(walk, operand->negation);
  if (!is_name(peek(walk))) {
    walk->at = start;
    // In `!%0`, the placeholder is more likely a register than a constant.
    bool negates = ptx_is_mark(walk->tokens, start, "!");
    return (is_input && !suffix && !negates &&
            take_constant_in(walk, operand, operand->constants)) ||
           expected_for(walk, "a register", operand);
  }
  start = walk->at;
  const char *written = take_name(walk, operand);
  if (suffix_fits(written, suffix ? suffix : "") ||
      operand_takes_suffix(operand, written))
    return true;
  walk->at = start;
  if (operand->suffixes)
    suffix = text_series(walk->arena, *operand->suffixes, "or");
  return expected_for(walk,
                      text_concat(walk->arena, "a register with ",
                                  suffix ? suffix : "no suffix"),
                      operand);
}

static bool match_vector(ShapeWalk *walk, const Operand *operand) {
  if (take_exactly(walk, operand->name))
    return true;
  if (walk->has_handle && operand->type.length == 1 &&
      !ptx_is_mark(walk->tokens, walk->at, "{"))
    return match_value(walk, operand, NULL);
  if (!take_mark(walk, '{'))
    return expected_for(walk, "a vector in braces", operand);
  uint32_t length = 0, exact = walk->exact;
  do {
    bool is_sink = (operand->access == ACCESS_OUT || operand->takes_sink) &&
                   take_exactly(walk, "_");
    if (!is_sink && !match_value(walk, operand, NULL))
      return false;
    length++;
  } while (take_mark(walk, ','));
  walk->exact = exact;
  if (length != operand->type.length)
    wrong_value(walk,
                text_format(walk->arena, "'%s' must have %u element%s, not %u",
                            operand->name, operand->type.length,
                            plural(operand->type.length), length));
  return expect_mark(walk, "}");
}

static bool match_symbol(ShapeWalk *walk, const Operand *operand) {
  bool is_list = operand->type.symbol->is_list;
  if (is_list && ptx_is_mark(walk->tokens, walk->at, ")"))
    return true;
  do {
    if (is_name(peek(walk)))
      take_name(walk, operand);
    else if (!is_list || take_constant(walk).kind == CONSTANT_NONE)
      return expected_for(walk, "a name", operand);
  } while (is_list && take_mark(walk, ','));
  return true;
}

static bool match_operand(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  switch (operand->type.kind) {
  case TYPE_IMMEDIATE:
    return take_exactly(walk, operand->name) ||
           take_constant_in(walk, operand, operand->type.values) ||
           expected_for(walk, "a constant", operand);
  case TYPE_SYMBOL:
    return match_symbol(walk, operand);
  case TYPE_REGISTER:
  case TYPE_POINTER:
    break;
  }
  if (operand->takes_sink && operand->access == ACCESS_OUT &&
      take_exactly(walk, "_"))
    return true;
  return operand->type.length > 0 ? match_vector(walk, operand)
                                  : match_value(walk, operand, shape->suffix);
}

// A number may be written in any way that gives its value.
static bool match_literal(ShapeWalk *walk, const char *text) {
  if (take_exactly(walk, text))
    return true;
  uint32_t start = walk->at;
  PtxConstant wanted =
      ptx_read_constant(ptx_tokenize(walk->arena, text), &(uint32_t){0});
  PtxConstant written = take_constant(walk);
  if (wanted.kind == CONSTANT_NONE || written.kind == CONSTANT_NONE) {
    walk->at = start;
    return expected_text(walk, text);
  }
  if (written.kind == wanted.kind && written.integer == wanted.integer &&
      written.real == wanted.real)
    walk->exact++;
  else if (written.kind != CONSTANT_UNKNOWN)
    wrong_value(walk, text_format(walk->arena, "no variant takes %s there",
                                  number_text(walk, start)));
  return true;
}

// Any address may have an offset, and so may a variable's name as an input.
static void skip_offset(ShapeWalk *walk, const Shape *part) {
  const Operand *operand = part->operand;
  if (operand && operand->access == ACCESS_IN && operand->type.length == 0 &&
      ptx_is_mark(walk->tokens, walk->at, "+-"))
    take_constant(walk);
}

static bool match_shape(ShapeWalk *walk, const Shape *shape);

// The coordinates in a texture or surface. A single one needs no braces, and
// ignored ones may follow until there are two or four.
static bool match_coordinates(ShapeWalk *walk, const Shape *shape) {
  uint32_t count = shape->parts.count;
  if (count == 1 && is_name(peek(walk)))
    return match_shape(walk, &shape->parts.items[0]);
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

static bool match_group(ShapeWalk *walk, const Shape *shape) {
  Punctuation marks = shape_punctuation(shape->kind);
  if (!expect_mark(walk, marks.open))
    return false;
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    bool is_coordinates = walk->has_handle && shape->kind == SHAPE_ADDRESS &&
                          part->kind == SHAPE_BRACES;
    if ((part_index > 0 && !expect_mark(walk, marks.separator)) ||
        !(is_coordinates ? match_coordinates : match_shape)(walk, part))
      return false;
    if (shape->kind != SHAPE_SUM)
      skip_offset(walk, part);
  }
  walk->exact += shape->kind == SHAPE_SUM;
  if (!expect_mark(walk, marks.close))
    return false;
  return !shape->suffix || take_exactly(walk, shape->suffix) ||
         expected_text(walk, shape->suffix);
}

static bool match_shape(ShapeWalk *walk, const Shape *shape) {
  switch (shape->kind) {
  case SHAPE_OPERAND:
    return match_operand(walk, shape);
  case SHAPE_LITERAL:
    return match_literal(walk, shape->text);
  case SHAPE_LIST:
  case SHAPE_PAIR:
  case SHAPE_ADDRESS:
  case SHAPE_SUM:
  case SHAPE_BRACES:
  case SHAPE_PARENTHESES:
    break;
  }
  return match_group(walk, shape);
}

// Among walks with the same fit, a higher one is nearer to what was written.
static int64_t nearness(const ShapeWalk *walk) {
  switch (walk->fit) {
  case FIT_WRONG_SHAPE:
    return walk->at;
  case FIT_WRONG_VALUE:
    return -(int64_t)walk->faults;
  case FIT_FULL:
    break;
  }
  return walk->exact;
}

OperandMatch ptx_match_operands(Arena *arena, Variants candidates,
                                PtxTokens operands) {
  OperandMatch best = {0};
  int64_t best_nearness = INT64_MIN;
  VEC_EACH(const Variant *, variant, candidates) {
    ShapeWalk walk = {.arena = arena, .tokens = operands, .fit = FIT_FULL};
    VEC_EACH_REF(const Operand *, operand, variant->operands) {
      walk.has_handle |= operand->type.is_handle;
    }
    if (match_shape(&walk, &variant->shape) && walk.at < operands.count)
      expected(&walk, "no more operands");
    if (walk.fit > best.fit ||
        (walk.fit == best.fit && nearness(&walk) > best_nearness)) {
      best = (OperandMatch){.fit = walk.fit, .reason = walk.reason};
      best_nearness = nearness(&walk);
    }
    if (walk.fit == best.fit && nearness(&walk) == best_nearness)
      VEC_PUSH(arena, &best.variants, variant);
  }
  return best;
}
