// Applies one `intrinsic` statement to one variant.
#include "expand/intrinsics.h"

#include "base/text.h"

#include <inttypes.h>

bool is_dotted_name(const char *name) {
  for (;;) {
    if (!is_word_char(*name))
      return false;
    while (is_word_char(*name))
      name++;
    if (*name == '.')
      name++;
    else if (name[0] == ':' && name[1] == ':')
      name += 2;
    else
      return *name == '\0';
  }
}

static const char *without_colons(Arena *arena, const char *name) {
  return strchr(name, ':') ? text_replace(arena, name, "::", "_") : name;
}

static const char *evaluate_name(Plan *plan, const Template *text) {
  char *name = evaluate_template(plan, INTRINSIC_PREFIX, text);
  const char *own_part = name + strlen(INTRINSIC_PREFIX);
  if (!is_dotted_name(own_part))
    plan_error(plan, text->span, "invalid-name",
               "'%s' is no intrinsic's name: that is words joined by '.'",
               own_part);
  else if (text_starts_with(own_part, "llvm."))
    plan_error(plan, text->span, "invalid-name",
               "write the name without '" INTRINSIC_PREFIX "', which is added");
  return without_colons(plan->expander->arena, name);
}

static Slot operand_slot(const Variant *variant, const char *name) {
  const Operand *operand = variant_operand(variant, name);
  Slot slot = {.name = name, .is_present = operand != NULL};
  if (operand) {
    slot.type = operand->type;
    slot.argument.operand = operand;
  }
  return slot;
}

static Slot constant_slot(Plan *plan, ParameterNode node) {
  const ScalarType *type = evaluate_scalar_type(plan, node.scalar);
  Slot slot = {.name = node.name.text,
               .is_present = true,
               .is_constant = true,
               .type = {.kind = TYPE_IMMEDIATE, .scalar = type}};
  if (!type)
    return slot;
  if (!type->is_integer || type->bits > 64) {
    plan_error(plan, node.scalar->span, "invalid-operand",
               "a constant is a pred or an integer of up to 64 bits, not '%s'",
               type->name);
  } else if (type->bits == 1) {
    Value value = evaluate(plan, node.constant);
    slot.argument.constant = value.kind == VALUE_INTEGER
                                 ? value.number != 0
                                 : value.kind != VALUE_ABSENT;
  } else {
    slot.argument.constant = evaluate_number(plan, node.constant);
    if (!type_holds(type, slot.argument.constant))
      plan_error(plan, node.constant->span, "overflow",
                 "%" PRId64 " does not fit in '%s'", slot.argument.constant,
                 type->name);
  }
  return slot;
}

static Slot listed_slot(Plan *plan, const Variant *variant,
                        ParameterNode node) {
  if (node.constant)
    return constant_slot(plan, node);
  Slot slot = operand_slot(variant, node.name.text);
  slot.is_spread = node.is_spread;
  if (!slot.is_present)
    return slot;
  const char *fault = NULL;
  if (!operand_is_input(slot.argument.operand))
    fault = "is a result, which is returned";
  else if (node.is_spread && slot.type.length == 0)
    fault = "is no vector, so it has no elements";
  else if (node.pointer &&
           (!node.pointer->is_pointer || slot.type.kind != TYPE_POINTER))
    fault = "cannot take this type: only a pointer can, for another pointer's";
  else if (node.pointer)
    slot.type = evaluate_type(plan, node.pointer);
  if (fault)
    plan_error(plan, node.name.span, "invalid-parameter", "'%s' %s",
               node.name.text, fault);
  return slot;
}

static void check_all_passed(Plan *plan, const Variant *variant,
                             const BindingDraft *draft, Span span) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    bool is_passed = !operand_is_input(operand);
    VEC_EACH_REF(const Slot *, slot, draft->slots) {
      is_passed |= slot->argument.operand == operand;
    }
    if (!is_passed)
      plan_error(plan, span, "invalid-parameter",
                 "the list lacks '%s', which '%s' needs", operand->name,
                 variant->syntax);
  }
}

