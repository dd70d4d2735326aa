// The tables from intrinsics and plain IR to PTX, and of the constants that
// select a variant.
#include "emit/docs/entry.h"

#include "base/text.h"
#include "lower/ir.h"

Bindings entry_examples(const Entry *entry) {
  Bindings examples = {0};
  Map rules = {.arena = entry->arena}, names = {.arena = entry->arena};
  VEC_EACH_REF(const Binding *const *, binding, entry->bindings) {
    const BindingRule *const *rule = &(*binding)->rule;
    if (!map_add_bytes(&rules, rule, sizeof(const BindingRule *), *binding) &&
        !map_add(&names, (*binding)->intrinsic->name, *binding))
      VEC_PUSH(entry->arena, &examples, *binding);
    if (examples.count == MOST_ENTRY_ROWS)
      break;
  }
  if (examples.count == 1 &&
      examples.items[0]->intrinsic != VEC_LAST(entry->bindings)->intrinsic)
    VEC_PUSH(entry->arena, &examples, VEC_LAST(entry->bindings));
  return examples;
}

static const char *constant_text(Arena *arena, const Binding *binding,
                                 uint32_t index) {
  const Parameter *parameter = &binding->intrinsic->parameters.items[index];
  return ir_integer(arena, parameter->type.scalar,
                    binding->arguments[index].constant);
}

// Adds the width of the pointers, if that is what selects the spelling.
static void add_pointer_width(Arena *arena, Strings *conditions,
                              const Variant *variant) {
  int bits = 0;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    int own = operand->type.address_bits;
    if (own && (!bits || own < bits))
      bits = own;
  }
  if (bits)
    VEC_PUSH(arena, conditions, text_format(arena, "%d-bit pointers", bits));
}

static const char *with_conditions(Arena *arena, const char *ir,
                                   Strings conditions, const Variant *variant) {
  add_pointer_width(arena, &conditions, variant);
  return text_format(arena, "%s%s%s", ir, conditions.count ? " with " : "",
                     text_series(arena, conditions, "and"));
}

// Each instruction is its own piece of code, since `;` starts a comment in IR.
static void add_plain_ir(Arena *arena, Table *table, const Variant *variant) {
  const char *steps =
      prose_code(arena, text_replace(arena, variant->ir, IR_SEPARATOR,
                                     CODE_MARK ", then " CODE_MARK));
  table_add(arena, table, with_conditions(arena, steps, (Strings){0}, variant),
            prose_code(arena, variant->syntax));
}

// "`@llvm.nvvm.x` with `%flag` = 1"
static const char *call_text(Arena *arena, const Binding *binding) {
  Strings constants = {0};
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    if (parameter->is_constant)
      VEC_PUSH(arena, &constants,
               text_format(arena, CODE("%%%s") " = %s", parameter->name,
                           constant_text(arena, binding, parameter_index)));
  }
  return with_conditions(
      arena, text_format(arena, CODE("@%s"), ir_callee(arena, binding)),
      constants, binding->variant);
}

static void add_call(Arena *arena, Table *table, const Binding *binding) {
  table_add(arena, table, call_text(arena, binding),
            prose_code(arena, binding->variant->syntax));
}

static void add_variant(const Entry *entry, Table *table,
                        const Variant *variant) {
  Arena *arena = entry->arena;
  if (variant->ir)
    add_plain_ir(arena, table, variant);
  else if (!variant_is_printed(variant) && !entry_is_large(entry))
    table_add(arena, table, "None", prose_code(arena, variant->syntax));
  VEC_EACH(const Binding *, binding, variant->bindings) {
    add_call(arena, table, binding);
  }
}

static void add_examples(const Entry *entry, Table *table) {
  Bindings examples = entry_examples(entry);
  VEC_EACH(const Binding *, binding, examples) {
    add_call(entry->arena, table, binding);
  }
  VEC_EACH(const Variant *, variant, entry->variants) {
    if (variant->ir) {
      add_plain_ir(entry->arena, table, variant);
      break;
    }
  }
}

