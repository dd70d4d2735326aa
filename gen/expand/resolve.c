// Resolves the names in a form's statements, and reports every mistake that can
// be seen without expanding it, even in a statement that never applies.
#include "expand/intrinsics.h"

#include "base/text.h"

#include <ctype.h>

#define MANUAL_URL "https://docs.nvidia.com/cuda/parallel-thread-execution/"

// What the expression being resolved may use.
typedef struct Resolver {
  Plan *plan;
  uint32_t variable_count; // A `let` sees only the variables before it.
  Statement *statement;
  uint64_t terms; // The names and literals seen so far.
} Resolver;

// Enumerates the values that a variable takes, and then those of its set.
// `index` counts from 0. Returns NULL past the last value.
static const Value *possible_value(const PlanVariable *variable,
                                   uint32_t index) {
  const Dimension *dimension = variable->dimension;
  uint32_t width = dimension ? dimension->variables.count : 1;
  uint32_t taken = dimension ? dimension->tuples.count / width : 0;
  if (index < taken)
    return &dimension->tuples.items[(index * width) + variable->position];
  const Set *set = variable->set;
  return set && index - taken < set->values.count
             ? &set->values.items[index - taken]
             : NULL;
}

static void check_column(Plan *plan, const PlanVariable *variable,
                         const Expr *expr) {
  const Value *value = NULL;
  for (uint32_t i = 0; (value = possible_value(variable, i)); i++)
    if (row_column(value->row, expr->column))
      return;
  // A variable with no values has already caused an error.
  if (plan->is_broken && !possible_value(variable, 0))
    return;
  Diagnostic *error = plan_error(plan, expr->span, "unknown-name",
                                 "no value of '%s' has a column '%s'",
                                 expr->text, expr->column);
  Arena passing = {0};
  Strings known = {0};
  for (uint32_t i = 0; error && (value = possible_value(variable, i)); i++)
    for (const Row *row = value->row; row; row = row->base)
      VEC_EACH(ColumnNode, column, row->node->columns) {
        VEC_PUSH(&passing, &known, column.name.text);
      }
  add_suggestion(error, expr->column, known);
  arena_release(&passing);
}

static void resolve_variable(Resolver *resolver, Expr *expr) {
  Plan *plan = resolver->plan;
  int index = find_variable(plan, expr->text);
  if (index >= (int)resolver->variable_count) {
    plan_error(plan, expr->span, "unknown-name",
               "'%s' is not known yet: a 'let' may use only earlier ones",
               expr->text);
  } else if (index >= 0) {
    expr->variable = (uint8_t)index;
    resolver->statement->variables_used |= 1ULL << index;
    if (expr->column)
      check_column(plan, &plan->variables.items[index], expr);
  } else if (find_operand(plan, expr->text)) {
    plan_error(
        plan, expr->span, "unknown-name",
        "the operand '%s' is not a variable, as it is not declared '%s?'",
        expr->text, expr->text);
  } else if (map_get(&plan->scope->by_name, expr->text)) {
    plan_error(plan, expr->span, "unknown-name",
               "the set '%s' is not a variable here, as no hole in the syntax "
               "and no 'for' names it",
               expr->text);
  } else {
    report_unknown_variable(plan, (Word){expr->text, expr->span},
                            "a variable needs a 'for' or a 'let', and a "
                            "modifier starts with a dot");
  }
}

static bool can_take(Arena *arena, PlanVariable *variable, Value wanted) {
  if (variable->set)
    return set_find(arena, variable->set, wanted) != NULL;
  if (!variable->listed.arena) {
    variable->listed.arena = arena;
    const Value *value = NULL;
    for (uint32_t i = 0; (value = possible_value(variable, i)); i++)
      if (value->kind != VALUE_ABSENT)
        map_add(&variable->listed, value_key(arena, *value), value);
  }
  return map_get(&variable->listed, value_key(arena, wanted)) != NULL;
}

