// Numbers an intrinsic's overloaded types, and points each parameter or result
// that repeats one at its number. Here the results and then the parameters are
// one list, as they are for LLVMMatchType.
#include "expand/intrinsics.h"

#include "base/text.h"

static Parameter *value_at(const Intrinsic *intrinsic, uint32_t at) {
  uint32_t results = intrinsic->results.count;
  return at < results ? &intrinsic->results.items[at]
                      : &intrinsic->parameters.items[at - results];
}

static const char *entry_name_at(const IntrinsicDraft *draft, uint32_t at) {
  uint32_t results = draft->result_entries.count;
  return at < results ? draft->result_entries.items[at]
                      : draft->parameter_entries.items[at - results];
}

static const Type *type_at(const Binding *binding, uint32_t at) {
  uint32_t results = binding->intrinsic->results.count;
  return at < results ? &binding->results[at].type
                      : &binding->arguments[at - results].type;
}

// The name of the entry whose type the value at `at` repeats.
static const char *matched_name(const IntrinsicDraft *draft, uint32_t at) {
  const BindingDraft *first = draft->bindings.items;
  const char *name = entry_name_at(draft, at);
  ListEntries list =
      at < draft->result_entries.count ? first->results : first->parameters;
  VEC_EACH_REF(const ListEntry *, entry, list) {
    if (entry->like && text_equal(entry->name, name))
      return entry->like;
  }
  return name;
}

static bool check_same_types(Expander *expander, const IntrinsicDraft *draft,
                             uint32_t at, uint32_t model) {
  Arena *arena = expander->arena;
  VEC_EACH(const Binding *, binding, draft->intrinsic.bindings) {
    if (!text_equal(ir_type(arena, type_at(binding, at)),
                    ir_type(arena, type_at(binding, model)))) {
      report_error(expander->diagnostics, binding->rule->span,
                   "invalid-parameter", "in '%s', '%s' is not like '%s'",
                   binding->variant->syntax, entry_name_at(draft, at),
                   entry_name_at(draft, model));
      return false;
    }
  }
  return true;
}

static bool settle_match(Expander *expander, const IntrinsicDraft *draft,
                         uint32_t at, uint32_t count) {
  const Intrinsic *intrinsic = &draft->intrinsic;
  const char *name = matched_name(draft, at);
  for (uint32_t model = 0, number = 0; model < count; model++) {
    if (!value_at(intrinsic, model)->is_overloaded)
      continue;
    if (text_equal(entry_name_at(draft, model), name)) {
      value_at(intrinsic, at)->overload = number;
      return check_same_types(expander, draft, at, model);
    }
    number++;
  }
  report_error(expander->diagnostics, intrinsic->span, "invalid-parameter",
               "'%s' is like '%s', but no parameter or result of that name is "
               "'any'",
               entry_name_at(draft, at), name);
  return false;
}

bool settle_matches(Expander *expander, IntrinsicDraft *draft) {
  const Intrinsic *intrinsic = &draft->intrinsic;
  uint32_t count = intrinsic->results.count + intrinsic->parameters.count;
  for (uint32_t at = 0; at < count; at++)
    if (value_at(intrinsic, at)->is_matched &&
        !settle_match(expander, draft, at, count))
      return false;
  return true;
}
