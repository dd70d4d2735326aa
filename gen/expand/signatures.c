// Makes one signature from the lists of an intrinsic's variants.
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

// Whether one declaration can serve both entries. Pointers may differ in their
// address space.
static bool entries_agree(const ListEntry *a, const ListEntry *b) {
  const Type *left = &a->argument.type, *right = &b->argument.type;
  if (a->is_spread != b->is_spread || a->is_constant != b->is_constant ||
      a->is_overloaded != b->is_overloaded || !text_same(a->like, b->like) ||
      left->kind != right->kind)
    return false;
  // A vector of one is a scalar.
  if (left->length != right->length && left->length + right->length > 1)
    return false;
  if (!left->scalar)
    return true;
  return a->is_overloaded || a->like
             ? left->scalar->is_integer == right->scalar->is_integer
             : text_equal(left->scalar->value_type, right->scalar->value_type);
}

static ListEntries *list_of(BindingDraft *binding, bool of_results) {
  return of_results ? &binding->results : &binding->parameters;
}

// Results are compared by position, so those that a variant lacks are dropped.
static bool align_results(Expander *expander, IntrinsicDraft *draft) {
  VEC_EACH_REF(BindingDraft *, binding, draft->bindings) {
    uint32_t count = 0;
    VEC_EACH(ListEntry, entry, binding->results) {
      if (entry.is_present)
        binding->results.items[count++] = entry;
    }
    binding->results.count = count;
    if (count != draft->bindings.items[0].results.count) {
      report_disagreement(expander, draft, binding, "their results");
      return false;
    }
  }
  return true;
}

// Drops the entries that no variant has. False if the lists then differ.
static bool align_parameters(Expander *expander, IntrinsicDraft *draft) {
  Strings kept = {0};
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    VEC_EACH_REF(const ListEntry *, entry, binding->parameters) {
      if (entry->is_present && kept.count <= MAX_VARIABLES)
        strings_add(expander->passing, &kept, entry->name);
    }
  }
  const ListEntries *first = &draft->bindings.items[0].parameters;
  VEC_EACH_REF(BindingDraft *, binding, draft->bindings) {
    ListEntries *list = &binding->parameters;
    uint32_t count = 0;
    VEC_EACH(ListEntry, entry, *list) {
      if (strings_contain(kept, entry.name))
        list->items[count++] = entry;
    }
    list->count = count;
    bool agrees = count == first->count;
    for (uint32_t i = 0; agrees && i < count; i++)
      agrees = text_equal(list->items[i].name, first->items[i].name);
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
    values[binding_index] = binding->parameters.items[entry].argument.constant;
  }
  return integer_set_of(arena, values, draft->bindings.count);
}

// One place in the lists of all the variants.
typedef struct ListPlace {
  bool of_results;
  uint32_t index;
} ListPlace;

static const ListEntry *entry_at(BindingDraft *binding, ListPlace place) {
  return &list_of(binding, place.of_results)->items[place.index];
}

// Merges what the variants have at one place. Returns the first of their
// entries that is present.
static const ListEntry *merge_entries(Arena *arena, const IntrinsicDraft *draft,
                                      ListPlace place, Parameter *merged) {
  const ListEntry *first = NULL;
  VEC_EACH_REF(BindingDraft *, binding, draft->bindings) {
    const ListEntry *entry = entry_at(binding, place);
    const Type *type = &entry->argument.type;
    if (!entry->is_present)
      continue;
    if (!first) {
      first = entry;
      *merged = (Parameter){.name = entry->name,
                            .type = *type,
                            .is_element = entry->is_spread,
                            .is_constant = entry->is_constant,
                            .is_overloaded = entry->is_overloaded,
                            .is_matched = entry->like != NULL};
    }
    merged->is_overloaded |=
        !merged->is_matched &&
        type_addrspace(type) != type_addrspace(&merged->type);
    if (type->points_to != merged->type.points_to)
      merged->type.points_to = NULL;
    merged->type.values =
        integer_set_union(arena, merged->type.values, type->values);
  }
  merged->type.address_bits = 0;
  if (merged->is_constant)
    merged->type.values = constant_values(arena, draft, place.index);
  return first;
}

