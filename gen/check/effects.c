// Checks a variant's effects against its spelling, and an intrinsic's written
// properties against its variants.
#include "check/check.h"

#include "base/text.h"
#include "model/mnemonic.h"

static bool may_have_modifier(const Variant *variant, const char *modifier) {
  for (uint32_t i = 0; variant->options && i < variant->options->list.count;
       i++)
    if (mnemonic_has_modifier(variant->options->list.items[i].modifier,
                              modifier))
      return true;
  return mnemonic_has_modifier(variant->mnemonic, modifier);
}

static const char *how_it_has(Arena *arena, const char *mnemonic,
                              const char *modifier) {
  if (!mnemonic_has_modifier(mnemonic, modifier))
    return text_format(arena, "can take '%s'", modifier);
  if (mnemonic_words_equal(mnemonic, modifier + 1))
    return text_format(arena, "starts with '%s'", modifier + 1);
  return text_format(arena, "has '%s'", modifier);
}

static uint64_t initial_bit(const char *word) { return 1ULL << (*word & 63); }

// One bit for the first letter of each word that the variant may have. Most
// rules can be skipped by that alone.
static uint64_t initials_of(const Variant *variant) {
  uint64_t initials = 0;
  MNEMONIC_EACH_WORD(word, variant->mnemonic) { initials |= initial_bit(word); }
  for (uint32_t i = 0; variant->options && i < variant->options->list.count;
       i++)
    MNEMONIC_EACH_WORD(word, variant->options->list.items[i].modifier + 1) {
      initials |= initial_bit(word);
    }
  return initials;
}

static void check_required_effect(Diagnostics *diagnostics,
                                  const Variant *variant, EffectRule rule) {
  // A fence may read and write anything.
  unsigned enough =
      rule.effect | (rule.effect & EFFECTS_ON_MEMORY ? EFFECT_FENCE : 0);
  if (variant->effects & enough || !may_have_modifier(variant, rule.modifier) ||
      variant_overrules(variant, rule.modifier))
    return;
  Diagnostic *diagnostic = report_once(
      diagnostics, rule.only_warns ? SEVERITY_WARNING : SEVERITY_ERROR,
      variant->form->syntax_span, "missing-effect",
      "'%s' %s, so its effects must include '%s'", variant->mnemonic,
      how_it_has(diagnostics->arena, variant->mnemonic, rule.modifier),
      effect_name(rule.effect));
  add_note(fail_if_strict(diagnostic), rule.span, "%s", rule.because);
  add_note(diagnostic, NO_SPAN,
           "if that is not so here, add: despite %s because \"...\";",
           rule.modifier);
}

// LLVM deletes a pure call whose results are not used.
static void check_purity(Diagnostics *diagnostics, const Variant *variant) {
  bool has_result = false;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    has_result |= operand_is_output(operand);
  }
  if (has_result || !effects_are_pure(variant->effects))
    return;
  add_note(fail_if_strict(report_warning(
               diagnostics, variant->form->syntax_span, "missing-effect",
               "'%s' is pure and has no result, so a compiler would drop it",
               variant->syntax)),
           NO_SPAN, "say what it reads or writes, or else `state`");
}

enum {
  ANY_MEMORY = EFFECTS_ON_MEMORY | EFFECTS_ON_HIDDEN_STATE,
  HIDDEN = EFFECTS_ON_HIDDEN_STATE,
};

// The effects that each property rules out.
static const struct {
  const char *property;
  unsigned denied;
} denials[] = {
    {PROPERTY_NO_MEM, ANY_MEMORY},
    {PROPERTY_SPECULATABLE, ANY_MEMORY},
    {PROPERTY_READ_MEM,
     EFFECT_FENCE | EFFECT_WRITES | (HIDDEN & ~EFFECT_READS_CARRY)},
    {PROPERTY_WRITE_MEM,
     EFFECT_FENCE | EFFECT_READS | EFFECT_STATE | EFFECT_READS_CARRY},
    {PROPERTY_ARG_MEM_ONLY, EFFECT_FENCE | HIDDEN | EFFECT_BEHIND_HANDLE},
    {PROPERTY_INACCESSIBLE_MEM_ONLY, EFFECTS_ON_MEMORY},
    {PROPERTY_INACCESSIBLE_OR_ARG_MEM_ONLY,
     EFFECT_FENCE | EFFECT_BEHIND_HANDLE},
    {PROPERTY_NO_SYNC, EFFECT_FENCE},
    {PROPERTY_WILL_RETURN, EFFECT_NORETURN},
};

