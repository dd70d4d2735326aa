// Applies the statements in an intrinsic's block, on which all its variants
// must agree. Properties that are not written are derived from the effects.
#include "expand/intrinsics.h"

#include "base/text.h"

typedef struct Derivation {
  Expander *expander;
  const Intrinsic *intrinsic;
  Properties *list;
} Derivation;

static void derive(Derivation derivation, const char *name, PropertyPlace place,
                   uint32_t parameter) {
  Expander *expander = derivation.expander;
  const PropertyType *type = isa_property(&expander->model->isa, name);
  if (type)
    add_property(expander->arena, derivation.list,
                 (Property){type, place, parameter, NULL});
  else
    report_error(expander->diagnostics, derivation.intrinsic->span,
                 "invalid-prelude", "'llvm_properties' lacks '%s'", name);
}

// The property that bounds the memory which the effects touch, or NULL.
static const char *memory_bound(unsigned effects) {
  if (effects_are_pure(effects))
    return PROPERTY_NO_MEM;
  if (effects & (EFFECT_FENCE | EFFECT_BEHIND_HANDLE))
    return NULL;
  if (!(effects & EFFECTS_ON_HIDDEN_STATE))
    return PROPERTY_ARG_MEM_ONLY;
  return effects & EFFECTS_ON_MEMORY ? PROPERTY_INACCESSIBLE_OR_ARG_MEM_ONLY
                                     : PROPERTY_INACCESSIBLE_MEM_ONLY;
}

static void derive_access(Derivation derivation, uint32_t parameter) {
  const Intrinsic *intrinsic = derivation.intrinsic;
  bool is_read = false;
  bool is_written = false;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    const Operand *operand = binding->arguments[parameter].operand;
    is_read |= operand && operand->is_read;
    is_written |= operand && operand->is_written;
  }
  if (is_read != is_written && !(intrinsic->effects & EFFECT_FENCE) &&
      intrinsic->parameters.items[parameter].type.kind == TYPE_POINTER)
    derive(derivation, is_read ? PROPERTY_READ_ONLY : PROPERTY_WRITE_ONLY,
           ON_PARAMETER, parameter);
}

static bool has_exact_range(const Parameter *parameter) {
  return can_have_range(parameter) &&
         !integer_set_has_holes(parameter->type.values);
}

// This never derives IntrReadMem, because two polls must not be merged. Nor
// does it derive NoCapture, because an asynchronous instruction keeps its
// pointer.
static void derive_from_effects(Derivation derivation) {
  const Intrinsic *intrinsic = derivation.intrinsic;
  unsigned effects = intrinsic->effects;
  const char *whole[] = {
      memory_bound(effects),
      effects & EFFECT_CONVERGENT ? PROPERTY_CONVERGENT : NULL,
      effects & EFFECT_NORETURN ? PROPERTY_NO_RETURN : NULL,
      effects == EFFECT_NONE ? PROPERTY_SPECULATABLE : NULL,
      effects_are_pure(effects) ? NULL : PROPERTY_NO_CALLBACK};
  for (size_t i = 0; i < COUNT_OF(whole); i++)
    if (whole[i])
      derive(derivation, whole[i], ON_INTRINSIC, 0);
  if (intrinsic->results.count == 1 && can_have_range(intrinsic->results.items))
    derive(derivation, PROPERTY_RANGE, ON_RESULT, 0);
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    derive_access(derivation, parameter_index);
    if (has_exact_range(parameter))
      derive(derivation, PROPERTY_RANGE, ON_PARAMETER, parameter_index);
  }
}

static bool choices_equal(const PropertyChoice *a, const PropertyChoice *b) {
  bool is_equal = a->has_default_attrs == b->has_default_attrs &&
                  a->list.count == b->list.count &&
                  text_same(a->because, b->because);
  for (uint32_t i = 0; is_equal && i < a->list.count; i++) {
    Property left = a->list.items[i], right = b->list.items[i];
    is_equal = left.type == right.type && left.place == right.place &&
               left.parameter == right.parameter &&
               text_same(left.argument, right.argument);
  }
  return is_equal;
}

// The statements other than `properties` in which two blocks differ, or NULL.
static const char *other_difference(const BindingDraft *a,
                                    const BindingDraft *b) {
  bool same_names = a->old_names.count == b->old_names.count;
  VEC_EACH(const char *, name, a->old_names) {
    same_names &= strings_contain(b->old_names, name);
  }
  if (!same_names)
    return "'renamed'";
  if (a->has_builtin != b->has_builtin)
    return "'builtin'";
  if (!text_same(a->record, b->record))
    return "'record'";
  if (a->releases.since != b->releases.since ||
      a->releases.until != b->releases.until ||
      a->releases.is_proposed != b->releases.is_proposed)
    return "'since', 'until' or 'proposed'";
  return NULL;
}

// Returns false after reporting an error.
static bool check_block_agrees(Expander *expander, const IntrinsicDraft *draft,
                               const BindingDraft *binding,
                               const PropertyChoice *choice) {
  const BindingDraft *first = &draft->bindings.items[0];
  Statements written = binding->properties;
  bool same_properties = written.count == first->properties.count;
  for (uint32_t i = 0; same_properties && i < written.count; i++)
    same_properties = written.items[i] == first->properties.items[i];
  if (!same_properties && written.count > 0 && first->properties.count > 0) {
    PropertyChoice other;
    if (!read_written_properties(expander, draft, written, &other))
      return false;
    same_properties = choices_equal(choice, &other);
  }
  const char *what =
      same_properties ? other_difference(binding, first) : "their 'properties'";
  if (what)
    report_disagreement(expander, draft, binding, what);
  return !what;
}

bool settle_block(Expander *expander, IntrinsicDraft *draft) {
  Intrinsic *intrinsic = &draft->intrinsic;
  const BindingDraft *first = &draft->bindings.items[0];
  PropertyChoice choice = {.has_default_attrs =
                               effects_are_pure(intrinsic->effects)};
  Derivation derivation = {expander, intrinsic, &choice.list};
  if (first->properties.count == 0)
    derive_from_effects(derivation);
  else if (read_written_properties(expander, draft, first->properties, &choice))
    intrinsic->properties_span = first->properties.items[0]->span;
  else
    return false;
  for (uint32_t i = 1; i < draft->bindings.count; i++)
    if (!check_block_agrees(expander, draft, &draft->bindings.items[i],
                            &choice))
      return false;
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->type.kind == TYPE_IMMEDIATE)
      derive(derivation, PROPERTY_IMM_ARG, ON_PARAMETER, parameter_index);
  }
  intrinsic->properties = choice.list;
  intrinsic->has_default_attrs = choice.has_default_attrs;
  intrinsic->because = choice.because;
  intrinsic->old_names = first->old_names;
  if (first->record)
    intrinsic->record = first->record;
  if (first->has_builtin)
    intrinsic->builtin = text_concat(expander->arena, BUILTIN_PREFIX,
                                     intrinsic->record + strlen(RECORD_PREFIX));
  return true;
}
