#include "expand/workload.h"

#include "base/input_limits.h"
#include "expand/walk.h"

#include <inttypes.h>

enum {
  // Up to this size the dry run is skipped: building that many variants in vain
  // costs less than always walking twice.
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
}

static bool may_be_too_long(const Plan *plan, const Statement *statement) {
  if (statement->kind == STATEMENT_OPERAND)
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
  const Statement *intrinsic; // The `intrinsic` whose block holds it, or NULL.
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

// Walks the plan without building its variants. What that allocates is freed as
// it goes.
static Cost dry_run(Plan *plan, const Cost *budget) {
  Suspects suspects = {0};
  find_suspects(plan, plan->node->statements, NULL, &suspects);
  Walk *walk = start_walk(plan, budget);
  Arena *lasting = plan->expander->arena;
  Arena passing = {0};
  plan->expander->arena = &passing;
  for (uint64_t count = 1; next_variant(walk); count++) {
    VEC_EACH(Suspect, suspect, suspects) { try_suspect(plan, suspect); }
    if (count % PASSING_COMBINATIONS == 0)
      arena_release(&passing);
  }
  arena_release(&passing);
  plan->expander->arena = lasting;
  return walk_cost(walk);
}

// One kind of cost, over the forms that have had their dry run.
typedef struct CostTally {
  const char *noun;
  uint64_t limit, total, highest;
  Plan *costliest;
} CostTally;

// Counting goes on past the limit, up to twice as far, so that the form that
// happens to cross it is compared fairly with those around it.
static uint64_t remaining_budget(const CostTally *tally) {
  uint64_t left = (2 * tally->limit) - tally->total;
  return left < tally->limit ? left : tally->limit;
}

// Returns false if counting should stop.
static bool add_cost(CostTally *tally, Plan *plan, uint64_t cost) {
  bool is_within_budget = cost <= remaining_budget(tally);
  tally->total += cost;
  if (cost > tally->highest) {
    tally->highest = cost;
    tally->costliest = plan;
  }
  return is_within_budget;
}

static void report_excess(const CostTally *tally) {
  Plan *plan = tally->costliest;
  Diagnostic *error = plan_error(plan, plan->form->span, LIMIT_NAME,
                                 "there are more %s than the limit of %" PRIu64,
                                 tally->noun, tally->limit);
  if (tally->highest > tally->limit)
    add_note(error, NO_SPAN, "the form '%s' passes the limit by itself",
             plan->form->name);
  else
    add_note(error, NO_SPAN, "the form '%s' has the most, with %" PRIu64,
             plan->form->name, tally->highest);
}

bool check_workload(const Workload *workload) {
  if (workload->product <= SMALL_PRODUCT &&
      workload->product <= workload->max_product &&
      workload->filter_work <= MAX_FILTER_WORK)
    return true;
  CostTally tallies[COST_KIND_COUNT] = {
      [COST_COMBINATIONS] = {.noun = "combinations of values to try",
                             .limit = workload->max_product},
      [COST_TERMS] = {.noun = "names and literals to evaluate",
                      .limit = MAX_FILTER_WORK},
      [COST_VARIANTS] = {.noun = "variants", .limit = MAX_VARIANTS}};
  bool goes_on = true;
  for (uint32_t i = 0; goes_on && i < workload->plans.count; i++) {
    Plan *plan = workload->plans.items[i];
    if (plan->is_broken)
      continue;
    Cost budget;
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++)
      budget.of[kind] = remaining_budget(&tallies[kind]);
    Cost cost = dry_run(plan, &budget);
    if (plan->expander->diagnostics->is_past_limit)
      return false;
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++)
      goes_on &= add_cost(&tallies[kind], plan, cost.of[kind]);
  }
  for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
    if (tallies[kind].total > tallies[kind].limit) {
      report_excess(&tallies[kind]);
      return false;
    }
  }
  return true;
}
