// Documents what an operand's type does not tell: how the instruction uses it,
// what else may stand in its place, and how the IR carries it.
#include "emit/docs/entry.h"

#include "base/text.h"

// Each returns what follows the operand's name in a sentence: "" for nothing,
// and NULL if the question does not arise for the variant.
typedef const char *Remark(Arena *arena, const Variant *variant,
                           const Operand *operand);

static const char *access_remark(Arena *arena, const Variant *variant,
                                 const Operand *operand) {
  (void)arena;
  if (operand->access != ACCESS_INOUT)
    return "";
  return variant->bindings.count > 0
             ? "is both read and written, so the intrinsic takes its old value "
               "and returns the new one"
             : "is both read and written";
}

static const char *handle_remark(Arena *arena, const Variant *variant,
                                 const Operand *operand) {
  (void)arena, (void)variant;
  return operand->type.is_handle ? "is an opaque handle, not an address" : "";
}

static const char *range_remark(Arena *arena, const Variant *variant,
                                const Operand *operand) {
  (void)variant;
  if (operand->type.kind != TYPE_REGISTER || !operand->type.values)
    return "";
  return text_format(arena, "is always in " CODE("%s"),
                     integer_set_text(arena, operand->type.values));
}

static const char *width_remark(Arena *arena, const Variant *variant,
                                const Operand *operand) {
  (void)variant;
  int bits = operand->type.address_bits;
  return bits ? text_format(arena, "is held in a %d-bit register", bits) : "";
}

static const char *constant_remark(Arena *arena, const Variant *variant,
                                   const Operand *operand) {
  (void)variant;
  if (!operand->takes_constant)
    return "";
  if (!operand->constants)
    return operand->type.length > 0 ? "may have constants among its elements"
                                    : "may be a register or a constant";
  return text_format(arena, "%s in " CODE("%s"),
                     operand->type.length > 0
                         ? "may have, among its elements, constants"
                         : "may be a register, or a constant",
                     integer_set_text(arena, operand->constants));
}

static const char *sink_remark(Arena *arena, const Variant *variant,
                               const Operand *operand) {
  (void)arena;
  (void)variant;
  if (!operand->takes_sink)
    return "";
  return operand_is_output(operand)
             ? "may be dropped in PTX by writing " CODE("_")
             : "may have " CODE("_") " for an element in PTX";
}

static const char *negation_remark(Arena *arena, const Variant *variant,
                                   const Operand *operand) {
  (void)variant;
  if (!operand->negation)
    return "";
  return text_format(arena, "may be negated in PTX by a leading " CODE("%c"),
                     operand->negation);
}

static const char *suffix_remark(Arena *arena, const Variant *variant,
                                 const Operand *operand) {
  (void)variant;
  if (!operand->suffixes)
    return "";
  Strings patterns = {0};
  VEC_EACH(const char *, pattern, *operand->suffixes) {
    VEC_PUSH(arena, &patterns, prose_code(arena, pattern));
  }
  return text_concat(arena, "may be followed in PTX by ",
                     text_series(arena, patterns, "or"));
}

// Adds the IR type of each parameter or result that carries the operand.
// Returns whether any differs from the operand's own type.
static bool add_ir_types(Arena *arena, Strings *types, const Operand *operand,
                         Parameters places, const Argument *arguments) {
  bool differs = false;
  VEC_EACH_REF(const Parameter *, place, places) {
    const Type *passed = &arguments[place_index].type;
    if (arguments[place_index].operand != operand)
      continue;
    Type own = operand->type;
    own.length = place->is_element ? 0 : own.length;
    const char *type = ir_type(arena, passed);
    differs |= !text_equal(type, ir_type(arena, &own));
    strings_add(arena, types, prose_code(arena, type));
  }
  return differs;
}

static const char *ir_type_remark(Arena *arena, const Variant *variant,
                                  const Operand *operand) {
  Strings types = {0};
  bool differs = false;
  VEC_EACH(const Binding *, binding, variant->bindings) {
    const Intrinsic *intrinsic = binding->intrinsic;
    differs |= add_ir_types(arena, &types, operand, intrinsic->results,
                            binding->results);
    differs |= add_ir_types(arena, &types, operand, intrinsic->parameters,
                            binding->arguments);
  }
  if (differs)
    return text_format(arena, "has the type %s in the IR",
                       text_series(arena, types, "or"));
  Type carried = type_in_llvm(operand->type);
  if (variant->ir && carried.scalar != operand->type.scalar)
    return text_format(arena, "is held in a %d-bit register by LLVM",
                       carried.scalar->bits);
  return variant->bindings.count > 0 || variant->ir ? "" : NULL;
}

static uint32_t count_results(const Binding *binding, const Operand *operand) {
  uint32_t count = 0;
  for (uint32_t at = 0; at < binding->intrinsic->results.count; at++)
    count += binding->results[at].operand == operand;
  return count;
}

