#include "expand/relevance.h"

#include "base/text.h"

#include <ctype.h>

// Whether a text that starts with `text` can be what the look-up wants.
typedef bool StartTest(const char *text, const char *wanted);

// Compares only the letters and digits that `text` starts with. They are the
// same in every name that is derived from it, wherever the modifiers stand.
static bool first_word_fits(const char *text, const char *beginning) {
  for (; isalnum((unsigned char)*text) && *beginning; text++, beginning++)
    if (tolower((unsigned char)*text) != tolower((unsigned char)*beginning))
      return false;
  return true;
}

enum { COMPARED_BYTES = 32 };

static void copy_first_word(char *word, const char *text) {
  for (int i = 0; i < COMPARED_BYTES && isalnum((unsigned char)text[i]); i++)
    word[i] = text[i];
}

static bool first_word_is_near(const char *text, const char *misspelt) {
  char word[COMPARED_BYTES + 1] = {0}, typed[COMPARED_BYTES + 1] = {0};
  copy_first_word(word, text);
  copy_first_word(typed, misspelt);
  return text_distance(word, typed) <= 1;
}

// A hole may give any text, unless its variable's values are listed.
static bool hole_fits(const Plan *plan, const Expr *hole, StartTest *test,
                      const char *wanted) {
  if (hole->kind != EXPR_VARIABLE || hole->column)
    return true;
  const PlanVariable *variable = &plan->variables.items[hole->variable];
  const Dimension *dimension = variable->dimension;
  if (!dimension || dimension->starts_absent || dimension->tuples.count == 0)
    return true;
  for (uint32_t at = variable->position; at < dimension->tuples.count;
       at += dimension->variables.count) {
    const char *text = dimension->tuples.items[at].text;
    if (!text || test(text + (*text == '.'), wanted))
      return true;
  }
  return false;
}

static bool template_fits(const Plan *plan, const Statement *statement,
                          StartTest *test, const char *wanted) {
  const Template *text = statement->text;
  if (text->pieces.count == 0)
    return true;
  if (text->pieces.items[0].hole)
    return hole_fits(plan, text->pieces.items[0].hole, test, wanted);
  const char *start = text->pieces.items[0].text;
  // IR that starts with a `%` result has no first word, and no other kind of
  // name starts with `%`.
  if (statement->kind == STATEMENT_IR && *start == '%')
    return *wanted == '%' || !*wanted;
  return test(start, wanted);
}

// Every name of a variant comes from a template of some statement.
static bool may_give_name(const Plan *plan, Statements statements,
                          StartTest *test, const char *wanted) {
  VEC_EACH(const Statement *, statement, statements) {
    if (statement->text && template_fits(plan, statement, test, wanted))
      return true;
    if (statement->kind == STATEMENT_INTRINSIC &&
        may_give_name(plan, statement->block, test, wanted))
      return true;
  }
  return false;
}

static bool names_special_register(const Plan *plan) {
  Span syntax = plan->syntax->span;
  return memchr(syntax.source->text + syntax.begin, '%',
                syntax.end - syntax.begin);
}

static bool may_match(const Plan *plan, FormFilter filter) {
  if (filter.beginnings.count == 0 || plan->is_broken)
    return filter.beginnings.count == 0;
  Statements statements = plan->node->statements;
  VEC_EACH(const char *, beginning, filter.beginnings) {
    if (may_give_name(plan, statements, first_word_fits, beginning))
      return true;
  }
  VEC_EACH(const char *, misspelt, filter.misspelt) {
    if (text_equal(plan->form->name, misspelt) ||
        may_give_name(plan, statements, first_word_is_near, misspelt))
      return true;
  }
  return filter.wants_special_registers && names_special_register(plan);
}

static bool binds_intrinsic(const Plan *plan) {
  return plan->first_of_kind[STATEMENT_INTRINSIC] != NULL;
}

void add_relevant_plans(Workload *workload, Plans plans, FormFilter filter) {
  // An intrinsic's signature depends on every form of the file that binds it.
  bool needs_intrinsics = false;
  VEC_EACH(const Plan *, plan, plans) {
    needs_intrinsics |= binds_intrinsic(plan) && may_match(plan, filter);
  }
  VEC_EACH(Plan *, plan, plans) {
    if ((needs_intrinsics && binds_intrinsic(plan)) || may_match(plan, filter))
      add_to_workload(workload, plan);
  }
}
