// A form's options are left out of its walk. For each variant, this tries them
// alone and in pairs against the `where` and `requires` that mention them.
#include "expand/plan.h"

#include "base/input_limits.h"
#include "base/text.h"

static bool is_rule(const Statement *statement) {
  return statement->kind == STATEMENT_WHERE ||
         statement->kind == STATEMENT_REQUIRES;
}

static void refuse_mentions(Plan *plan, Statements statements) {
  VEC_EACH(const Statement *, statement, statements) {
    uint64_t used = statement->variables_used & plan->option_variables;
    const char *fault = NULL;
    if (is_rule(statement) && __builtin_popcountll(used) > 2)
      fault = "this is about more than two options";
    else if (used && !is_rule(statement) && statement->kind != STATEMENT_DOC &&
             statement != plan->syntax)
      fault = "only 'where', 'requires' and 'doc' may depend on an option";
    if (fault)
      add_note(plan_error(plan, statement->span, "invalid-option", "%s", fault),
               NO_SPAN, "give '%s' a 'for' instead, so that it makes variants",
               plan->variables.items[__builtin_ctzll(used)].name.text);
    if (statement->kind == STATEMENT_INTRINSIC)
      refuse_mentions(plan, statement->block);
  }
}

// The index of the only piece of the mnemonic that is `.<option?>`, or -1.
static int find_option_hole(const Template *mnemonic, uint32_t variable) {
  int found = -1;
  VEC_EACH(TemplatePiece, piece, mnemonic->pieces) {
    if (!piece.hole || piece.hole->variable != variable)
      continue;
    const char *before =
        piece_index > 0 ? mnemonic->pieces.items[piece_index - 1].text : NULL;
    const char *after = piece_index + 1 < mnemonic->pieces.count
                            ? mnemonic->pieces.items[piece_index + 1].text
                            : ".";
    if (found >= 0 || piece.hole->column || !piece.hole->is_optional ||
        !before || !text_ends_with(before, ".") || !after || *after != '.')
      return -1;
    found = (int)piece_index;
  }
  return found;
}

static bool shape_mentions(const ShapeNode *node, uint32_t variable) {
  const Template *text = node->text ? node->text : node->suffix;
  bool mentions = false;
  for (uint32_t i = 0; text && i < text->pieces.count; i++)
    mentions |= text->pieces.items[i].hole &&
                text->pieces.items[i].hole->variable == variable;
  VEC_EACH(const ShapeNode *, part, node->parts) {
    mentions |= shape_mentions(part, variable);
  }
  return mentions;
}

static void plan_option(Plan *plan, uint32_t index) {
  const PlanVariable *variable = &plan->variables.items[index];
  PlanOption option = {.variable = index};
  int hole = find_option_hole(plan->syntax->text, index);
  bool is_valid = hole >= 0 && !shape_mentions(plan->syntax->shape, index) &&
                  variable->dimension->tuples.count > 0;
  VEC_EACH(Value, value, variable->dimension->tuples) {
    if (value.kind == VALUE_ABSENT)
      continue;
    is_valid &= value.kind == VALUE_MODIFIER;
    VEC_PUSH(plan->expander->arena, &option.values, value);
  }
  if (!is_valid)
    plan_error(plan, variable->loop->span, "invalid-option",
               "an option's values are modifiers, and it stands once in the "
               "mnemonic, as .<%s?>",
               variable->name.text);
  option.hole = (uint32_t)hole;
  VEC_PUSH(plan->expander->arena, &plan->options, option);
}

// Takes the statements that mention an option out of the form's own list.
static void take_rules(Plan *plan, StatementKind kind) {
  for (Statement **link = &plan->first_of_kind[kind]; *link;) {
    Statement *statement = *link;
    if (statement->variables_used & plan->option_variables) {
      VEC_PUSH(plan->expander->arena, &plan->option_rules, statement);
      *link = statement->next_of_kind;
    } else {
      link = &statement->next_of_kind;
    }
  }
}

void plan_options(Plan *plan) {
  uint32_t value_count = 0;
  for (uint32_t i = 0; i < plan->variables.count; i++) {
    if (plan->option_variables >> i & 1) {
      plan_option(plan, i);
      value_count += VEC_LAST(plan->options).values.count;
    }
  }
  if (value_count > MAX_OPTION_VALUES)
    plan_error(plan, plan->form->span, LIMIT_NAME,
               "this form's options have more values than the limit of %d",
               MAX_OPTION_VALUES);
  refuse_mentions(plan, plan->node->statements);
  take_rules(plan, STATEMENT_WHERE);
  take_rules(plan, STATEMENT_REQUIRES);
}

typedef struct OptionChoice {
  const PlanOption *option;
  Value value;
} OptionChoice;

typedef VEC(OptionChoice) OptionChoices;

// Returns what the rules require with the current values, or NULL if they
// reject those values.
static const Availability *apply_rules(Plan *plan) {
  const Isa *isa = &plan->expander->model->isa;
  const Availability *need = plan->expander->everywhere;
  VEC_EACH(const Statement *, rule, plan->option_rules) {
    if (!applies(plan, rule))
      continue;
    if (rule->kind == STATEMENT_REQUIRES)
      need = availability_and(isa, need, rule->availability);
    else if (evaluate(plan, rule->expr).kind == VALUE_ABSENT)
      return NULL;
  }
  VEC_EACH(PlanOption, option, plan->options) {
    const Row *row = plan->values[option.variable].row;
    if (row && row->availability)
      need = availability_and(isa, need, row->availability);
  }
  return need;
}

