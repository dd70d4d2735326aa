// Makes a variant of each combination that a form's walk yields.
#include "expand/intrinsics.h"

#include "base/text.h"
#include "expand/walk.h"

static void add_memory_effect(Plan *plan, Variant *variant, Effect effect,
                              Word subject) {
  Operand *operand = variant_operand(variant, subject.text);
  if (!operand)
    return;
  if (operand->type.kind != TYPE_POINTER)
    plan_error(plan, subject.span, "invalid-effect",
               "'%s' is no pointer, so nothing is reached through it",
               subject.text);
  variant->effects |= effect;
  operand->is_read |= effect == EFFECT_READS;
  operand->is_written |= effect == EFFECT_WRITES;
}

static void expand_effects(Plan *plan, Variant *variant) {
  Span pure = NO_SPAN;
  EACH_STATEMENT(statement, plan, STATEMENT_EFFECTS) {
    if (!applies(plan, statement))
      continue;
    VEC_EACH(Trait, trait, statement->traits) {
      Effect effect = effect_named(trait.name.text);
      if (trait.subject.text)
        add_memory_effect(plan, variant, effect, trait.subject);
      else if (effect)
        variant->effects |= effect;
      else
        pure = trait.name.span;
    }
  }
  if (pure.source && !effects_are_pure(variant->effects))
    plan_error(plan, pure, "invalid-effect",
               "'%s' cannot be pure and touch memory too", variant->mnemonic);
  else if (!pure.source && effects_are_pure(variant->effects))
    add_note(plan_error(plan, plan->form->span, "no-effects",
                        "no 'effects' says what '%s' does to memory",
                        variant->mnemonic),
             NO_SPAN, "give one of fence, reads x, writes x, state or pure");
}

static void expand_availability(Plan *plan, Variant *variant) {
  const Isa *isa = &plan->expander->model->isa;
  const Availability *where = NULL;
  variant->requires_span = plan->syntax->span;
  VEC_EACH(PlanRequirement, requirement, plan->requirements) {
    if (!applies(plan, requirement.statement))
      continue;
    where = availability_and(isa, where ? where : requirement.availability,
                             requirement.availability);
    variant->requires_span = requirement.statement->span;
  }
  if (!where)
    where = plan->expander->everywhere;
  for (uint32_t i = 0; i < plan->variables.count; i++) {
    const Row *row = plan->values[i].row;
    if (row && row->availability)
      where = availability_and(isa, where, row->availability);
  }
  variant->availability = where;
  if (availability_is_empty(where))
    add_note(plan_error(plan, variant->requires_span, "no-target",
                        "no target is left for '%s'", variant->mnemonic),
             NO_SPAN,
             "all of a variant's requirements hold at once, its values' too");
}

static void expand_ir(Plan *plan, Variant *variant, const Statement *ir) {
  if (variant->ir)
    plan_error(plan, ir->span, "duplicate-statement",
               "a second 'ir' applies to '%s'", variant->mnemonic);
  variant->ir = evaluate_template(plan, "", ir->text);
  bool is_plain =
      is_word_char(variant->ir[0]) && variant->shape.parts.count == 0;
  size_t quotes = 0;
  for (const char *c = variant->ir; *c; c++) {
    is_plain &= is_word_char(*c) || strchr(" .,-()\"@", *c);
    quotes += *c == '"';
  }
  if (!is_plain || quotes % 2)
    add_note(plan_error(plan, ir->text->span, "invalid-text",
                        "'%s' cannot stand for '%s'", variant->ir,
                        variant->syntax),
             NO_SPAN,
             "'ir' takes one instruction of words, strings and parentheses, "
             "for a variant with no operands");
}

static void expand_texts(Plan *plan, Variant *variant) {
  uint32_t doc = 0;
  EACH_STATEMENT(statement, plan, STATEMENT_DOC) {
    if (applies(plan, statement))
      VEC_PUSH(plan->expander->arena, &variant->docs,
               plan->form->docs.items[doc]);
    doc++;
  }
  EACH_STATEMENT(statement, plan, STATEMENT_SEE) {
    if (applies(plan, statement))
      variant->see = statement->word.text;
  }
  EACH_STATEMENT(statement, plan, STATEMENT_IR) {
    if (applies(plan, statement))
      expand_ir(plan, variant, statement);
  }
}