static const char *dropped_remark(Arena *arena, const Variant *variant,
                                  const Operand *operand) {
  if (variant->bindings.count == 0 || !operand_is_output(operand))
    return NULL;
  Strings names = {0};
  VEC_EACH(const Binding *, binding, variant->bindings) {
    if (!binding_returns(binding, operand))
      VEC_PUSH(arena, &names, prose_code(arena, binding->intrinsic->name));
  }
  if (names.count == 0)
    return "";
  return text_concat(arena, "is not returned by ",
                     names.count == variant->bindings.count
                         ? "the intrinsic"
                         : text_series(arena, names, "or"));
}

static const char *spread_remark(Arena *arena, const Variant *variant,
                                 const Operand *operand) {
  (void)arena;
  VEC_EACH(const Binding *, binding, variant->bindings) {
    if (count_results(binding, operand) > 1)
      return "is returned as a structure, with its elements in order";
  }
  return variant->bindings.count > 0 && operand->type.length > 1 ? "" : NULL;
}

// The operands that get the same remark in every variant.
typedef struct RemarkGroup {
  Strings names;
  const char **outcomes;
} RemarkGroup;

typedef VEC(RemarkGroup) RemarkGroups;

// NULL if no variant has anything to say of the operand.
static const char **remark_outcomes(const Entry *entry, Remark *remark,
                                    const Operand *const *operands) {
  const char **outcomes = entry_outcomes(entry);
  bool has_text = false;
  VEC_EACH(const Variant *, variant, entry->variants) {
    const Operand *operand = operands[variant_index];
    const char *text = operand ? remark(entry->arena, variant, operand) : NULL;
    outcomes[variant_index] = text;
    has_text |= text && *text;
  }
  return has_text ? outcomes : NULL;
}

static bool fits_group(const Entry *entry, const RemarkGroup *group,
                       const char *const *outcomes) {
  for (uint32_t at = 0; at < entry->variants.count; at++)
    if (!text_same(group->outcomes[at], outcomes[at]))
      return false;
  return true;
}

static void add_remark(const Entry *entry, Remark *remark,
                       NamedOperands operands, Strings *rules) {
  Arena *arena = entry->arena;
  RemarkGroups groups = {0};
  VEC_EACH(NamedOperand, operand, operands) {
    const char **outcomes = remark_outcomes(entry, remark, operand.by_variant);
    if (!outcomes)
      continue;
    uint32_t at = 0;
    while (at < groups.count && !fits_group(entry, &groups.items[at], outcomes))
      at++;
    if (at == groups.count)
      VEC_PUSH(arena, &groups, (RemarkGroup){.outcomes = outcomes});
    VEC_PUSH(arena, &groups.items[at].names, prose_code(arena, operand.name));
  }
  VEC_EACH(RemarkGroup, group, groups) {
    Cases cases = cases_of(&entry->axes, group.outcomes);
    const char *each = cases.count > 1 ? "each of " : "Each of ";
    VEC_EACH(Case, it, cases) {
      const char *sentence =
          text_format(arena, "%s%s %s.", group.names.count > 1 ? each : "",
                      text_series(arena, group.names, "and"), it.outcome);
      if (*it.outcome)
        VEC_PUSH(arena, rules, case_sentence(arena, cases, it, sentence));
    }
  }
}

// Lists the operands in the order in which the intrinsic returns them. Returns
// NULL if the instruction has the same order.
static const char *result_order(Arena *arena, const Binding *binding) {
  Strings names = {0};
  bool is_reordered = false;
  const Operand *last = NULL;
  for (uint32_t at = 0; at < binding->intrinsic->results.count; at++) {
    const Operand *operand = binding->results[at].operand;
    if (!operand || operand == last)
      continue;
    is_reordered |= last && operand < last;
    VEC_PUSH(arena, &names, prose_code(arena, operand->name));
    last = operand;
  }
  return is_reordered ? text_series(arena, names, "and") : NULL;
}

static void add_result_orders(const Entry *entry, Strings *rules) {
  Arena *arena = entry->arena;
  const char **outcomes = entry_outcomes(entry);
  VEC_EACH(const Variant *, variant, entry->variants) {
    Strings sentences = {0};
    VEC_EACH(const Binding *, binding, variant->bindings) {
      const char *order = result_order(arena, binding);
      if (order)
        VEC_PUSH(arena, &sentences,
                 text_format(arena, "%s returns %s, in that order.",
                             variant->bindings.count > 1
                                 ? prose_code(arena, binding->intrinsic->name)
                                 : "The intrinsic",
                             order));
      if (binding->intrinsic->results.count > 1)
        outcomes[variant_index] = text_join(arena, sentences, " ");
    }
  }
  Strings sentences = case_sentences(entry, outcomes);
  VEC_EACH(const char *, sentence, sentences) {
    VEC_PUSH(arena, rules, sentence);
  }
}

void add_operand_remarks(const Entry *entry, NamedOperands operands,
                         Strings *rules) {
  static Remark *const remarks[] = {
      access_remark,   handle_remark,   range_remark,  width_remark,
      constant_remark, negation_remark, sink_remark,   suffix_remark,
      ir_type_remark,  spread_remark,   dropped_remark};
  for (size_t at = 0; at < COUNT_OF(remarks); at++)
    add_remark(entry, remarks[at], operands, rules);
  add_result_orders(entry, rules);
}