// Each variant's value of the constant, or NULL if one variant has two.
static const char **constant_outcomes(const Entry *entry, const char *name) {
  const char **outcomes = entry_outcomes(entry);
  VEC_EACH(const Variant *, variant, entry->variants) {
    VEC_EACH(const Binding *, binding, variant->bindings) {
      VEC_EACH_REF(const Parameter *, it, binding->intrinsic->parameters) {
        if (!it->is_constant || !text_equal(it->name, name))
          continue;
        const char *value = constant_text(entry->arena, binding, it_index);
        const char **outcome = &outcomes[variant_index];
        if (*outcome && !text_equal(*outcome, value))
          return NULL;
        *outcome = value;
      }
    }
  }
  return outcomes;
}

static void write_constant(const Entry *entry, const Parameter *parameter) {
  Arena *arena = entry->arena;
  const char *name = text_format(arena, CODE("%%%s"), parameter->name);
  const char **outcomes = constant_outcomes(entry, parameter->name);
  Cases cases = outcomes ? cases_of(&entry->axes, outcomes) : (Cases){0};
  const Axis *axis = outcomes ? axis_with_values(&entry->axes, outcomes) : NULL;
  if (cases.count == 1) {
    markup_paragraphs(entry->markup, text_format(arena, "Here %s is %s.", name,
                                                 cases.items[0].outcome));
  } else if (axis) {
    markup_paragraphs(entry->markup,
                      text_format(arena, "The constant %s is the value of %s.",
                                  name,
                                  prose_code(arena, axis->variable->name)));
  } else if (cases.count == 0 || !cases.items[0].condition) {
    markup_paragraphs(
        entry->markup,
        text_format(arena, "The constant %s selects the variant.", name));
  } else {
    Table table = {.columns = 2};
    table_add(arena, &table, name, "Selects the variant with");
    VEC_EACH(Case, it, cases) {
      table_add(arena, &table, it.outcome, it.condition);
    }
    markup_table(entry->markup, table);
  }
}

static void write_constants(const Entry *entry) {
  Map written = {.arena = entry->arena};
  VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
    VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
      if (parameter->is_constant &&
          !map_add(&written, parameter->name, parameter))
        write_constant(entry, parameter);
    }
  }
}

static void write_declared_reason(const Entry *entry) {
  markup_paragraphs(
      entry->markup,
      text_format(entry->arena, "%s no PTX instruction of %s own. %s",
                  entry->intrinsics.count > 1 ? "These intrinsics have"
                                              : "This intrinsic has",
                  entry->intrinsics.count > 1 ? "their" : "its",
                  prose_of_doc(entry->arena, entry->form->declared_because)));
}

static bool is_reached(const Variant *variant) {
  for (uint32_t at = 0; variant->synonyms && at < variant->synonyms->count;
       at++)
    if (variant_is_printed(variant->synonyms->items[at]))
      return true;
  return variant_is_printed(variant);
}

void write_mapping(const Entry *entry) {
  if (entry->form->declared_because) {
    write_declared_reason(entry);
    write_constants(entry);
    return;
  }
  size_t rows = entry->bindings.count, reached = 0;
  VEC_EACH(const Variant *, variant, entry->variants) {
    rows += variant->ir != NULL;
    reached += is_reached(variant);
  }
  if (rows == 0) {
    markup_paragraphs(entry->markup, "No intrinsic gives this instruction.");
    return;
  }
  bool is_whole = !entry_is_large(entry) || rows <= MOST_ENTRY_ROWS;
  Table table = {.columns = 2};
  table_add(entry->arena, &table, entry->has_ir ? "LLVM IR" : "NVVM Intrinsic",
            "PTX Instruction");
  if (is_whole) {
    VEC_EACH(const Variant *, variant, entry->shown) {
      add_variant(entry, &table, variant);
    }
  } else {
    add_examples(entry, &table);
  }
  const char *lead = is_whole ? "The IR maps to PTX as follows:"
                              : "Some examples of how the IR maps to PTX:";
  if (entry_is_large(entry) && reached < entry->variants.count)
    lead = text_format(entry->arena, "LLVM reaches %zu of the %u variants. %s",
                       reached, entry->variants.count, lead);
  markup_paragraphs(entry->markup, lead);
  markup_table(entry->markup, table);
  if (!is_whole)
    write_constants(entry);
}