static Variant *expand_variant(Plan *plan) {
  Arena *arena = plan->expander->arena;
  Variant *variant = NEW(arena, Variant);
  variant->form = plan->form;
  const char **values = NEW_ARRAY(arena, const char *, plan->variables.count);
  for (uint32_t i = 0; i < plan->variables.count; i++) {
    Value *value = variable_value(plan, i);
    // Kept in the value, so that a number is formatted once.
    if (!value->text)
      value->text = value_text(arena, *value);
    values[i] = value->text;
  }
  variant->values = values;
  variant->mnemonic = evaluate_template(plan, "", plan->syntax->text);
  if (!is_dotted_name(variant->mnemonic) || variant->mnemonic[0] <= '9')
    plan_error(plan, plan->syntax->text->span, "invalid-name",
               "'%s' is no mnemonic: that is a name, then words joined by '.' "
               "or '::'",
               variant->mnemonic);
  expand_operands(plan, variant);
  if (plan->is_broken)
    return variant;
  expand_effects(plan, variant);
  expand_availability(plan, variant);
  expand_texts(plan, variant);
  return variant;
}

// Fills in what the form has before any variant. Returns its rules, which are
// still to be added to.
static BindingRule *describe_form(Plan *plan) {
  Arena *arena = plan->expander->arena;
  Form *form = plan->form;
  form->syntax_span = plan->syntax->span;
  form->pattern = syntax_pattern(arena, plan->syntax);
  VEC_EACH_REF(const PlanVariable *, variable, plan->variables) {
    VEC_PUSH(arena, &form->variables,
             (Variable){variable->name.text, variable->is_operand,
                        variable->lets.count > 0});
  }
  EACH_STATEMENT(statement, plan, STATEMENT_DOC) {
    Doc *doc = NEW(arena, Doc);
    *doc = (Doc){statement->word.text, statement->condition != NULL};
    VEC_PUSH(arena, &form->docs, doc);
  }
  VEC(BindingRule) rules = {0};
  EACH_STATEMENT(statement, plan, STATEMENT_INTRINSIC) {
    const char *name = template_pattern(
        arena, statement->text ? statement->text : plan->syntax->text);
    VEC_PUSH(arena, &rules,
             (BindingRule){
                 .form = form,
                 .pattern = text_format(arena, INTRINSIC_PREFIX "%s",
                                        text_replace(arena, name, "::", "_")),
                 .span = statement->span});
  }
  return rules.items;
}

void expand_form(Plan *plan) {
  Expander *expander = plan->expander;
  BindingRule *rules = describe_form(plan);
  for (Walk *walk = start_walk(plan, NULL); next_variant(walk);) {
    Variant *variant = expand_variant(plan);
    BindingRule *rule = rules;
    EACH_STATEMENT(statement, plan, STATEMENT_INTRINSIC) {
      if (!plan->is_broken && applies(plan, statement))
        bind_variant(plan, variant, statement, rule);
      rule++;
    }
    if (!plan->is_broken)
      VEC_PUSH(expander->arena, &plan->form->variants, variant);
  }
  if (!plan->is_broken && plan->form->variants.count == 0)
    plan_error(plan, plan->form->span, "no-variant",
               "the form '%s' has no variant: no combination of its values "
               "passes every 'where'",
               plan->form->name);
  EACH_STATEMENT(statement, plan, STATEMENT_INTRINSIC) {
    if (rules->bindings.count > 0)
      VEC_PUSH(expander->arena, &plan->form->rules, rules);
    else if (!plan->is_broken)
      report_warning(expander->diagnostics, statement->span, "never-applies",
                     "this 'intrinsic' applies to no variant");
    rules++;
  }
}
