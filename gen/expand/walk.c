// Binds a form's dimensions one after another, depth first. Each `where` is
// tested as soon as its variables are bound, so that one failed test skips
// every combination of the later dimensions.
//
// A `where` may thus run before another one that guards it, for example against
// a division by zero. So a test that has an error rejects nothing, and the
// error is reported only for a combination that no other test rejects.
#include "expand/walk.h"

#include "base/input_limits.h"

// A `where`, or one side of its `and`.
typedef struct WhereTest {
  const Statement *where;
  const Expr *expr;
} WhereTest;

// The level at depth N is reached when the first N dimensions are bound.
typedef struct WalkLevel {
  VEC(WhereTest) tests;
  uint64_t lets; // One bit for each `let` that can first be evaluated here.
  // The index of the next value to try in the next dimension.
  uint64_t position;
  // A test at this or an earlier level had an error with the current values.
  bool has_error;
} WalkLevel;

struct Walk {
  Plan *plan;
  const Cost *budget;
  Cost cost;
  WalkLevel *levels;
  uint32_t depth;
  bool has_started;
  uint8_t variable_depths[MAX_VARIABLES];
};

static uint32_t deeper(uint32_t a, uint32_t b) { return a > b ? a : b; }

// The first depth at which the expression can be evaluated.
static uint32_t depth_of(const Walk *walk, const Expr *expr) {
  if (!expr || expr->kind < EXPR_VARIABLE)
    return 0;
  if (expr->kind == EXPR_VARIABLE)
    return walk->variable_depths[expr->variable];
  if (expr->kind != EXPR_LIST && expr->kind != EXPR_RANGE)
    return deeper(depth_of(walk, expr->left), depth_of(walk, expr->right));
  uint32_t depth = 0;
  VEC_EACH(const Expr *, item, expr->items) {
    depth = deeper(depth, depth_of(walk, item));
  }
  return depth;
}

static uint32_t statement_depth(const Walk *walk, const Statement *statement,
                                const Expr *expr) {
  return deeper(depth_of(walk, statement->condition), depth_of(walk, expr));
}

static void place_variables(Walk *walk) {
  VEC_EACH(const Dimension *, dimension, walk->plan->dimensions) {
    VEC_EACH(uint32_t, variable, dimension->variables) {
      walk->variable_depths[variable] = (uint8_t)(dimension_index + 1);
    }
  }
  // A `let` uses only the variables before it, so one pass is enough.
  VEC_EACH_REF(const PlanVariable *, variable, walk->plan->variables) {
    if (variable->lets.count == 0)
      continue;
    uint32_t depth = 0;
    VEC_EACH(const Statement *, let, variable->lets) {
      depth = deeper(depth, statement_depth(walk, let, let->expr));
    }
    walk->variable_depths[variable_index] = (uint8_t)depth;
    walk->levels[depth].lets |= 1ULL << variable_index;
  }
}

static void place_test(Walk *walk, const Statement *where, const Expr *expr) {
  // With an `if`, splitting would evaluate the condition once for each side.
  if (expr->kind == EXPR_AND && !where->condition) {
    place_test(walk, where, expr->left);
    place_test(walk, where, expr->right);
    return;
  }
  WalkLevel *level = &walk->levels[statement_depth(walk, where, expr)];
  VEC_PUSH(walk->plan->expander->arena, &level->tests,
           (WhereTest){where, expr});
}

Walk *start_walk(Plan *plan, const Cost *budget) {
  Arena *arena = plan->expander->arena;
  Walk *walk = NEW(arena, Walk);
  walk->plan = plan;
  walk->budget = budget;
  walk->levels = NEW_ARRAY(arena, WalkLevel, plan->dimensions.count + 1);
  place_variables(walk);
  EACH_STATEMENT(where, plan, STATEMENT_WHERE) {
    place_test(walk, where, where->expr);
  }
  return walk;
}

