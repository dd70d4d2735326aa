#include "expand/workload.h"

#include "base/input_limits.h"

enum {
  // Building this many variants in vain costs less than always walking twice.
  SMALL_PRODUCT = 50 * 1000,
  LONGEST_NUMBER = 20,
  PASSING_COMBINATIONS = 1024,
};

void add_to_workload(Workload *workload, Plan *plan) {
  VEC_PUSH(plan->expander->arena, &workload->plans, plan);
  if (plan->is_broken)
    return;
  workload->product += plan->product;
  workload->filter_work += plan->product * plan->filter_terms;
  if (workload->product > workload->max_product)
    plan_error(plan, plan->form->span, LIMIT_NAME,
               "with this form, the values give more combinations before "
               "'where' than the limit of %u",
               workload->max_product);
  else if (workload->filter_work > MAX_FILTER_WORK)
    plan_error(plan, plan->form->span, LIMIT_NAME,
               "with this form, the combinations times the terms of 'where', "
               "'let' and the operands are more than the limit of %d",
               MAX_FILTER_WORK);
}

static bool may_be_too_long(const Plan *plan, const Statement *statement) {
  if (statement->kind == STATEMENT_OPERAND ||
      statement->kind == STATEMENT_RESULT)
    return statement->type->length != NULL;
  size_t size = 0;
  for (uint32_t i = 0; statement->text && i < statement->text->pieces.count;
       i++) {
    TemplatePiece piece = statement->text->pieces.items[i];
    size += piece.hole ? plan->expander->longest_word + LONGEST_NUMBER
                       : strlen(piece.text);
  }
  return size > MAX_NAME_BYTES;
}

// A statement that may give too long a vector or text.
typedef struct Suspect {
  const Statement *statement;
  const Statement *intrinsic; // If it stands in that one's block.
} Suspect;
typedef VEC(Suspect) Suspects;

static void find_suspects(const Plan *plan, Statements statements,
                          const Statement *intrinsic, Suspects *suspects) {
  VEC_EACH(const Statement *, statement, statements) {
    if (may_be_too_long(plan, statement))
      VEC_PUSH(plan->expander->arena, suspects,
               (Suspect){statement, intrinsic});
    if (statement->kind == STATEMENT_INTRINSIC)
      find_suspects(plan, statement->block, statement, suspects);
  }
}

static void try_suspect(Plan *plan, Suspect suspect) {
  const Statement *statement = suspect.statement;
  if ((suspect.intrinsic && !applies(plan, suspect.intrinsic)) ||
      !applies(plan, statement))
    return;
  if (statement->text)
    evaluate_template(plan, "", statement->text);
  else if (operand_is_present(plan, find_operand(plan, statement->word.text),
                              statement))
    evaluate_type(plan, statement->type);
}

// Counts the variants, no further than `limit`. What that allocates is freed as
// it goes.
static uint64_t rehearse(Plan *plan, Suspects suspects, uint64_t limit) {
  Arena *lasting = plan->expander->arena;
  Arena passing = {0};
  plan->expander->arena = &passing;
  uint64_t position[MAX_VARIABLES];
  uint64_t count = 0;
  for (bool more = first_combination(plan, position); more && count < limit;
       more = next_combination(plan, position)) {
    if (!is_wanted(plan))
      continue;
    VEC_EACH(Suspect, suspect, suspects) { try_suspect(plan, suspect); }
    if (++count % PASSING_COMBINATIONS == 0)
      arena_release(&passing);
  }
  arena_release(&passing);
  plan->expander->arena = lasting;
  return count;
}

bool rehearse_workload(const Workload *workload) {
  if (workload->product <= SMALL_PRODUCT)
    return true;
  uint64_t count = 0;
  VEC_EACH(Plan *, plan, workload->plans) {
    if (plan->is_broken)
      continue;
    Suspects suspects = {0};
    find_suspects(plan, plan->node->statements, NULL, &suspects);
    if (workload->product > MAX_VARIANTS || suspects.count > 0)
      count += rehearse(plan, suspects, MAX_VARIANTS + 1 - count);
    if (count > MAX_VARIANTS)
      plan_error(plan, plan->form->span, LIMIT_NAME,
                 "with this form, there are more variants than the limit of %d",
                 MAX_VARIANTS);
    if (plan->expander->diagnostics->is_past_limit)
      return false;
  }
  return true;
}