static bool fits_parameter(const ListEntry *entry, const ListEntry *first,
                           const Parameter *merged) {
  bool has_own_type = merged->is_overloaded || merged->is_matched;
  if (!entry->is_present)
    return !merged->is_constant &&
           !(has_own_type && merged->type.kind == TYPE_POINTER);
  // An overload is chosen by the operand's own space.
  const Operand *operand = entry->argument.operand;
  return entries_agree(entry, first) &&
         (!has_own_type ||
          (operand && entry->argument.type.space == operand->type.space));
}

static void add_parameters(Arena *arena, IntrinsicDraft *draft, bool of_results,
                           Parameter merged) {
  Intrinsic *intrinsic = &draft->intrinsic;
  Parameters *list = of_results ? &intrinsic->results : &intrinsic->parameters;
  Strings *entries =
      of_results ? &draft->result_entries : &draft->parameter_entries;
  uint32_t count = merged.is_element ? merged.type.length : 1;
  Parameter parameter = merged;
  if (merged.is_element || merged.type.length == 1)
    parameter.type.length = 0;
  for (uint32_t element = 0; element < count; element++) {
    if (merged.is_element)
      parameter.name = text_format(arena, "%s%u", merged.name, element);
    parameter.element = element;
    VEC_PUSH(arena, list, parameter);
    VEC_PUSH(arena, entries, merged.name);
    // The later elements of an overloaded vector have the type of the first.
    parameter.is_matched |= parameter.is_overloaded;
    parameter.is_overloaded = false;
  }
}

static bool settle_list(Expander *expander, IntrinsicDraft *draft,
                        bool of_results) {
  uint32_t count = list_of(draft->bindings.items, of_results)->count;
  for (ListPlace place = {of_results, 0}; place.index < count; place.index++) {
    Parameter merged = {0};
    const ListEntry *first =
        merge_entries(expander->arena, draft, place, &merged);
    VEC_EACH_REF(BindingDraft *, binding, draft->bindings) {
      if (first && fits_parameter(entry_at(binding, place), first, &merged))
        continue;
      report_disagreement(
          expander, draft, binding,
          of_results
              ? "their results"
              : text_format(expander->arena, "the type of '%s'", merged.name));
      return false;
    }
    add_parameters(expander->arena, draft, of_results, merged);
  }
  return true;
}

static bool check_names_differ(Expander *expander, const Intrinsic *intrinsic,
                               Parameters list) {
  Map seen = {.arena = expander->passing};
  bool has_elements = false;
  VEC_EACH_REF(const Parameter *, parameter, list) {
    has_elements |= parameter->is_element;
  }
  VEC_EACH_REF(const Parameter *, parameter, list) {
    if (has_elements && map_add(&seen, parameter->name, parameter)) {
      report_error(expander->diagnostics, intrinsic->span, "duplicate-name",
                   "two parameters of '%s' are named '%s'", intrinsic->name,
                   parameter->name);
      return false;
    }
  }
  return true;
}

static const Argument *place_arguments(Arena *arena, Parameters list,
                                       ListEntries entries) {
  Argument *arguments = NEW_ARRAY(arena, Argument, list.count);
  uint32_t index = 0;
  VEC_EACH_REF(const Parameter *, parameter, list) {
    index += parameter_index > 0 && parameter->element == 0;
    Argument *argument = &arguments[parameter_index];
    *argument = entries.items[index].argument;
    if (!entries.items[index].is_present)
      argument->type = parameter->type;
    argument->type.length = parameter->type.length;
  }
  return arguments;
}

bool settle_signature(Expander *expander, IntrinsicDraft *draft) {
  const Intrinsic *intrinsic = &draft->intrinsic;
  if (!align_results(expander, draft) || !settle_list(expander, draft, true) ||
      !align_parameters(expander, draft) ||
      !settle_list(expander, draft, false))
    return false;
  VEC_EACH_REF(const BindingDraft *, binding, draft->bindings) {
    binding->binding->results =
        place_arguments(expander->arena, intrinsic->results, binding->results);
    binding->binding->arguments = place_arguments(
        expander->arena, intrinsic->parameters, binding->parameters);
  }
  return check_names_differ(expander, intrinsic, intrinsic->results) &&
         check_names_differ(expander, intrinsic, intrinsic->parameters) &&
         settle_matches(expander, draft);
}
