// Judges what stands for one operand: a register, a variable or a constant.
#include "ptx/shape_walk.h"

#include "base/text.h"
#include "model/suffixes.h"

#include <ctype.h>

// A .b type has a width and no meaning, and so goes with any type.
static bool is_untyped(const ScalarType *type) {
  return !type ||
         (type->name[0] == 'b' && isdigit((unsigned char)type->name[1]));
}

// PTX has floating-point constants only of these types, and none of halves or
// of packed types.
static bool is_single_or_double(const ScalarType *type) {
  return type->bits >= 32 && type->value_type[0] == 'f';
}

static bool untyped_takes_float(const ShapeWalk *walk, const ScalarType *type) {
  return walk->is_in_braces || walk->by_mnemonic->rule.takes_wider ||
         (walk->by_mnemonic->float_widths & type->bits);
}

PtxConstant take_constant(ShapeWalk *walk) {
  uint32_t end = walk->at;
  PtxConstant constant = ptx_read_constant(walk->tokens, &end);
  for (uint32_t at = walk->at; walk->scope && at < end; at++) {
    PtxToken token = walk->tokens.items[at];
    if (token.kind != PTX_PLACEHOLDER)
      continue;
    const PtxName *name = ptx_look_up(walk->scope, token.text);
    if (name ? name->kind != PTX_CONSTANT
             : ptx_must_be_declared(walk->scope, token))
      return (PtxConstant){0};
  }
  walk->at = end;
  return constant;
}