static void add_slots(Plan *plan, const Variant *variant,
                      const Statement *statement, BindingDraft *draft) {
  Arena *arena = plan->expander->arena;
  if (statement->parameters) {
    VEC_EACH(ParameterNode, node, *statement->parameters) {
      VEC_PUSH(arena, &draft->slots, listed_slot(plan, variant, node));
    }
    check_all_passed(plan, variant, draft, statement->span);
    return;
  }
  VEC_EACH_REF(const PlanOperand *, operand, plan->operands) {
    Slot slot = operand_slot(variant, operand->name.text);
    if (!slot.is_present || operand_is_input(slot.argument.operand))
      VEC_PUSH(arena, &draft->slots, slot);
  }
}

static void apply_selected(Plan *plan, const Statement *statement,
                           Binding *binding) {
  if (binding->selected_because)
    plan_error(plan, statement->span, "duplicate-statement",
               "a second 'selected' applies to '%s'",
               binding->variant->mnemonic);
  binding->selected = evaluate_requirement(plan->expander, statement->expr);
  binding->selected_because = statement->word.text;
  if (availability_is_empty(binding->selected))
    plan_error(plan, statement->expr->span, "no-target",
               "no target meets this");
}

static void apply_block(Plan *plan, Statements block, BindingDraft *draft) {
  Arena *arena = plan->expander->arena;
  VEC_EACH(Statement *, statement, block) {
    if (!applies(plan, statement))
      continue;
    if (statement->kind == STATEMENT_BUILTIN)
      draft->has_builtin = true;
    else if (statement->kind == STATEMENT_RENAMED)
      VEC_PUSH(arena, &draft->old_names, evaluate_name(plan, statement->text));
    else if (statement->kind == STATEMENT_SELECTED)
      apply_selected(plan, statement, draft->binding);
    else
      VEC_PUSH(arena, &draft->properties, statement);
  }
}

static IntrinsicDraft *find_draft(Plan *plan, const char *name,
                                  BindingRule *rule) {
  Expander *expander = plan->expander;
  Map *by_name = &expander->model->intrinsics_by_name;
  IntrinsicDraft *draft = map_get(by_name, name);
  if (draft)
    return draft;
  draft = NEW(expander->arena, IntrinsicDraft);
  draft->rule = rule;
  Buffer *record = &expander->scratch;
  buffer_truncate(record, 0);
  buffer_puts(record, "int");
  buffer_puts(record, strchr(name, '.'));
  draft->intrinsic = (Intrinsic){
      .name = name,
      .record = text_identifier(expander->arena, buffer_text(record)),
      .spec = plan->form->spec,
      .span = rule->span};
  map_add(by_name, name, draft);
  VEC_PUSH(expander->arena, &expander->drafts, draft);
  return draft;
}

void bind_variant(Plan *plan, Variant *variant, const Statement *statement,
                  BindingRule *rule) {
  Arena *arena = plan->expander->arena;
  const char *name =
      statement->text
          ? evaluate_name(plan, statement->text)
          : without_colons(
                arena, text_concat(arena, INTRINSIC_PREFIX, variant->mnemonic));
  Binding *binding = NEW(arena, Binding);
  *binding = (Binding){
      .variant = variant, .rule = rule, .selected = variant->availability};
  BindingDraft draft = {.binding = binding};
  add_slots(plan, variant, statement, &draft);
  apply_block(plan, statement->block, &draft);
  if (plan->is_broken)
    return;
  IntrinsicDraft *owner = find_draft(plan, name, rule);
  Intrinsic *intrinsic = &owner->intrinsic;
  if (intrinsic->spec != plan->form->spec) {
    add_note(plan_error(plan, statement->span, "duplicate-intrinsic",
                        "'%s' is bound in two files", name),
             intrinsic->span, "the other is here");
    return;
  }
  binding->intrinsic = intrinsic;
  intrinsic->effects |= variant->effects;
  VEC_PUSH(arena, &owner->bindings, draft);
  VEC_PUSH(arena, &intrinsic->bindings, binding);
  VEC_PUSH(arena, &variant->bindings, binding);
  VEC_PUSH(arena, &rule->bindings, binding);
}
