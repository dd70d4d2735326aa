// Finds a form's operands and variables. Variables are numbered in the order in
// which the syntax shows them, so variants come out as the manual would list
// them; the rest of the `for`s follow, and then the `let`s.
#include "expand/plan.h"

#include "base/input_limits.h"
#include "base/text.h"

int find_variable(const Plan *plan, const char *name) {
  VEC_EACH_REF(const PlanVariable *, variable, plan->variables) {
    if (text_equal(variable->name.text, name))
      return (int)variable_index;
  }
  return -1;
}

const PlanOperand *find_operand(const Plan *plan, const char *name) {
  VEC_EACH_REF(const PlanOperand *, operand, plan->operands) {
    if (text_equal(operand->name.text, name))
      return operand;
  }
  return NULL;
}

void report_unknown_variable(Plan *plan, Word name, const char *advice) {
  Arena *arena = plan->expander->arena;
  plan->is_broken = true;
  if (plan->scope->is_incomplete)
    return;
  Diagnostic *error = plan_error(plan, name.span, "unknown-name",
                                 "no set or variable named '%s'", name.text);
  if (!error)
    return;
  Strings known = {0};
  VEC_EACH(PlanVariable, variable, plan->variables) {
    if (!text_equal(variable.name.text, name.text))
      VEC_PUSH(arena, &known, variable.name.text);
  }
  EACH_STATEMENT(loop, plan, STATEMENT_FOR) {
    VEC_EACH(LoopVariable, other, loop->variables) {
      VEC_PUSH(arena, &known, other.name.text);
    }
  }
  VEC_EACH(const Set *, set, plan->scope->sets) {
    VEC_PUSH(arena, &known, set->node->name.text);
  }
  if (!add_suggestion(error, name.text, known))
    add_note(error, NO_SPAN, "%s", advice);
}

// NULL past the limit.
static PlanVariable *add_variable(Plan *plan, Word name) {
  int known = find_variable(plan, name.text);
  if (known >= 0)
    return &plan->variables.items[known];
  if (plan->variables.count == MAX_VARIABLES) {
    plan_error(plan, plan->node->name.span, LIMIT_NAME,
               "this form has more variables than the limit of %d",
               MAX_VARIABLES);
    return NULL;
  }
  VEC_PUSH(plan->expander->arena, &plan->variables,
           (PlanVariable){.name = name, .set_name = name});
  return &VEC_LAST(plan->variables);
}

static bool is_derived(const Plan *plan, const char *name) {
  EACH_STATEMENT(let, plan, STATEMENT_LET) {
    if (text_equal(let->word.text, name))
      return true;
  }
  return false;
}

static void add_hole(Plan *plan, const Expr *hole) {
  if (!hole || is_derived(plan, hole->text))
    return;
  Span span = hole->span;
  span.end = span.begin + (uint32_t)strlen(hole->text);
  PlanVariable *variable = add_variable(plan, (Word){hole->text, span});
  if (variable)
    variable->is_optional |= hole->is_optional;
}

static void add_holes(Plan *plan, const Template *text) {
  for (uint32_t i = 0; text && i < text->pieces.count; i++)
    add_hole(plan, text->pieces.items[i].hole);
}

static void report_undeclared(Plan *plan, Word name) {
  Diagnostic *error =
      plan_error(plan, name.span, "undeclared-operand",
                 "no 'operand' or 'result' declares '%s'", name.text);
  Strings declared = {0};
  EACH_STATEMENT(statement, plan, STATEMENT_OPERAND) {
    if (error)
      VEC_PUSH(plan->expander->arena, &declared, statement->word.text);
  }
  add_suggestion(error, name.text, declared);
}

static void add_optional_operand(Plan *plan, PlanOperand *operand, Word name) {
  if (find_variable(plan, name.text) >= 0)
    plan_error(plan, name.span, "duplicate-name",
               "'%s' is both a hole and an optional operand", name.text);
  PlanVariable *variable = add_variable(plan, name);
  if (variable) {
    variable->is_operand = variable->is_optional = true;
    operand->variable = find_variable(plan, name.text);
  }
}

static void add_operand(Plan *plan, ShapeNode *node, bool in_braces) {
  Word name = node->name;
  if (find_operand(plan, name.text)) {
    if (!in_braces)
      plan_error(plan, name.span, "duplicate-name",
                 "the syntax has the operand '%s' twice", name.text);
    return;
  }
  PlanOperand operand = {.name = name, .variable = -1};
  EACH_STATEMENT(statement, plan, STATEMENT_OPERAND) {
    if (!text_equal(statement->word.text, name.text))
      continue;
    VEC_PUSH(plan->expander->arena, &operand.declarations, statement);
    if (statement->is_optional && operand.variable < 0)
      add_optional_operand(plan, &operand, statement->word);
  }
  if (operand.declarations.count == 0 && text_equal(name.text, "_")) {
    node->kind = SHAPE_LITERAL;
    return;
  }
  if (operand.declarations.count == 0)
    report_undeclared(plan, name);
  VEC_PUSH(plan->expander->arena, &plan->operands, operand);
}

static void add_shape(Plan *plan, ShapeNode *node, bool in_braces) {
  if (node->kind == SHAPE_OPERAND)
    add_operand(plan, node, in_braces);
  add_holes(plan, node->text);
  VEC_EACH(ShapeNode *, part, node->parts) {
    add_shape(plan, part, node->kind == SHAPE_BRACES);
  }
  add_holes(plan, node->suffix);
}

static void add_operands(Plan *plan) {
  add_shape(plan, plan->syntax->shape, false);
  EACH_STATEMENT(statement, plan, STATEMENT_OPERAND) {
    if (!find_operand(plan, statement->word.text))
      add_note(plan_error(plan, statement->word.span, "unused-operand",
                          "the operand '%s' is not in the syntax",
                          statement->word.text),
               plan->syntax->span, "the syntax is here");
  }
}

// The variable, unless something else has already given it its values.
static PlanVariable *define(Plan *plan, Word name) {
  PlanVariable *variable = add_variable(plan, name);
  if (!variable || (!variable->loop && !variable->is_operand))
    return variable;
  add_note(plan_error(plan, name.span, "duplicate-name",
                      "the variable '%s' already has its values", name.text),
           variable->loop ? variable->loop->span : variable->name.span,
           "from here");
  return NULL;
}

void plan_variables(Plan *plan) {
  add_holes(plan, plan->syntax->text);
  add_operands(plan);
  EACH_STATEMENT(loop, plan, STATEMENT_FOR) {
    VEC_EACH(LoopVariable, listed, loop->variables) {
      PlanVariable *variable = define(plan, listed.name);
      if (!variable)
        continue;
      variable->loop = loop;
      variable->position = listed_index;
      if (listed.set.text)
        variable->set_name = listed.set;
      if (loop->is_option)
        plan->option_variables |= 1ULL << (variable - plan->variables.items);
    }
  }
  EACH_STATEMENT(let, plan, STATEMENT_LET) {
    PlanVariable *variable = define(plan, let->word);
    if (variable)
      VEC_PUSH(plan->expander->arena, &variable->lets, let);
  }
}