const char *constant_text(const ShapeWalk *walk, uint32_t start) {
  enum { LONGEST = 60 };
  Buffer text = {.arena = walk->arena};
  for (uint32_t at = start;
       at < walk->at && text.size < LONGEST && walk->gives_reasons; at++)
    buffer_printf(&text, "%.60s", walk->tokens.items[at].text);
  return buffer_text(&text);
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

// Returns NULL if this kind of constant can stand for the operand. Otherwise
// returns what the operand must be, such as "an integer".
static const char *constant_demand(const ShapeWalk *walk,
                                   const Operand *operand,
                                   PtxConstant constant) {
  const Type *type = &operand->type;
  const ScalarType *scalar = type->scalar;
  bool is_float = constant.kind == CONSTANT_FLOAT;
  if (type->kind == TYPE_IMMEDIATE || !walk->is_strict)
    return is_float && type->kind == TYPE_IMMEDIATE ? "an integer" : NULL;
  if (type->kind == TYPE_POINTER) {
    if (walk->is_in_address &&
        !(type->space && type->space->has_absolute_addresses))
      return "a register or a variable";
    return is_float ? "an integer" : NULL;
  }
  if (is_single_or_double(scalar))
    return is_float ? NULL : "a floating-point number";
  if (!operand->takes_constant && !walk->by_mnemonic->rule.takes_constants)
    return "a register";
  if (!is_untyped(scalar))
    return is_float && scalar->is_integer ? "an integer" : NULL;
  bool has_width =
      walk->is_in_braces || scalar->bits == (constant.is_single ? 32 : 64);
  return is_float && !(has_width && untyped_takes_float(walk, scalar))
             ? "an integer"
             : NULL;
}

bool take_constant_in(ShapeWalk *walk, const Operand *operand,
                      const IntegerSet *values) {
  uint32_t start = walk->at;
  PtxConstant constant = take_constant(walk);
  if (constant.kind == CONSTANT_NONE || constant.kind == CONSTANT_UNKNOWN) {
    walk->has_assumed |= constant.kind == CONSTANT_UNKNOWN && values;
    return constant.kind == CONSTANT_UNKNOWN;
  }
  const char *demand = constant_demand(walk, operand, constant);
  if (values &&
      (constant.kind == CONSTANT_FLOAT ||
       !has_bits(values, constant.integer, operand->type.scalar->bits)))
    demand =
        text_concat(walk->arena, "in ", integer_set_text(walk->arena, values));
  if (demand)
    wrong_value(walk, start, "'%s' must be %s, not %s", operand->name, demand,
                constant_text(walk, start));
  return true;
}

static bool may_be_wider(const ShapeWalk *walk) {
  return walk->by_mnemonic->rule.takes_wider && !walk->is_in_address;
}

static bool register_fits(const ShapeWalk *walk, const PtxName *name,
                          const ScalarType *wanted) {
  if (name->bits != wanted->bits &&
      (name->bits < wanted->bits || wanted->bits == 1 || !may_be_wider(walk)))
    return false;
  if (is_untyped(wanted))
    return !name->type || !is_single_or_double(name->type) ||
           untyped_takes_float(walk, wanted);
  return is_untyped(name->type) || name->type == wanted ||
         (name->type->is_integer && wanted->is_integer);
}

// Returns 0 if any width will do: ptxas extends or truncates an address in
// brackets, unless its space has only one width.
static int required_address_bits(const Type *type) {
  if (type->address_bits)
    return type->address_bits;
  return type->space && !type->space->cvta ? type->space->address_bits : 0;
}

static bool address_fits(const ShapeWalk *walk, const PtxName *name,
                         const Type *type) {
  int bits = required_address_bits(type);
  if (name->type && !name->type->is_integer)
    return false;
  if (bits)
    return name->bits == bits;
  return name->bits >= (walk->is_in_address ? 8 : 32) &&
         name->bits <= GENERIC_ADDRESS_BITS;
}

static const char *register_text(const ShapeWalk *walk, const PtxName *name) {
  if (name->type)
    return text_format(walk->arena, "a .%s register", name->type->name);
  return name->bits == 1
             ? "a predicate"
             : text_format(walk->arena, "a %d-bit register", name->bits);
}

static void check_register(ShapeWalk *walk, uint32_t at, const PtxName *name,
                           const Operand *operand) {
  const Type *type = &operand->type;
  const char *text = walk->tokens.items[at].text;
  if (name->bits == 0)
    return;
  if (type->kind == TYPE_POINTER) {
    int bits = required_address_bits(type);
    if (!address_fits(walk, name, type))
      wrong_value(walk, at, "'%s' must be an address%s, but " QUOTED " is %s",
                  operand->name,
                  bits ? text_format(walk->arena, " of %d bits", bits) : "",
                  text, register_text(walk, name));
  } else if (!register_fits(walk, name, type->scalar)) {
    wrong_value(walk, at, "'%s' has the type .%s, but " QUOTED " is %s",
                operand->name, type->scalar->name, text,
                register_text(walk, name));
  } else if (walk->is_in_braces && may_be_wider(walk)) {
    if (walk->element_bits && walk->element_bits != name->bits)
      wrong_value(walk, at, "the registers of '%s' must all have one width",
                  operand->name);
    walk->element_bits = name->bits;
  }
}

// .shared, .shared::cta and .shared::cluster reach the same variables.
static bool reaches(const Space *space, const Space *home) {
  size_t size = strcspn(space->name, ":");
  return !space->cvta || (size == strcspn(home->name, ":") &&
                          !memcmp(space->name, home->name, size));
}

static void check_variable(ShapeWalk *walk, uint32_t at, const PtxName *name,
                           const Operand *operand) {
  const Type *type = &operand->type;
  const char *text = walk->tokens.items[at].text;
  bool takes_name =
      walk->is_in_address
          ? type->kind == TYPE_POINTER || type->is_handle ||
                type->scalar->module_mode
          : type->is_handle ||
                (walk->by_mnemonic->rule.takes_names && !walk->is_in_braces &&
                 (!type->scalar ||
                  (type->scalar->is_integer && type->scalar->bits > 1)));
  if (!takes_name || operand->access != ACCESS_IN)
    wrong_value(walk, at, "'%s' must be a register, but " QUOTED " is not one",
                operand->name, text);
  else if (type->space && name->space && !reaches(type->space, name->space))
    wrong_value(walk, at, "'%s' must be in %s, but " QUOTED " is in %s",
                operand->name, type->space->name, text, name->space->name);
}

void check_name(ShapeWalk *walk, uint32_t at, const PtxName *name,
                const Operand *operand) {
  if (name->kind == PTX_REGISTER)
    check_register(walk, at, name, operand);
  else
    check_variable(walk, at, name, operand);
}

// The specs may read one special register at several widths.
static void check_special(ShapeWalk *walk, uint32_t at, const Variants *readers,
                          const Operand *operand) {
  if (!walk->by_mnemonic->rule.takes_special || operand->access != ACCESS_IN ||
      operand->type.kind != TYPE_REGISTER) {
    if (walk->is_strict)
      wrong_value(walk, at, "'%s' cannot be a special register", operand->name);
    return;
  }
  PtxName name = {0};
  VEC_EACH(const Variant *, reader, *readers) {
    const ScalarType *type = reader->shape.parts.items[0].operand->type.scalar;
    name = (PtxName){.kind = PTX_REGISTER, .bits = type->bits, .type = type};
    if (register_fits(walk, &name, operand->type.scalar)) {
      walk->special = reader;
      walk->special_availability =
          walk->special_availability
              ? availability_and(&walk->by_mnemonic->matcher->model->isa,
                                 walk->special_availability,
                                 reader->availability)
              : reader->availability;
      return;
    }
  }
  if (walk->is_strict)
    check_register(walk, at, &name, operand);
}

static const char *undeclared_text(PtxToken name) {
  return name.kind == PTX_PLACEHOLDER
             ? "past the last operand of the asm statement"
             : "not declared";
}

static void check_undeclared(ShapeWalk *walk, uint32_t at,
                             const Operand *operand) {
  PtxToken token = walk->tokens.items[at];
  const PtxMatcher *matcher = walk->by_mnemonic->matcher;
  const Variants *readers =
      matcher ? map_get(&matcher->special_registers, token.text) : NULL;
  if (readers)
    check_special(walk, at, readers, operand);
  else if (walk->scope && ptx_must_be_declared(walk->scope, token))
    wrong_value(walk, at, QUOTED " is %s", token.text, undeclared_text(token));
}

// Takes a name, and returns its dotted suffix, which may be empty.
static const char *take_name(ShapeWalk *walk, const Operand *operand) {
  PtxToken token = walk->tokens.items[walk->at++];
  size_t size = strcspn(token.text, ".");
  walk->exact += !walk->is_strict && size == strlen(operand->name) &&
                 text_starts_with(token.text, operand->name);
  if (token.kind == PTX_PLACEHOLDER)
    VEC_PUSH(walk->arena, &walk->uses, (PlaceholderUse){token, operand});
  if (!token.text[size] && peek(walk).kind == PTX_DOTTED)
    return walk->tokens.items[walk->at++].text;
  return token.text + size;
}

// Returns the suffix without the component of a vector register, as in `%v.x`.
// It returns NULL if the name is a vector and has none.
static const char *skip_component(const PtxName *name, const char *suffix) {
  static const char letters[] = "xyzwrgba";
  const char *letter = *suffix && suffix[1] && (!suffix[2] || suffix[2] == '.')
                           ? strchr(letters, suffix[1])
                           : NULL;
  if (!name)
    return letter ? suffix + 2 : suffix;
  if (name->kind != PTX_REGISTER || name->length == 0)
    return suffix;
  return letter && (uint32_t)(letter - letters) % 4 < name->length ? suffix + 2
                                                                   : NULL;
}

static bool suffix_fits(const Shape *shape, const char *written) {
  return text_equal(written, shape->suffix ? shape->suffix : "") ||
         operand_takes_suffix(shape->operand, written);
}

static bool expected_suffix(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  const char *wanted = shape->suffix ? shape->suffix : "no suffix";
  if (operand->suffixes && walk->gives_reasons)
    wanted = text_series(walk->arena, *operand->suffixes, "or");
  return expected(walk, "a register with %s for '%s'", wanted, operand->name);
}

static bool match_constant(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  // In `!%0`, the placeholder is more likely a register than a constant.
  bool negates = ptx_is_mark(walk->tokens, walk->at, "!") && !walk->is_strict;
  return (operand->access == ACCESS_IN && !shape->suffix && !negates &&
          take_constant_in(walk, operand, operand->constants)) ||
         expected(walk, "a register for '%s'", operand->name);
}

bool match_value(ShapeWalk *walk, const Shape *shape) {
  const Operand *operand = shape->operand;
  uint32_t start = walk->at;
  if (operand->negation)
    take_mark(walk, operand->negation);
  else if (operand->access == ACCESS_IN && operand->type.scalar &&
           operand->type.scalar->bits == 1)
    take_mark(walk, '!');
  const PtxName *name = next_declared(walk);
  if (!ptx_is_name(peek(walk)) || (name && name->kind == PTX_CONSTANT)) {
    walk->at = start;
    return match_constant(walk, shape);
  }
  start = walk->at;
  const char *suffix = skip_component(name, take_name(walk, operand));
  if (!suffix || !suffix_fits(shape, suffix)) {
    walk->at = start;
    return suffix ? expected_suffix(walk, shape)
                  : expected(walk, "a single register for '%s'", operand->name);
  }
  if (name)
    check_name(walk, start, name, operand);
  else
    check_undeclared(walk, start, operand);
  return true;
}

const char *ptx_guard_fault(Arena *arena, const PtxScope *scope,
                            PtxTokens guard) {
  if (guard.count == 0)
    return NULL;
  PtxToken token = VEC_LAST(guard);
  const PtxName *name =
      ptx_is_name(token) ? ptx_look_up(scope, token.text) : NULL;
  if (ptx_is_name(token) && !name && ptx_must_be_declared(scope, token))
    return text_format(arena, QUOTED " is %s", token.text,
                       undeclared_text(token));
  if (!ptx_is_name(token) ||
      (name && (name->kind != PTX_REGISTER || name->bits > 1)))
    return text_format(arena, "the guard " QUOTED " is not a predicate",
                       token.text);
  return NULL;
}
