// Gives a variant its operands and their shape.
#include "expand/intrinsics.h"

#include "base/buffer.h"
#include "base/text.h"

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

const Operand *variant_symbol(const Variant *variant) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->type.kind == TYPE_SYMBOL)
      return operand;
  }
  return NULL;
}

typedef struct ShapeExpansion {
  Plan *plan;
  Variant *variant;
  Buffer *c_name; // Optional operands, literals and suffixes add to it.
  bool in_address;
} ShapeExpansion;

static bool is_number_or_word(const char *text) {
  text += *text == '-';
  bool is_word = *text;
  for (; *text; text++)
    is_word &= is_word_char(*text);
  return is_word;
}

static bool expand_literal(ShapeExpansion *expansion, const ShapeNode *node,
                           Shape *shape) {
  Plan *plan = expansion->plan;
  if (!node->text) {
    shape->text = node->name.text;
    return true;
  }
  const Expr *hole = node->text->pieces.items[0].hole;
  const char *text = hole ? evaluate_hole(plan, hole)
                          : evaluate_template(plan, "", node->text);
  if (!text)
    return false;
  bool is_register = !hole && *text == '%';
  if (hole && !is_number_or_word(text))
    plan_error(plan, node->span, "invalid-name",
               "an operand hole gives a number or a word, not '%s'", text);
  else if (is_register && (!is_dotted_name(text + 1) || text[1] <= '9'))
    plan_error(
        plan, node->span, "invalid-name",
        "'%s' is not a special register, which is '%%' and a dotted name",
        text);
  buffer_printf(expansion->c_name, "_%s", text + is_register);
  shape->text = text;
  return true;
}

// What is wrong with the operand as a declaration, or NULL.
static const char *declaration_fault(const Operand *operand, bool in_address) {
  const Type *type = &operand->type;
  bool is_output = operand_is_output(operand);
  if (is_output && in_address)
    return "a result is a register, a vector or a pointer, outside [ ]";
  switch (type->kind) {
  case TYPE_REGISTER:
    return type->values && operand->access != ACCESS_OUT
               ? "only a result or an immediate lists its values; did you mean "
                 "'imm' or 'or imm'?"
               : NULL;
  case TYPE_POINTER:
    return operand->access == ACCESS_INOUT ? "a pointer cannot be 'inout'"
                                           : NULL;
  case TYPE_IMMEDIATE:
    return is_output ? "a result is a register, a vector or a pointer" : NULL;
  case TYPE_SYMBOL:
    break;
  }
  return is_output && !type->symbol->is_list
             ? "a result is a register, a vector or a pointer"
             : NULL;
}

static const Operand *declare_operand(ShapeExpansion *expansion,
                                      const Statement *declaration) {
  Plan *plan = expansion->plan;
  Variant *variant = expansion->variant;
  Operand *operand = &variant->operands.items[variant->operands.count++];
  *operand = (Operand){.name = declaration->word.text,
                       .access = declaration->access,
                       .type = evaluate_type(plan, declaration->type),
                       .span = declaration->word.span};
  if (declaration->is_optional)
    buffer_printf(expansion->c_name, "_%s", operand->name);
  if (plan->is_broken)
    return operand;
  const char *fault = declaration_fault(operand, expansion->in_address);
  if (fault)
    plan_error(plan, declaration->type->span, "invalid-operand", "%s", fault);
  evaluate_alternatives(plan, declaration->type, operand);
  return operand;
}

static bool expand_operand(ShapeExpansion *expansion, const ShapeNode *node,
                           bool can_be_sink, Shape *shape) {
  Plan *plan = expansion->plan;
  const PlanOperand *planned = find_operand(plan, node->name.text);
  const Statement *declaration = operand_declaration(plan, planned);
  if (!operand_is_present(plan, planned, declaration)) {
    if (!declaration)
      declaration = planned->declarations.items[0];
    *shape = (Shape){.kind = SHAPE_LITERAL, .text = "_"};
    return declaration->access == ACCESS_OUT && can_be_sink && !node->vanishes;
  }
  shape->operand = variant_operand(expansion->variant, node->name.text);
  if (!shape->operand)
    shape->operand = declare_operand(expansion, declaration);
  else if (operand_is_output(shape->operand))
    plan_error(plan, node->span, "duplicate-name",
               "the syntax has the result '%s' twice", node->name.text);
  return true;
}