// A misspelt value would make a comparison silently always false.
static void check_comparable(Plan *plan, const Expr *name,
                             const Expr *literal) {
  if (name->kind != EXPR_VARIABLE || name->column ||
      (literal->kind != EXPR_MODIFIER && literal->kind != EXPR_STRING))
    return;
  int index = find_variable(plan, name->text);
  PlanVariable *variable = index < 0 ? NULL : &plan->variables.items[index];
  // A variable with no values has already caused an error.
  if (!variable || !variable->dimension ||
      variable->dimension->size == variable->dimension->starts_absent ||
      (variable->set && variable->set->is_broken) ||
      can_take(plan->expander->arena, variable, literal_value(literal)))
    return;
  Arena passing = {0};
  Diagnostic *error =
      plan_error(plan, literal->span, "unknown-name", "'%s' is never %s",
                 name->text, span_text(&passing, literal->span));
  Strings known = {0};
  const Value *value = NULL;
  for (uint32_t i = 0; error && (value = possible_value(variable, i)); i++)
    if (value->kind != VALUE_ABSENT)
      VEC_PUSH(&passing, &known, value_text(&passing, *value));
  add_suggestion(error, literal->text, known);
  arena_release(&passing);
}

static void resolve(Resolver *resolver, Expr *expr) {
  if (!expr || resolver->plan->expander->diagnostics->is_past_limit)
    return;
  resolver->terms += expr->kind <= EXPR_VARIABLE;
  if (expr->kind < EXPR_VARIABLE)
    return;
  if (expr->kind == EXPR_VARIABLE) {
    resolve_variable(resolver, expr);
    return;
  }
  if (expr->kind == EXPR_LIST || expr->kind == EXPR_RANGE) {
    VEC_EACH(Expr *, item, expr->items) { resolve(resolver, item); }
    return;
  }
  resolve(resolver, expr->left);
  resolve(resolver, expr->right);
  if (expr->kind == EXPR_EQUAL || expr->kind == EXPR_UNEQUAL) {
    check_comparable(resolver->plan, expr->left, expr->right);
    check_comparable(resolver->plan, expr->right, expr->left);
  } else if (expr->kind == EXPR_IN && expr->right->kind == EXPR_LIST) {
    VEC_EACH(const Expr *, member, expr->right->items) {
      check_comparable(resolver->plan, expr->left, member);
    }
  }
}

static void resolve_template(Resolver *resolver, const Template *text) {
  for (uint32_t i = 0; text && i < text->pieces.count; i++)
    resolve(resolver, text->pieces.items[i].hole);
}

static bool takes_modifiers(const Plan *plan, const Expr *hole) {
  int index = hole->column ? -1 : find_variable(plan, hole->text);
  if (index < 0)
    return false;
  const Value *value = NULL;
  for (uint32_t i = 0;
       (value = possible_value(&plan->variables.items[index], i)); i++)
    if (value->kind != VALUE_ABSENT)
      break;
  return value && value->kind == VALUE_MODIFIER;
}

// The manual writes `op{.sem}`, so it is easy to expect `op<sem?>` to keep the
// value's dot.
static void check_dots(Plan *plan, const Template *mnemonic) {
  for (uint32_t i = 1; i < mnemonic->pieces.count; i++) {
    const char *before = mnemonic->pieces.items[i - 1].text;
    const Expr *hole = mnemonic->pieces.items[i].hole;
    if (!before || !*before || !hole ||
        !isalnum((unsigned char)before[strlen(before) - 1]) ||
        !takes_modifiers(plan, hole))
      continue;
    add_note(report_warning(plan->expander->diagnostics, hole->span,
                            "missing-dot",
                            "the modifier in '%s' loses its dot, and joins the "
                            "word before it",
                            hole->text),
             NO_SPAN,
             "write a dot before the hole; if one word is meant, make the "
             "values strings");
  }
}

static void resolve_shape(Resolver *resolver, const ShapeNode *node) {
  resolve_template(resolver, node->text);
  resolve_template(resolver, node->suffix);
  VEC_EACH(const ShapeNode *, part, node->parts) {
    resolve_shape(resolver, part);
  }
}