static const char *denial(Arena *arena, const char *property,
                          const char *effect) {
  return text_format(arena, "'%s' denies the effect '%s'", property, effect);
}

static const char *parameter_weakness(Arena *arena, const Intrinsic *intrinsic,
                                      Property property) {
  bool denies_reads = property_is(property, PROPERTY_WRITE_ONLY) ||
                      property_is(property, PROPERTY_READ_NONE);
  bool denies_writes = property_is(property, PROPERTY_READ_ONLY) ||
                       property_is(property, PROPERTY_READ_NONE);
  if (property.place != ON_PARAMETER || (!denies_reads && !denies_writes))
    return NULL;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    const Operand *operand = binding->arguments[property.parameter].operand;
    bool denies_read = operand && operand->is_read && denies_reads;
    if (denies_read || (operand && operand->is_written && denies_writes))
      return denial(
          arena, property.type->name,
          text_format(arena, "%s %s",
                      effect_name(denies_read ? EFFECT_READS : EFFECT_WRITES),
                      operand->name));
  }
  return NULL;
}

// Describes how the properties promise more than the effects allow. Returns
// NULL if they do not.
static const char *weakness(Arena *arena, const Intrinsic *intrinsic) {
  Properties properties = intrinsic->properties;
  if (intrinsic->effects & EFFECT_CONVERGENT &&
      !properties_have(properties, PROPERTY_CONVERGENT, 0))
    return "the effect 'convergent' needs 'IntrConvergent'";
  for (size_t i = 0; i < COUNT_OF(denials); i++) {
    const char *name = denials[i].property;
    unsigned denied = intrinsic->effects & denials[i].denied;
    // LLVM assumes that an IntrNoMem intrinsic with side effects may touch any
    // memory.
    if (denied && properties_have(properties, name, 0) &&
        !(text_equal(name, PROPERTY_NO_MEM) &&
          properties_have(properties, PROPERTY_HAS_SIDE_EFFECTS, 0)))
      return denial(arena, name, effect_name((Effect)(denied & -denied)));
  }
  if (intrinsic->effects & EFFECT_NORETURN && intrinsic->has_default_attrs)
    return "'DefaultAttrs' includes willreturn, which denies the effect "
           "'noreturn'";
  if (intrinsic->effects & EFFECT_FENCE && intrinsic->has_default_attrs)
    return "'DefaultAttrs' includes nosync, which denies the effect 'fence'";
  VEC_EACH(Property, property, properties) {
    const char *found = parameter_weakness(arena, intrinsic, property);
    if (found)
      return found;
  }
  return NULL;
}

static void check_written_properties(Diagnostics *diagnostics,
                                     const Intrinsic *intrinsic) {
  static const char remedy[] =
      "if that is meant, end the statement in: because \"...\"";
  Span span = intrinsic->properties_span;
  const char *how = weakness(diagnostics->arena, intrinsic);
  if (how)
    add_note(report_warning(diagnostics, span, "weak-properties",
                            "the properties of '%s' are weaker than its "
                            "effects: %s",
                            intrinsic->name, how),
             NO_SPAN, remedy);
  VEC_EACH(Property, property, intrinsic->properties) {
    if (property.place != ON_PARAMETER ||
        !property_is(property, PROPERTY_RANGE))
      continue;
    const Parameter *parameter =
        &intrinsic->parameters.items[property.parameter];
    if (integer_set_has_holes(parameter->type.values))
      add_note(report_warning(diagnostics, span, "range-holes",
                              "'%s' of '%s' is only %s, but its Range admits "
                              "the values between",
                              parameter->name, intrinsic->name,
                              integer_set_text(diagnostics->arena,
                                               parameter->type.values)),
               NO_SPAN, remedy);
  }
}

void check_effects(Diagnostics *diagnostics, const Model *model) {
  VEC_EACH(const Variant *, variant, model->variants) {
    uint64_t initials = initials_of(variant);
    VEC_EACH(EffectRule, rule, model->effect_rules) {
      if (initials & initial_bit(rule.modifier + 1))
        check_required_effect(diagnostics, variant, rule);
    }
    check_purity(diagnostics, variant);
  }
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    if (intrinsic->properties_span.source && !intrinsic->because)
      check_written_properties(diagnostics, intrinsic);
  }
}