static void expand_suffix(ShapeExpansion *expansion, const ShapeNode *node,
                          Shape *shape) {
  Plan *plan = expansion->plan;
  // Put a dummy word in front, so that an absent value removes the dot before
  // it.
  Template whole = {.span = node->suffix->span};
  VEC_PUSH(plan->expander->arena, &whole.pieces, (TemplatePiece){.text = "x"});
  VEC_EACH(TemplatePiece, piece, node->suffix->pieces) {
    VEC_PUSH(plan->expander->arena, &whole.pieces, piece);
  }
  const char *text = evaluate_template(plan, "", &whole);
  if (!text[1])
    return;
  shape->suffix = text + 1;
  if (!is_dotted_name(text) || text[1] != '.')
    plan_error(plan, whole.span, "invalid-name",
               "'%s' is not a suffix, which is words, each after a '.'",
               text + 1);
  else if (shape->operand && !plan->is_broken &&
           (shape->operand->type.kind != TYPE_REGISTER ||
            shape->operand->type.length > 0 || shape->operand->takes_constant))
    plan_error(plan, whole.span, "invalid-operand",
               "only an address or a single register can have a suffix");
  else if (shape->operand && shape->operand->suffixes)
    plan_error(
        plan, whole.span, "invalid-operand",
        "an operand with 'or suffix' cannot also have one in the syntax");
  if (shape->operand)
    buffer_printf(expansion->c_name, "_%s", shape->operand->name);
  buffer_puts(expansion->c_name, shape->suffix);
}

// What is wrong with the part at `index` of a group, or NULL.
static const char *placement_fault(ShapeKind group, uint32_t index,
                                   const Shape *part) {
  if (!part->operand)
    return NULL;
  const Type *type = &part->operand->type;
  if (group == SHAPE_BRACES && type->length > 0)
    return "a vector has braces of its own, so it cannot stand in others";
  if (group == SHAPE_SUM && index > 0 && type->kind != TYPE_IMMEDIATE)
    return "an address's offset is an immediate";
  return NULL;
}

// Repeats the last part until their number is a power of two.
static void pad_braces(Plan *plan, const ShapeNode *node, Shape *shape) {
  Shape *parts = shape->parts.items;
  while (shape->parts.count & (shape->parts.count - 1)) {
    uint32_t count = shape->parts.count++;
    parts[count] = parts[count - 1];
    if (parts[count].operand && operand_is_output(parts[count].operand))
      plan_error(plan, node->span, "invalid-operand",
                 "'...' would repeat the result '%s'",
                 parts[count].operand->name);
  }
}

static bool expand_shape(ShapeExpansion *expansion, const ShapeNode *node,
                         ShapeKind parent, Shape *shape);

static bool expand_group(ShapeExpansion *expansion, const ShapeNode *node,
                         Shape *shape) {
  Plan *plan = expansion->plan;
  ShapeExpansion inner = *expansion;
  inner.in_address |= node->kind == SHAPE_ADDRESS;
  shape->parts.items = NEW_ARRAY(plan->expander->arena, Shape,
                                 node->parts.count << node->is_padded);
  VEC_EACH(const ShapeNode *, written, node->parts) {
    Shape *part = &shape->parts.items[shape->parts.count];
    if (!expand_shape(&inner, written, node->kind, part))
      continue;
    shape->parts.count++;
    const char *fault = placement_fault(node->kind, written_index, part);
    if (fault)
      plan_error(plan, written->span, "invalid-operand", "%s", fault);
  }
  if (node->is_padded)
    pad_braces(plan, node, shape);
  bool is_joined = node->kind == SHAPE_PAIR || node->kind == SHAPE_SUM;
  bool has_parts = shape->parts.count > 0;
  if (is_joined && shape->parts.count == 1)
    *shape = shape->parts.items[0];
  return has_parts;
}

// Returns false if the node drops out of this variant.
static bool expand_shape(ShapeExpansion *expansion, const ShapeNode *node,
                         ShapeKind parent, Shape *shape) {
  *shape = (Shape){.kind = node->kind};
  bool is_present = false;
  if (node->kind == SHAPE_OPERAND)
    is_present =
        expand_operand(expansion, node, parent != SHAPE_PARENTHESES, shape);
  else if (node->kind == SHAPE_LITERAL)
    is_present = expand_literal(expansion, node, shape);
  else
    is_present = expand_group(expansion, node, shape);
  if (is_present && node->suffix && shape->kind != SHAPE_LITERAL)
    expand_suffix(expansion, node, shape);
  return is_present;
}

const char *expand_operands(Plan *plan, Variant *variant) {
  Arena *arena = plan->expander->arena;
  Buffer c_name = {.arena = plan->expander->passing};
  // The shape points at the operands, so they must not move.
  variant->operands.items = NEW_ARRAY(arena, Operand, plan->operands.count);
  expand_shape(&(ShapeExpansion){plan, variant, &c_name, false},
               plan->syntax->shape, SHAPE_LIST, &variant->shape);
  return buffer_text(&c_name);
}
