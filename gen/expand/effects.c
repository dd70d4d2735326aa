// Checks `effects` statements, and gives each variant its effects.
#include "expand/plan.h"

#include "base/text.h"

// An operand that is named `carry` shadows the carry flag.
static bool is_carry(const Plan *plan, Word subject) {
  return text_same(subject.text, CARRY_FLAG) && !find_operand(plan, CARRY_FLAG);
}

void check_effect(Plan *plan, Trait trait) {
  Effect effect = effect_named(trait.name.text);
  bool takes_operand = effect == EFFECT_READS || effect == EFFECT_WRITES;
  if (!effect && !text_equal(trait.name.text, "pure")) {
    Strings known = {0};
    VEC_PUSH(plan->expander->arena, &known, "pure");
    for (unsigned each = 1; each <= EFFECT_NORETURN; each *= 2)
      VEC_PUSH(plan->expander->arena, &known, effect_name((Effect)each));
    Diagnostic *error = plan_error(plan, trait.name.span, "unknown-name",
                                   "no effect named '%s'", trait.name.text);
    if (!add_suggestion(error, trait.name.text, known))
      add_note(error, NO_SPAN, "an effect is one of %s",
               text_series(plan->expander->arena, known, "or"));
  } else if (takes_operand != (trait.subject.text != NULL)) {
    plan_error(plan, trait.name.span, "invalid-effect", "'%s' takes %s operand",
               trait.name.text, takes_operand ? "an" : "no");
  } else if (takes_operand && !is_carry(plan, trait.subject)) {
    check_operand_name(plan, trait.subject, (Strings){0});
  }
}

void check_overruled(Plan *plan, Word subject) {
  if (text_equal(subject.text, ADVISORY))
    return;
  if (subject.text[0] != '.') {
    check_operand_name(plan, subject, (Strings){0});
    return;
  }
  Strings known = {0};
  VEC_EACH(EffectRule, rule, plan->expander->model->effect_rules) {
    VEC_PUSH(plan->expander->arena, &known, rule.modifier);
  }
  if (!strings_contain(known, subject.text))
    add_suggestion(plan_error(plan, subject.span, "unknown-name",
                              "'required_effects' has no rule for '%s'",
                              subject.text),
                   subject.text, known);
}

static void add_access(Plan *plan, Variant *variant, Effect effect,
                       Word subject) {
  if (is_carry(plan, subject))
    variant->effects |=
        effect == EFFECT_READS ? EFFECT_READS_CARRY : EFFECT_WRITES_CARRY;
  Operand *operand = variant_operand(variant, subject.text);
  if (!operand)
    return;
  if (operand->type.kind != TYPE_POINTER && !operand->type.is_handle)
    plan_error(
        plan, subject.span, "invalid-effect",
        "'%s' is not a pointer or a handle, so nothing is reached through it",
        subject.text);
  else if (!operand_is_input(operand))
    plan_error(plan, subject.span, "invalid-effect",
               "'%s' is a result, so nothing is reached through it",
               subject.text);
  variant->effects |= effect;
  if (operand->type.is_handle)
    variant->effects |= EFFECT_BEHIND_HANDLE;
  operand->is_read |= effect == EFFECT_READS;
  operand->is_written |= effect == EFFECT_WRITES;
}

void expand_effects(Plan *plan, Variant *variant) {
  Span pure = NO_SPAN;
  EACH_STATEMENT(statement, plan, STATEMENT_EFFECTS) {
    if (!applies(plan, statement))
      continue;
    VEC_EACH(Trait, trait, statement->traits) {
      Effect effect = effect_named(trait.name.text);
      if (trait.subject.text)
        add_access(plan, variant, effect, trait.subject);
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
