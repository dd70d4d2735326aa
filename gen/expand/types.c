// Evaluates the type in a declaration or in an intrinsic's list.
#include "expand/plan.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "model/suffixes.h"

#include <inttypes.h>

const char *bare_type_name(const TypeNode *node) {
  bool is_bare = node->scalar && node->scalar->kind == EXPR_STRING &&
                 !node->qualifier.text && !node->length && !node->values;
  return is_bare ? node->scalar->text : NULL;
}

const ScalarType *evaluate_scalar_type(Plan *plan, const Expr *name) {
  const Isa *isa = &plan->expander->model->isa;
  const char *text = evaluate_hole(plan, name);
  if (!text) {
    plan_error(plan, name->span, "invalid-operand",
               "this type is absent for a variant that needs it");
    return NULL;
  }
  const ScalarType *type = isa_type(isa, text);
  if (type)
    return type;
  if (text_equal(text, "ptr")) {
    plan_error(plan, name->span, "invalid-operand",
               "a pointer cannot be a vector, an immediate, a constant or a "
               "hole's type");
    return NULL;
  }
  Strings known = {0};
  VEC_PUSH(plan->expander->arena, &known, "ptr");
  VEC_EACH(const ScalarType *, each, isa->types) {
    VEC_PUSH(plan->expander->arena, &known, each->name);
  }
  Diagnostic *error =
      plan_error(plan, name->span, "unknown-name", "no type named '%s'", text);
  if (text_equal(text, "imm"))
    add_note(error, NO_SPAN, "an immediate has a type too, as in: imm b32");
  else if (find_variable(plan, text) >= 0)
    add_note(error, NO_SPAN, "did you mean '<%s>'?", text);
  else
    add_suggestion(error, text, known);
  return NULL;
}

// NULL for an absent value, which is the generic space.
static const Space *evaluate_space(Plan *plan, const Expr *name) {
  Arena *arena = plan->expander->arena;
  const Isa *isa = &plan->expander->model->isa;
  const char *text = name ? value_text(arena, evaluate(plan, name)) : NULL;
  const Space *space = text ? isa_space(isa, text) : NULL;
  if (space || !text)
    return space;
  Strings known = {0};
  VEC_EACH(const Space *, each, isa->spaces) {
    VEC_PUSH(arena, &known, each->name);
  }
  add_suggestion(plan_error(plan, name->span, "unknown-name",
                            "no state space named '%s'", text),
                 text, known);
  return NULL;
}

bool type_holds(const ScalarType *type, int64_t number) {
  // A Range ends one past its last value, so that must be a number too.
  if (type->bits >= 64)
    return number > INT64_MIN && number < INT64_MAX;
  int64_t half = (int64_t)1 << (type->bits - 1);
  return number >= -half && number / 2 < half;
}

static bool is_plain_integer(const ScalarType *scalar) {
  return scalar->is_integer && scalar->bits <= 64;
}

static const IntegerSet *evaluate_values(Plan *plan, const Expr *members,
                                         const ScalarType *scalar) {
  if (!members)
    return NULL;
  if (!is_plain_integer(scalar)) {
    plan_error(plan, members->span, "invalid-operand",
               "only an integer of up to 64 bits can list its values, not '%s'",
               scalar->name);
    return NULL;
  }
  const IntegerSet *values = evaluate_members(plan, members);
  if (values &&
      (!type_holds(scalar, values->low) || !type_holds(scalar, values->high)))
    plan_error(
        plan, members->span, "overflow", "not all of %s fits in '%s'%s",
        integer_set_text(plan->expander->arena, values), scalar->name,
        scalar->bits < 64
            ? ""
            : ", whose values must be less than 2^63 - 1 and more than -2^63");
  return values;
}

static void make_immediate(Plan *plan, const TypeNode *node, Type *type) {
  const ScalarType *scalar = type->scalar;
  type->kind = TYPE_IMMEDIATE;
  if (is_plain_integer(scalar) && scalar->bits > 1)
    return;
  Diagnostic *error = plan_error(
      plan, node->scalar->span, "invalid-operand",
      "an immediate is an integer of up to 64 bits, not '%s'", scalar->name);
  if (scalar->bits <= 64)
    add_note(error, NO_SPAN, "'%s or imm' takes a register or a constant",
             scalar->name);
}

static void evaluate_length(Plan *plan, const TypeNode *node, Type *type) {
  int64_t length = evaluate_number(plan, node->length);
  // An expression with an error gives 0, which needs no second message.
  if (length == 0 && plan->is_broken)
    return;
  if (length > MAX_VECTOR_LENGTH)
    plan_error(plan, node->length->span, LIMIT_NAME,
               "a vector of %" PRId64 " is longer than the limit of %d", length,
               MAX_VECTOR_LENGTH);
  else if (length < 1)
    plan_error(plan, node->length->span, "invalid-operand",
               "a vector has at least one element, not %" PRId64, length);
  else if (type->scalar->bits == 1 || type->scalar->carrier ||
           type->scalar->bits > 64)
    plan_error(plan, node->span, "invalid-operand",
               "there are no vectors of '%s'", type->scalar->name);
  else
    type->length = (uint32_t)length;
}

