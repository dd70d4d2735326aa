#include "expand/relevance.h"

#include <ctype.h>

// Compares only the letters and digits that `text` starts with. They are the
// same in every name that is derived from it, wherever the modifiers stand.
static bool first_word_fits(const char *text, const char *beginning) {
  for (; isalnum((unsigned char)*text) && *beginning; text++, beginning++)
    if (tolower((unsigned char)*text) != tolower((unsigned char)*beginning))
      return false;
  return true;
}

// A template that starts with a hole may give any name.
static bool template_fits(const Statement *statement, const char *beginning) {
  const Template *text = statement->text;
  if (text->pieces.count == 0 || text->pieces.items[0].hole)
    return true;
  const char *start = text->pieces.items[0].text;
  // IR that names a result has no first word, and no other name starts so.
  if (statement->kind == STATEMENT_IR && *start == '%')
    return *beginning == '%' || !*beginning;
  return first_word_fits(start, beginning);
}

// Every name of a variant comes from a template of some statement.
static bool may_give_name(Statements statements, const char *beginning) {
  VEC_EACH(const Statement *, statement, statements) {
    if (statement->text && template_fits(statement, beginning))
      return true;
    if (statement->kind == STATEMENT_INTRINSIC &&
        may_give_name(statement->block, beginning))
      return true;
  }
  return false;
}

static bool may_match(const Plan *plan, Strings beginnings) {
  VEC_EACH(const char *, beginning, beginnings) {
    if (!plan->is_broken && may_give_name(plan->node->statements, beginning))
      return true;
  }
  return beginnings.count == 0;
}

static bool binds_intrinsic(const Plan *plan) {
  return plan->first_of_kind[STATEMENT_INTRINSIC] != NULL;
}

void add_relevant_plans(Workload *workload, Plans plans, Strings beginnings) {
  // An intrinsic's signature depends on every form of the file that binds it.
  bool needs_intrinsics = false;
  VEC_EACH(const Plan *, plan, plans) {
    needs_intrinsics |= binds_intrinsic(plan) && may_match(plan, beginnings);
  }
  VEC_EACH(Plan *, plan, plans) {
    if (may_match(plan, beginnings) ||
        (needs_intrinsics && binds_intrinsic(plan)))
      add_to_workload(workload, plan);
  }
}