static const Availability *try_pair(Plan *plan, const OptionChoice *a,
                                    const OptionChoice *b) {
  if (a != b && a->option == b->option)
    return NULL;
  plan->values[a->option->variable] = a->value;
  plan->values[b->option->variable] = b->value;
  const Availability *need = apply_rules(plan);
  plan->values[a->option->variable] = (Value){0};
  plan->values[b->option->variable] = (Value){0};
  return need;
}

static void report_needed_option(Plan *plan, const char *what) {
  add_note(plan_error(plan, plan->option_rules.items[0]->span, "invalid-option",
                      "an option may only restrict a variant, but here %s",
                      what),
           NO_SPAN, "give one of them a 'for' instead");
}

// Returns the option values that the variant accepts without any other option.
static OptionChoices legal_choices(Plan *plan) {
  Arena *arena = plan->expander->arena;
  const Isa *isa = &plan->expander->model->isa;
  OptionChoices all = {0}, legal = {0};
  VEC_EACH_REF(const PlanOption *, option, plan->options) {
    VEC_EACH(Value, value, option->values) {
      VEC_PUSH(arena, &all, (OptionChoice){option, value});
    }
  }
  if (apply_rules(plan) != plan->expander->everywhere)
    report_needed_option(plan, "a rule restricts it when it has none");
  VEC_EACH_REF(const OptionChoice *, choice, all) {
    const Availability *alone = try_pair(plan, choice, choice);
    if (alone)
      VEC_PUSH(arena, &legal, *choice);
    VEC_EACH_REF(const OptionChoice *, other, all) {
      const Availability *both = try_pair(plan, choice, other);
      if (both && (!alone || availability_and(isa, both, alone) != both))
        report_needed_option(plan, text_format(arena, "'%s' needs '%s'",
                                               choice->value.text,
                                               other->value.text));
    }
  }
  return legal;
}

static const OptionTable *build_table(Plan *plan) {
  Arena *arena = plan->expander->arena;
  OptionChoices choices = legal_choices(plan);
  OptionTable *table = NEW(arena, OptionTable);
  table->needs = NEW_ARRAY(arena, const Availability *,
                           (size_t)choices.count *choices.count);
  VEC_EACH_REF(const OptionChoice *, choice, choices) {
    const PlanVariable *variable =
        &plan->variables.items[choice->option->variable];
    VEC_PUSH(arena, &table->list,
             (ModifierOption){variable->name.text,
                              (uint32_t)(choice->option - plan->options.items),
                              choice->value.text, variable->loop->span});
    VEC_EACH_REF(const OptionChoice *, other, choices) {
      table->needs[(choice_index * choices.count) + other_index] =
          try_pair(plan, choice, other);
    }
  }
  return table;
}

// Variants share a table if they agree in all that the rules mention.
static const OptionTable *find_table(Plan *plan) {
  Arena *arena = plan->expander->passing;
  uint64_t used = 0;
  VEC_EACH(const Statement *, rule, plan->option_rules) {
    used |= rule->variables_used;
  }
  Buffer key = {.arena = arena};
  for (uint32_t i = 0; i < plan->variables.count; i++) {
    if (used >> i & 1) {
      Value value = *variable_value(plan, i);
      write_value_key(&key, value);
      // Two tuples may give one value different columns.
      buffer_append(&key, (const char *)&value.row, sizeof(void *));
    }
  }
  const OptionTable *table =
      map_get_bytes(&plan->option_tables, buffer_text(&key), key.size);
  if (!table) {
    table = build_table(plan);
    plan->option_tables.arena = arena;
    map_add_bytes(&plan->option_tables, buffer_text(&key), key.size, table);
  }
  return table;
}

void expand_options(Plan *plan, Variant *variant) {
  if (plan->options.count == 0)
    return;
  const OptionTable *table = find_table(plan);
  if (table->list.count == 0)
    return;
  uint16_t *offsets =
      NEW_ARRAY(plan->expander->arena, uint16_t, plan->options.count);
  VEC_EACH(PlanOption, option, plan->options) {
    Template start = *plan->syntax->text;
    start.pieces.count = option.hole + 1;
    offsets[option_index] =
        (uint16_t)strlen(evaluate_template(plan, "", &start));
  }
  variant->options = table;
  variant->option_offsets = offsets;
}

bool applies_with_any_option(Plan *plan, const Statement *statement,
                             const Variant *variant) {
  bool holds = applies(plan, statement);
  if (!variant->options ||
      !(statement->variables_used & plan->option_variables))
    return holds;
  VEC_EACH(ModifierOption, taken, variant->options->list) {
    const PlanOption *option = &plan->options.items[taken.position];
    VEC_EACH(Value, value, option->values) {
      plan->values[option->variable] = value;
      holds |= value.text == taken.modifier && applies(plan, statement);
    }
    plan->values[option->variable] = (Value){0};
  }
  return holds;
}