static void resolve_scalar(Resolver *resolver, Expr *scalar) {
  if (scalar && scalar->kind == EXPR_STRING)
    evaluate_scalar_type(resolver->plan, scalar);
  resolve(resolver, scalar);
}

static void resolve_type(Resolver *resolver, const TypeNode *type) {
  Plan *plan = resolver->plan;
  Word qualifier = type->qualifier;
  const char *name = bare_type_name(type);
  if (qualifier.text && !text_equal(qualifier.text, "imm") &&
      !text_equal(qualifier.text, "handle"))
    plan_error(plan, qualifier.span, "syntax",
               "expected 'imm' or 'handle', not '%s'", qualifier.text);
  else if (!type->is_pointer &&
           !(name && isa_symbol(&plan->expander->model->isa, name)))
    resolve_scalar(resolver, type->scalar);
  resolve_scalar(resolver, type->register_type);
  resolve(resolver, type->constants);
  resolve(resolver, type->length);
  resolve(resolver, type->values);
  resolve(resolver, type->space);
  resolve(resolver, type->points_to);
}

void check_operand_name(Plan *plan, Word name, Strings others) {
  if (find_operand(plan, name.text) || strings_contain(others, name.text))
    return;
  Strings known = {0};
  VEC_EACH(const char *, other, others) {
    VEC_PUSH(plan->expander->arena, &known, other);
  }
  VEC_EACH(PlanOperand, operand, plan->operands) {
    VEC_PUSH(plan->expander->arena, &known, operand.name.text);
  }
  add_suggestion(plan_error(plan, name.span, "undeclared-operand",
                            "this form has no operand '%s'", name.text),
                 name.text, known);
}

static void check_prose(Plan *plan, Word prose) {
  size_t backquotes = 0;
  for (const char *c = prose.text; c && *c; c++) {
    if (*c == '\n' && backquotes % 2)
      break;
    backquotes += *c == '`';
  }
  if (backquotes % 2)
    plan_error(plan, prose.span, "invalid-text",
               "a backquote here is not closed in its paragraph");
  else if (prose.text && !*prose.text)
    plan_error(plan, prose.span, "invalid-text", "this text is empty");
}

static void resolve_link(Plan *plan, Word *link) {
  if (link->text[0] == '#')
    link->text =
        text_format(plan->expander->arena, MANUAL_URL "%s", link->text);
  bool is_plain = (text_starts_with(link->text, "https://") ||
                   text_starts_with(link->text, "http://")) &&
                  !text_ends_with(link->text, "_");
  for (const char *c = link->text; *c; c++)
    is_plain &= is_word_char(*c) || strchr("-.~:/?#&=%+,@", *c);
  if (!is_plain)
    plan_error(plan, link->span, "invalid-text",
               "'see' takes an #anchor of the PTX manual or an https:// link, "
               "with unusual characters %%-encoded");
}

static void resolve_statement(Plan *plan, Statement *statement);

// `names` holds the names of the list's earlier entries.
static void resolve_entry(Resolver *resolver, ParameterNode *entry,
                          Strings *names) {
  Plan *plan = resolver->plan;
  Word name = entry->name;
  const Expr *constant = entry->constant;
  entry->is_ignored = constant && constant->kind == EXPR_VARIABLE &&
                      text_equal(constant->text, "_") &&
                      find_variable(plan, "_") < 0;
  if (strings_contain(*names, name.text) ||
      (constant && find_operand(plan, name.text)))
    plan_error(plan, name.span, "duplicate-name",
               "an operand or another parameter is named '%s' too", name.text);
  if (!constant)
    check_operand_name(plan, name, (Strings){0});
  VEC_PUSH(plan->expander->arena, names, name.text);
  if (entry->type && !constant &&
      text_same(entry->type->qualifier.text, "any")) {
    if (!entry_is_any_pointer(entry))
      resolve_scalar(resolver, entry->type->scalar);
  } else if (entry->type && (constant || !entry_is_overloaded(entry))) {
    resolve_type(resolver, entry->type);
  }
  if (!entry->is_ignored)
    resolve(resolver, entry->constant);
}

