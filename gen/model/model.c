#include "model/model.h"

#include "base/text.h"

Variants form_variants_or_stand_ins(Arena *arena, const Form *form) {
  if (!form->declared_because)
    return form->variants;
  Variants stand_ins = {0};
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Binding *, binding, rule->bindings) {
      if (binding == binding->variant->bindings.items[0])
        VEC_PUSH(arena, &stand_ins, binding->variant);
    }
  }
  return stand_ins;
}

bool variant_overrules(const Variant *variant, const char *subject) {
  return strings_contain(variant->overruled, subject);
}

static bool any_is_overloaded(Parameters parameters) {
  VEC_EACH_REF(const Parameter *, parameter, parameters) {
    if (parameter->is_overloaded)
      return true;
  }
  return false;
}

const ScalarType *variant_modal_type(const Variant *variant) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->type.scalar && operand->type.scalar->module_mode)
      return operand->type.scalar;
  }
  return NULL;
}

bool binding_returns(const Binding *binding, const Operand *operand) {
  for (uint32_t i = 0; i < binding->intrinsic->results.count; i++)
    if (binding->results[i].operand == operand)
      return true;
  return false;
}

bool intrinsic_is_overloaded(const Intrinsic *intrinsic) {
  return any_is_overloaded(intrinsic->results) ||
         any_is_overloaded(intrinsic->parameters);
}

bool intrinsic_is_only_declared(const Intrinsic *intrinsic) {
  return intrinsic->bindings.items[0]->variant->form->declared_because != NULL;
}

const char *effect_name(Effect effect) {
  switch (effect) {
  case EFFECT_FENCE:
    return "fence";
  case EFFECT_READS:
    return "reads";
  case EFFECT_WRITES:
    return "writes";
  case EFFECT_STATE:
    return "state";
  case EFFECT_CONVERGENT:
    return "convergent";
  case EFFECT_NORETURN:
    return "noreturn";
  case EFFECT_READS_CARRY:
    return "reads " CARRY_FLAG;
  case EFFECT_WRITES_CARRY:
    return "writes " CARRY_FLAG;
  case EFFECT_BEHIND_HANDLE:
    return "on memory behind a handle";
  case EFFECT_NONE:
    break;
  }
  return "";
}

Effect effect_named(const char *name) {
  for (unsigned effect = 1; effect < EFFECT_BEHIND_HANDLE; effect *= 2)
    if (text_equal(effect_name((Effect)effect), name))
      return (Effect)effect;
  return EFFECT_NONE;
}

const char *variant_effects_text(Arena *arena, const Variant *variant) {
  Strings words = {0};
  if (effects_are_pure(variant->effects))
    VEC_PUSH(arena, &words, "pure");
  if (variant->effects & EFFECT_FENCE)
    VEC_PUSH(arena, &words, effect_name(EFFECT_FENCE));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->is_read)
      VEC_PUSH(arena, &words, text_format(arena, "reads %s", operand->name));
    if (operand->is_written)
      VEC_PUSH(arena, &words, text_format(arena, "writes %s", operand->name));
  }
  for (unsigned effect = EFFECT_STATE; effect < EFFECT_BEHIND_HANDLE;
       effect *= 2)
    if (variant->effects & effect)
      VEC_PUSH(arena, &words, effect_name((Effect)effect));
  return text_join(arena, words, ", ");
}
