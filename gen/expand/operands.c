// Gives a variant its operands and their types, and with them its syntax and
// its C name.
#include "expand/plan.h"

#include "base/buffer.h"
#include "base/input_limits.h"
#include "base/text.h"

#include <inttypes.h>

const Statement *operand_declaration(Plan *plan, const PlanOperand *operand) {
  const Statement *found = NULL;
  VEC_EACH(const Statement *, declaration, operand->declarations) {
    if (!applies(plan, declaration))
      continue;
    if (found)
      add_note(plan_error(plan, declaration->word.span, "duplicate-name",
                          "two declarations of '%s' apply to one variant",
                          declaration->word.text),
               found->word.span, "the other is here");
    found = declaration;
  }
  return found;
}

bool operand_is_present(const Plan *plan, const PlanOperand *operand,
                        const Statement *declaration) {
  return declaration && (!declaration->is_optional ||
                         plan->values[operand->variable].kind != VALUE_ABSENT);
}

Operand *variant_operand(const Variant *variant, const char *name) {
  VEC_EACH_REF(Operand *, operand, variant->operands) {
    if (text_equal(operand->name, name))
      return operand;
  }
  return NULL;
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
  add_suggestion(
      plan_error(plan, name->span, "unknown-name", "no type named '%s'", text),
      text, known);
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

static void evaluate_immediate(Plan *plan, const TypeNode *node, Type *type) {
  const ScalarType *scalar = type->scalar;
  type->kind = TYPE_IMMEDIATE;
  if (!scalar->is_integer || scalar->bits == 1 || scalar->bits > 64) {
    plan_error(plan, node->scalar->span, "invalid-operand",
               "an immediate is an integer of up to 64 bits, not '%s'",
               scalar->name);
    return;
  }
  type->values = node->values ? evaluate_members(plan, node->values) : NULL;
  if (type->values && (!type_holds(scalar, type->values->low) ||
                       !type_holds(scalar, type->values->high)))
    plan_error(
        plan, node->values->span, "overflow", "not all of %s fits in '%s'",
        integer_set_text(plan->expander->arena, type->values), scalar->name);
}

static void evaluate_length(Plan *plan, const TypeNode *node, Type *type) {
  int64_t length = evaluate_number(plan, node->length);
  if (length > MAX_VECTOR_LENGTH)
    plan_error(plan, node->length->span, LIMIT_NAME,
               "a vector of %" PRId64 " is longer than the limit of %d", length,
               MAX_VECTOR_LENGTH);
  else if (length < 1)
    plan_error(plan, node->length->span, "invalid-operand",
               "a vector has at least one element, not %" PRId64, length);
  else if (type->scalar->bits == 1 || type->scalar->bits > 64)
    plan_error(plan, node->span, "invalid-operand",
               "there are no vectors of '%s'", type->scalar->name);
  else
    type->length = (uint32_t)length;
}

Type evaluate_type(Plan *plan, const TypeNode *node) {
  if (node->is_pointer) {
    Type type = {.kind = TYPE_POINTER,
                 .space = evaluate_space(plan, node->space),
                 .points_to = evaluate_space(plan, node->points_to)};
    if (type.points_to && !type.points_to->cvta)
      plan_error(plan, node->span, "invalid-operand",
                 "no generic pointer reaches '%s'", type.points_to->name);
    return type;
  }
  Type type = {.scalar = evaluate_scalar_type(plan, node->scalar)};
  if (!type.scalar)
    return type;
  if (node->is_immediate)
    evaluate_immediate(plan, node, &type);
  else if (type.scalar->bits == 8)
    plan_error(plan, node->span, "invalid-operand",
               "LLVM has no 8-bit registers; '%s' serves for constants",
               type.scalar->name);
  else if (node->length)
    evaluate_length(plan, node, &type);
  return type;
}

typedef struct ShapeExpansion {
  Plan *plan;
  Variant *variant;
  Buffer *c_name; // Optional operands and literals add to it.
} ShapeExpansion;

static bool expand_literal(ShapeExpansion *expansion, const ShapeNode *node,
                           Shape *shape) {
  TemplatePiece piece = node->text->pieces.items[0];
  const char *text =
      piece.hole ? evaluate_hole(expansion->plan, piece.hole) : piece.text;
  if (!text)
    return false;
  bool is_word = text[*text == '-'];
  for (const char *c = text + (*text == '-'); *c; c++)
    is_word &= is_word_char(*c);
  if (!is_word)
    plan_error(expansion->plan, node->span, "invalid-name",
               "an operand hole gives a number or a word, not '%s'", text);
  buffer_printf(expansion->c_name, "_%s", text);
  shape->text = text;
  return true;
}

static bool expand_operand(ShapeExpansion *expansion, const ShapeNode *node,
                           bool in_address, Shape *shape) {
  Plan *plan = expansion->plan;
  const PlanOperand *planned = find_operand(plan, node->name.text);
  const Statement *declaration = operand_declaration(plan, planned);
  bool is_result =
      (declaration ? declaration : planned->declarations.items[0])->kind ==
      STATEMENT_RESULT;
  if (!operand_is_present(plan, planned, declaration)) {
    *shape = (Shape){.kind = SHAPE_LITERAL, .text = "_"};
    return is_result;
  }
  if (declaration->is_optional)
    buffer_printf(expansion->c_name, "_%s", node->name.text);
  Variant *variant = expansion->variant;
  Operand *operand = &variant->operands.items[variant->operands.count++];
  *operand = (Operand){.name = node->name.text,
                       .access = is_result ? ACCESS_OUT : ACCESS_IN,
                       .type = evaluate_type(plan, declaration->type),
                       .span = declaration->word.span};
  if (is_result && (operand->type.kind != TYPE_REGISTER || in_address))
    plan_error(plan, declaration->type->span, "invalid-operand",
               "a result is a register or a vector, outside [ ]");
  shape->operand = operand;
  return true;
}

// Returns false if the node drops out of this variant.
static bool expand_shape(ShapeExpansion *expansion, const ShapeNode *node,
                         bool in_address, Shape *shape) {
  *shape = (Shape){.kind = node->kind};
  if (node->kind == SHAPE_OPERAND)
    return expand_operand(expansion, node, in_address, shape);
  if (node->kind == SHAPE_LITERAL)
    return expand_literal(expansion, node, shape);
  shape->parts.items =
      NEW_ARRAY(expansion->plan->expander->arena, Shape, node->parts.count);
  VEC_EACH(const ShapeNode *, part, node->parts) {
    shape->parts.count +=
        expand_shape(expansion, part, node->kind == SHAPE_ADDRESS,
                     &shape->parts.items[shape->parts.count]);
  }
  if (shape->kind == SHAPE_PAIR && shape->parts.count == 1) {
    *shape = shape->parts.items[0];
    return true;
  }
  return shape->parts.count > 0;
}

void expand_operands(Plan *plan, Variant *variant) {
  Arena *arena = plan->expander->arena;
  Buffer *text = &plan->expander->scratch;
  buffer_truncate(text, 0);
  buffer_printf(text, "ptx_%s", variant->mnemonic);
  // The shape points at the operands, so they must not move.
  variant->operands.items = NEW_ARRAY(arena, Operand, plan->operands.count);
  expand_shape(&(ShapeExpansion){plan, variant, text}, plan->syntax->shape,
               false, &variant->shape);
  variant->c_name = text_identifier(arena, buffer_text(text));
  buffer_truncate(text, 0);
  write_instruction(&(ShapeWriter){.out = text}, variant->mnemonic,
                    &variant->shape);
  variant->syntax = text_copy(arena, text->data, text->size);
}
