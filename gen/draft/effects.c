// Guesses effects from LLVM's properties. Properties should follow from effects
// rather than the reverse, and they may be wrong, so a person must still review
// the guess.
#include "draft/steps.h"

#include "model/mnemonic.h"
#include "survey/signature.h"

static bool parameter_has(Arena *arena, const Record *record,
                          uint32_t parameter, const char *name) {
  return record_find_property(
             arena, record,
             (RecordProperty){name, ON_PARAMETER, parameter, NULL})
             .name != NULL;
}

// Marks the pointers and handles as read or written, and returns those effects.
static unsigned guess_accesses(Arena *arena, const Usage *usage) {
  const Record *record = usage->call->record;
  unsigned effects = 0;
  for (uint32_t i = 0; i < record->parameters.count; i++) {
    ValueUse use = usage->uses[record->results.count + i];
    if (use.role != ROLE_OPERAND)
      continue;
    Operand *operand = &usage->spelling->variant.operands.items[use.operand];
    if ((operand->type.kind != TYPE_POINTER && !operand->type.is_handle) ||
        parameter_has(arena, record, i, PROPERTY_READ_NONE))
      continue;
    operand->is_read |= !record_has(record, PROPERTY_WRITE_MEM) &&
                        !parameter_has(arena, record, i, PROPERTY_WRITE_ONLY);
    operand->is_written |= !record_has(record, PROPERTY_READ_MEM) &&
                           !parameter_has(arena, record, i, PROPERTY_READ_ONLY);
    effects |= (operand->is_read ? EFFECT_READS : 0U) |
               (operand->is_written ? EFFECT_WRITES : 0U);
  }
  return effects;
}

static unsigned guess_memory(Arena *arena, const Usage *usage) {
  const Record *record = usage->call->record;
  if (record_has(record, PROPERTY_NO_MEM))
    return record_has(record, PROPERTY_HAS_SIDE_EFFECTS) ? EFFECT_STATE
                                                         : EFFECT_NONE;
  if (record_has(record, PROPERTY_INACCESSIBLE_MEM_ONLY))
    return EFFECT_STATE;
  unsigned effects = guess_accesses(arena, usage);
  if (record_has(record, PROPERTY_INACCESSIBLE_OR_ARG_MEM_ONLY))
    return effects | EFFECT_STATE;
  static const char *const bounds[] = {PROPERTY_ARG_MEM_ONLY, PROPERTY_READ_MEM,
                                       PROPERTY_WRITE_MEM, PROPERTY_NO_SYNC};
  for (size_t i = 0; i < COUNT_OF(bounds); i++)
    if (record_has(record, bounds[i]))
      return effects ? effects : EFFECT_STATE;
  return effects ? effects : EFFECT_FENCE;
}

void guess_effects(const Draft *draft, const Usage *usage) {
  const Record *record = usage->call->record;
  Variant *variant = &usage->spelling->variant;
  variant->effects |= guess_memory(draft->arena, usage);
  if (record_has(record, PROPERTY_CONVERGENT))
    variant->effects |= EFFECT_CONVERGENT;
  if (record_has(record, PROPERTY_NO_RETURN))
    variant->effects |= EFFECT_NORETURN;
  VEC_EACH(EffectRule, rule, draft->survey->model->effect_rules) {
    // A rule does not say through which operand memory is accessed, so any
    // memory is assumed.
    if (!(variant->effects & rule.effect) &&
        mnemonic_has_modifier(variant->mnemonic, rule.modifier))
      variant->effects |=
          rule.effect & EFFECTS_ON_MEMORY ? EFFECT_FENCE : rule.effect;
  }
  if (effects_are_pure(variant->effects) && record->results.count == 0)
    variant->effects |= EFFECT_STATE;
}