static void bind(Plan *plan, const Dimension *dimension, uint64_t position) {
  Value *first = &plan->values[dimension->variables.items[0]];
  if (dimension->starts_absent && position-- == 0) {
    *first = (Value){0};
  } else if (dimension->step) {
    uint64_t offset = position * (uint64_t)dimension->step;
    *first = (Value){.kind = VALUE_INTEGER,
                     .number = (int64_t)((uint64_t)dimension->low + offset)};
  } else {
    const Value *tuple =
        dimension->tuples.items + (position * dimension->variables.count);
    VEC_EACH(uint32_t, variable, dimension->variables) {
      plan->values[variable] = tuple[variable_index];
    }
  }
}

// Binds one more dimension, after backing out of those that have no value left.
static bool advance(Walk *walk) {
  Plan *plan = walk->plan;
  if (!walk->has_started) {
    walk->has_started = true;
    return plan->product > 0;
  }
  while (walk->depth == plan->dimensions.count ||
         walk->levels[walk->depth].position ==
             plan->dimensions.items[walk->depth]->size) {
    if (walk->depth == 0)
      return false;
    walk->depth--;
  }
  bind(plan, plan->dimensions.items[walk->depth],
       walk->levels[walk->depth].position++);
  walk->levels[++walk->depth].position = 0;
  return true;
}

static bool rejects(Plan *plan, WhereTest test) {
  return applies(plan, test.where) &&
         evaluate(plan, test.expr).kind == VALUE_ABSENT;
}

static bool passes_level(Walk *walk) {
  Plan *plan = walk->plan;
  WalkLevel *level = &walk->levels[walk->depth];
  plan->known_lets &= ~level->lets;
  level->has_error = walk->depth > 0 && level[-1].has_error;
  bool passes = true;
  plan->hides_errors = true;
  for (uint32_t i = 0; passes && i < level->tests.count; i++) {
    uint64_t errors_before = plan->hidden_errors;
    bool is_rejected = rejects(plan, level->tests.items[i]);
    if (plan->hidden_errors > errors_before)
      level->has_error = true;
    else
      passes = !is_rejected;
  }
  plan->hides_errors = false;
  return passes;
}

// Whether a whole combination that no `where` rejects makes a variant.
static bool makes_variant(Walk *walk) {
  Plan *plan = walk->plan;
  // Evaluate again whatever had a hidden error, so that the error is reported.
  plan->known_lets &= ~plan->failed_lets;
  if (walk->levels[walk->depth].has_error) {
    EACH_STATEMENT(where, plan, STATEMENT_WHERE) {
      if (rejects(plan, (WhereTest){where, where->expr}))
        return false;
    }
  }
  // If an `if` decides whether a `?` operand is present, the operand's variable
  // must agree.
  VEC_EACH_REF(const PlanOperand *, operand, plan->operands) {
    if (operand->variable >= 0 &&
        operand_is_present(plan, operand, operand_declaration(plan, operand)) !=
            (plan->values[operand->variable].kind != VALUE_ABSENT))
      return false;
  }
  return !plan->is_broken;
}

static bool is_within_budget(const Walk *walk) {
  for (CostKind kind = 0; walk->budget && kind < COST_KIND_COUNT; kind++)
    if (walk->cost.of[kind] > walk->budget->of[kind])
      return false;
  return true;
}

bool next_variant(Walk *walk) {
  Plan *plan = walk->plan;
  bool is_found = false;
  while (!is_found && !plan->is_broken && is_within_budget(walk) &&
         advance(walk)) {
    uint64_t terms_before = plan->evaluated_terms;
    bool is_whole = walk->depth == plan->dimensions.count;
    bool passes = passes_level(walk);
    if (!passes && !is_whole)
      walk->levels[walk->depth].position =
          plan->dimensions.items[walk->depth]->size;
    is_found = passes && is_whole && makes_variant(walk);
    walk->cost.of[COST_COMBINATIONS] += is_whole || !passes;
    walk->cost.of[COST_TERMS] += plan->evaluated_terms - terms_before;
    walk->cost.of[COST_VARIANTS] += is_found;
  }
  return is_found;
}

Cost walk_cost(const Walk *walk) { return walk->cost; }

uint64_t walk_position(const Walk *walk, uint32_t dimension) {
  return walk->levels[dimension].position - 1;
}