// Returns the names in the list. `entries` may be NULL.
static Strings resolve_entries(Resolver *resolver, ParameterNodes *entries) {
  Strings names = {0};
  for (uint32_t i = 0; entries && i < entries->count; i++)
    resolve_entry(resolver, &entries->items[i], &names);
  return names;
}

static void resolve_intrinsic(Resolver *resolver, const Statement *statement) {
  Plan *plan = resolver->plan;
  Strings names = resolve_entries(resolver, statement->parameters);
  resolve_entries(resolver, statement->results);
  VEC_EACH(Statement *, inner, statement->block) {
    resolve_statement(plan, inner);
    for (uint32_t i = 0;
         inner->kind == STATEMENT_PROPERTIES && i < inner->traits.count; i++)
      check_property(plan, inner->traits.items[i], names);
  }
}

static void resolve_synonym(Resolver *resolver, const Statement *statement) {
  Plan *plan = resolver->plan;
  resolve(resolver, statement->variable);
  resolve(resolver, statement->meant);
  int index = find_variable(plan, statement->variable->text);
  if (index < 0)
    return;
  const PlanVariable *variable = &plan->variables.items[index];
  if (variable->lets.count > 0 ||
      (!statement->written && !variable->is_optional))
    plan_error(plan, statement->variable->span, "invalid-synonym", "'%s' is %s",
               variable->name.text,
               variable->lets.count > 0
                   ? "derived, so it has no spellings of its own"
                   : "never left out, so it has no default");
  if (statement->written)
    check_comparable(plan, statement->variable, statement->written);
  check_comparable(plan, statement->variable, statement->meant);
}

static void resolve_statement(Plan *plan, Statement *statement) {
  Resolver resolver = {.plan = plan,
                       .variable_count = plan->variables.count,
                       .statement = statement};
  if (statement->kind == STATEMENT_LET)
    resolver.variable_count =
        (uint32_t)find_variable(plan, statement->word.text);
  resolve(&resolver, statement->condition);
  resolve_template(&resolver, statement->text);
  switch (statement->kind) {
  case STATEMENT_SYNTAX: {
    check_dots(plan, statement->text);
    uint64_t in_mnemonic = statement->variables_used;
    statement->variables_used = 0;
    resolve_shape(&resolver, statement->shape);
    plan->shape_variables = statement->variables_used;
    statement->variables_used |= in_mnemonic;
    break;
  }
  case STATEMENT_LET:
  case STATEMENT_WHERE:
    resolve(&resolver, statement->expr);
    plan->filter_terms += resolver.terms;
    break;
  case STATEMENT_OPERAND:
    resolve_type(&resolver, statement->type);
    resolve_suffixes(plan, statement->type);
    plan->filter_terms += resolver.terms;
    break;
  case STATEMENT_REQUIRES:
  case STATEMENT_WITHDRAWN:
  case STATEMENT_ACCEPTED:
  case STATEMENT_SELECTED:
    statement->availability =
        evaluate_requirement(plan->expander, statement->expr);
    plan->is_broken |= !statement->availability;
    check_prose(plan, statement->word);
    break;
  case STATEMENT_EFFECTS:
    VEC_EACH(Trait, effect, statement->traits) { check_effect(plan, effect); }
    break;
  case STATEMENT_INTRINSIC:
    resolve_intrinsic(&resolver, statement);
    break;
  case STATEMENT_SYNONYM:
    resolve_synonym(&resolver, statement);
    break;
  case STATEMENT_DESPITE:
    check_overruled(plan, statement->subject);
    check_prose(plan, statement->word);
    break;
  case STATEMENT_DECLARED:
  case STATEMENT_DOC:
  case STATEMENT_PROPERTIES:
    check_prose(plan, statement->word);
    break;
  case STATEMENT_SEE:
    resolve_link(plan, &statement->word);
    break;
  default:
    break;
  }
}

void resolve_statements(Plan *plan) {
  VEC_EACH(Statement *, statement, plan->node->statements) {
    resolve_statement(plan, statement);
  }
}