static Type evaluate_pointer(Plan *plan, const TypeNode *node) {
  Type type = {.kind = TYPE_POINTER,
               .space = evaluate_space(plan, node->space),
               .points_to = evaluate_space(plan, node->points_to)};
  if (type.points_to && !type.points_to->cvta)
    plan_error(plan, node->span, "invalid-operand",
               "no generic pointer reaches '%s'", type.points_to->name);
  const ScalarType *register_type =
      node->register_type ? evaluate_scalar_type(plan, node->register_type)
                          : NULL;
  if (!register_type)
    return type;
  if (!register_type->is_integer ||
      register_type->bits < type_address_bits(&type) ||
      register_type->bits > GENERIC_ADDRESS_BITS)
    plan_error(plan, node->register_type->span, "invalid-operand",
               "'%s' cannot hold a '%s'", register_type->name,
               type_name(plan->expander->arena, &type));
  type.address_bits = register_type->bits;
  return type;
}

Type evaluate_type(Plan *plan, const TypeNode *node) {
  if (node->is_pointer)
    return evaluate_pointer(plan, node);
  const Isa *isa = &plan->expander->model->isa;
  const char *name = bare_type_name(node);
  if (name && !isa_type(isa, name) && isa_symbol(isa, name))
    return (Type){.kind = TYPE_SYMBOL, .symbol = isa_symbol(isa, name)};
  Type type = {.scalar = evaluate_scalar_type(plan, node->scalar),
               .is_handle = text_same(node->qualifier.text, "handle")};
  if (!type.scalar)
    return type;
  if (text_same(node->qualifier.text, "imm"))
    make_immediate(plan, node, &type);
  else if (type.scalar->bits == 8 && !type.scalar->carrier)
    plan_error(plan, node->span, "invalid-operand",
               "LLVM has no 8-bit registers, and '%s' has no 'carrier'",
               type.scalar->name);
  else if (node->length)
    evaluate_length(plan, node, &type);
  if (!plan->is_broken)
    type.values = evaluate_values(plan, node->values, type.scalar);
  return type;
}

void resolve_suffixes(Plan *plan, TypeNode *node) {
  const Set *set =
      node->suffix_set.text ? require_set(plan, node->suffix_set) : NULL;
  if (!set || set->is_broken)
    return;
  Arena *arena = plan->expander->arena;
  Strings *patterns = NEW_ARRAY(arena, Strings, 1);
  VEC_EACH(Value, value, set->values) {
    const char *pattern = value_text(arena, value);
    if (!is_suffix_pattern(pattern)) {
      plan_error(plan, node->suffix_set.span, "invalid-name",
                 "this set's '%s' is not a suffix, which is a '.' and a word, "
                 "which may have ranges of digits such as [0-7]",
                 pattern);
      return;
    }
    if (value.row->availability) {
      plan_error(plan, node->suffix_set.span, "invalid-operand",
                 "this set's '%s' has a requirement, which only a suffix in "
                 "the syntax can have",
                 pattern);
      return;
    }
    VEC_PUSH(arena, patterns, pattern);
  }
  node->suffixes = patterns;
}

// What is wrong with the alternatives that follow `or`, or NULL.
static const char *alternatives_fault(const TypeNode *node,
                                      const Operand *operand) {
  const Type *type = &operand->type;
  bool is_register = type->kind == TYPE_REGISTER;
  bool is_input = operand->access == ACCESS_IN;
  if (node->takes_sink && !(is_register && (operand->access == ACCESS_OUT ||
                                            (is_input && type->length > 0))))
    return "'_' stands only for a result's register, or for an element of an "
           "input vector";
  if (node->suffixes && !(is_register && type->length == 0))
    return "only a single register can have 'or suffix'";
  if (node->takes_constant && !(is_input && is_register))
    return "only an input in registers can have 'or imm'";
  bool is_restricted = node->negation || (node->constants && type->length == 0);
  if (is_restricted && !(is_input && type_is_common_register(type)))
    return "only an input in one register of a common width can be negated, "
           "or list its constants";
  if (node->negation && (node->negation == '!') != (type->scalar->bits == 1))
    return "'!' negates a predicate, and '-' a number";
  if (node->negation && !text_equal(node->negated.text, operand->name))
    return "the operand's own name must follow '!' or '-'";
  return NULL;
}

void evaluate_alternatives(Plan *plan, const TypeNode *node, Operand *operand) {
  const char *fault = alternatives_fault(node, operand);
  if (fault) {
    plan_error(plan, node->span, "invalid-operand", "%s", fault);
    return;
  }
  operand->negation = node->negation;
  operand->suffixes = node->suffixes;
  operand->takes_constant = node->takes_constant;
  operand->takes_sink = node->takes_sink;
  operand->constants =
      evaluate_values(plan, node->constants, operand->type.scalar);
}
