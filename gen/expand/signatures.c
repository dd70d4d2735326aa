// Makes one signature from the parameter lists of an intrinsic's variants.
#include "expand/intrinsics.h"

#include "base/input_limits.h"
#include "base/text.h"

void report_disagreement(Expander *expander, const IntrinsicDraft *draft,
                         const BindingDraft *binding, const char *what) {
  const Binding *first = draft->bindings.items[0].binding;
  const Binding *other = binding->binding;
  Diagnostic *error = report_error(
      expander->diagnostics, other->rule->span, "intrinsic-mismatch",
      "the variants of '%s' differ in %s", draft->intrinsic.name, what);
  if (other == first)
    return;
  add_note(error, NO_SPAN, "one is '%s'", other->variant->syntax);
  add_note(error, first->rule == other->rule ? NO_SPAN : first->rule->span,
           "the first is '%s'", first->variant->syntax);
}

// Whether LLVM sees one type, but for a pointer's space.
static bool types_agree(const Type *a, const Type *b) {
  return a->kind == b->kind && a->length == b->length &&
         (!a->scalar ||
          text_equal(a->scalar->value_type, b->scalar->value_type));
}

static Type as_llvm_value(Type type) {
  if (type.length == 1)
    type.length = 0;
  return type;
}

static bool settle_results(Expander *expander, IntrinsicDraft *draft) {
  Intrinsic *intrinsic = &draft->intrinsic;
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    uint32_t count = 0;
    bool agrees = true;
    VEC_EACH_REF(const Operand *, operand,
                 binding->binding->variant->operands) {
      if (!operand_is_output(operand))
        continue;
      Parameter result = {.name = operand->name,
                          .type = as_llvm_value(operand->type)};
      if (binding_index == 0)
        VEC_PUSH(expander->arena, &intrinsic->results, result);
      agrees &=
          count < intrinsic->results.count &&
          types_agree(&result.type, &intrinsic->results.items[count].type);
      count++;
    }
    if (!agrees || count != intrinsic->results.count) {
      report_disagreement(expander, draft, binding, "their results");
      return false;
    }
  }
  return true;
}

// Drops the entries that no variant has. False if the lists then differ.
static bool align_slots(Expander *expander, IntrinsicDraft *draft) {
  Strings kept = {0};
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    VEC_EACH_REF(const Slot *, slot, binding->slots) {
      if (slot->is_present && kept.count <= MAX_VARIABLES)
        strings_add(expander->arena, &kept, slot->name);
    }
  }
  const BindingDraft *first = &draft->bindings.items[0];
  VEC_EACH_REF(BindingDraft *, binding, draft->bindings) {
    uint32_t count = 0;
    VEC_EACH(Slot, slot, binding->slots) {
      if (strings_contain(kept, slot.name))
        binding->slots.items[count++] = slot;
    }
    binding->slots.count = count;
    bool agrees = count == first->slots.count;
    for (uint32_t i = 0; agrees && i < count; i++)
      agrees =
          text_equal(binding->slots.items[i].name, first->slots.items[i].name);
    if (!agrees) {
      report_disagreement(expander, draft, binding,
                          "the names or the order of their parameters");
      return false;
    }
  }
  return true;
}

static const IntegerSet *
constant_values(Arena *arena, const IntrinsicDraft *draft, uint32_t entry) {
  int64_t *values = NEW_ARRAY(arena, int64_t, draft->bindings.count);
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    values[binding_index] = binding->slots.items[entry].argument.constant;
  }
  return integer_set_of(arena, values, draft->bindings.count);
}

// Merges what the variants have at one entry of the list. Returns the first of
// their slots, or NULL after an error.
static const Slot *merge_entry(Expander *expander, const IntrinsicDraft *draft,
                               uint32_t entry, Parameter *merged) {
  const Slot *first = NULL;
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    const Slot *slot = &binding->slots.items[entry];
    if (!slot->is_present)
      continue;
    if (!first) {
      first = slot;
      *merged = (Parameter){.name = slot->name,
                            .type = slot->type,
                            .is_element = slot->is_spread,
                            .is_constant = slot->is_constant};
    }
    merged->is_overloaded |=
        type_addrspace(&slot->type) != type_addrspace(&first->type);
    if (slot->type.points_to != merged->type.points_to)
      merged->type.points_to = NULL;
    merged->type.values = integer_set_union(
        expander->arena, merged->type.values, slot->type.values);
  }
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    const Slot *slot = &binding->slots.items[entry];
    // An overload is chosen by the operand's own space.
    bool agrees =
        slot->is_present
            ? first && types_agree(&slot->type, &first->type) &&
                  slot->is_spread == first->is_spread &&
                  slot->is_constant == first->is_constant &&
                  (!merged->is_overloaded ||
                   slot->type.space == slot->argument.operand->type.space)
            : !merged->is_constant && !merged->is_overloaded;
    if (!agrees) {
      report_disagreement(
          expander, draft, binding,
          text_format(expander->arena, "the type of '%s'", slot->name));
      return NULL;
    }
  }
  if (merged->is_constant)
    merged->type.values = constant_values(expander->arena, draft, entry);
  return first;
}

static void add_parameters(Arena *arena, IntrinsicDraft *draft,
                           Parameter merged) {
  uint32_t count = merged.is_element ? merged.type.length : 1;
  Parameter parameter = merged;
  parameter.type = as_llvm_value(merged.type);
  for (uint32_t element = 0; element < count; element++) {
    if (merged.is_element) {
      parameter.name = text_format(arena, "%s%u", merged.name, element);
      parameter.type.length = 0;
      parameter.element = element;
    }
    VEC_PUSH(arena, &draft->intrinsic.parameters, parameter);
    VEC_PUSH(arena, &draft->slot_names, merged.name);
  }
}

static bool check_names_differ(Expander *expander, const Intrinsic *intrinsic) {
  Map seen = {.arena = expander->arena};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (map_add(&seen, parameter->name, parameter)) {
      report_error(expander->diagnostics, intrinsic->span, "duplicate-name",
                   "two parameters of '%s' are named '%s'", intrinsic->name,
                   parameter->name);
      return false;
    }
  }
  return true;
}

static void place_arguments(Arena *arena, const IntrinsicDraft *draft,
                            const BindingDraft *binding) {
  Argument *arguments =
      NEW_ARRAY(arena, Argument, draft->intrinsic.parameters.count);
  uint32_t entry = 0;
  VEC_EACH_REF(const Parameter *, parameter, draft->intrinsic.parameters) {
    entry += parameter_index > 0 && parameter->element == 0;
    arguments[parameter_index] = binding->slots.items[entry].argument;
  }
  binding->binding->arguments = arguments;
}

bool settle_signature(Expander *expander, IntrinsicDraft *draft) {
  if (!settle_results(expander, draft) || !align_slots(expander, draft))
    return false;
  bool has_elements = false;
  for (uint32_t i = 0; i < draft->bindings.items[0].slots.count; i++) {
    Parameter merged = {0};
    if (!merge_entry(expander, draft, i, &merged))
      return false;
    add_parameters(expander->arena, draft, merged);
    has_elements |= merged.is_element;
  }
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    place_arguments(expander->arena, draft, binding);
  }
  return !has_elements || check_names_differ(expander, &draft->intrinsic);
}
