// Gives each variable its values.
#include "expand/plan.h"

#include "base/buffer.h"
#include "base/input_limits.h"
#include "base/text.h"

static const Set *find_set(Plan *plan, const char *name) {
  const Set *set = map_get(&plan->scope->by_name, name);
  if (set && set->is_broken)
    plan->is_broken = true;
  return set;
}

static void report_unknown_set(Plan *plan, Word name) {
  report_unknown_variable(plan, name,
                          "list the values in a 'for' or a 'set'; the common "
                          "sets need: include \"sets.ptxspec\";");
}

const Set *require_set(Plan *plan, Word name) {
  const Set *set = find_set(plan, name.text);
  if (!set)
    report_unknown_set(plan, name);
  return set;
}

// Counts `count` more listed values. Reports an error and returns false if that
// exceeds the limit.
static bool can_list(Plan *plan, uint64_t count, Span span) {
  plan->expander->listed_values += count;
  if (plan->expander->listed_values <= MAX_LISTED_VALUES)
    return true;
  plan_error(plan, span, LIMIT_NAME,
             "with this one, the 'for's list more values than the limit of %d",
             MAX_LISTED_VALUES);
  return false;
}

static void push_value(Plan *plan, Dimension *dimension, Value value) {
  VEC_PUSH(plan->expander->arena, &dimension->tuples, value);
}

// If a set has the variable's name, returns that set's copy of the value, which
// carries its row. Otherwise returns the value unchanged.
static Value within_own_set(Plan *plan, const PlanVariable *variable,
                            Value value, Span span) {
  if (!variable->set || variable->set->is_broken)
    return value;
  const Value *known = set_find(plan->expander->arena, variable->set, value);
  if (known)
    return *known;
  plan->is_broken = true;
  report_not_in_set(plan->expander, variable->set, value, span);
  return value;
}

static void fill_from_set(Plan *plan, Dimension *dimension,
                          PlanVariable *variable, Word name) {
  const Set *set = require_set(plan, name);
  if (!set)
    return;
  if (!variable->set)
    variable->set = set;
  if (set == variable->set) {
    dimension->tuples = set->values;
    return;
  }
  if (!can_list(plan, set->values.count, name.span))
    return;
  VEC_EACH(Value, value, set->values) {
    // It has the columns and requirements of both sets.
    if (within_own_set(plan, variable, value, name.span).row != value.row)
      value = evaluate_row(plan->expander, value.row->node, variable->set);
    push_value(plan, dimension, value);
  }
}

static void fill_from_range(Plan *plan, Dimension *dimension,
                            const PlanVariable *variable, const Expr *range) {
  const IntegerSet *members = evaluate_members(plan, range);
  if (!members)
    return;
  uint64_t steps = ((uint64_t)members->high - (uint64_t)members->low) /
                   (uint64_t)members->step;
  // A walk exceeds its own limit before it could reach any later value.
  if (steps > MAX_PRODUCT)
    steps = MAX_PRODUCT;
  if (!variable->set) {
    dimension->size = steps + 1;
    dimension->low = members->low;
    dimension->step = members->step;
    return;
  }
  // The loop ends at the first value that the set lacks.
  uint64_t known = variable->set->values.count;
  if (!can_list(plan, steps < known ? steps + 1 : known, range->span))
    return;
  for (uint64_t i = 0; i <= steps && !plan->is_broken; i++) {
    Value value = {.kind = VALUE_INTEGER,
                   .number = (int64_t)((uint64_t)members->low +
                                       (i * (uint64_t)members->step))};
    push_value(plan, dimension,
               within_own_set(plan, variable, value, range->span));
  }
}

// Adds the tuple without the variables in the mask `left_out`. Returns false
// instead if the dimension has that already.
static bool add_tuple(Plan *plan, Dimension *dimension, const Value *tuple,
                      uint64_t left_out, Map *seen) {
  Arena *arena = plan->expander->arena;
  uint32_t width = dimension->variables.count;
  Buffer *key = &plan->expander->scratch;
  buffer_truncate(key, 0);
  for (uint32_t i = 0; i < width; i++)
    write_value_key(key, left_out >> i & 1 ? (Value){0} : tuple[i]);
  if (map_get(seen, key->data))
    return false;
  map_add(seen, text_copy(arena, key->data, key->size), dimension);
  for (uint32_t i = 0; i < width; i++)
    push_value(plan, dimension, left_out >> i & 1 ? (Value){0} : tuple[i]);
  return true;
}

static void fill_from_tuples(Plan *plan, Dimension *dimension,
                             const Statement *loop) {
  Expander *expander = plan->expander;
  uint32_t width = dimension->variables.count;
  uint64_t optional = 0;
  uint64_t written = (uint64_t)width * loop->domain->tuples.count;
  VEC_EACH(uint32_t, index, dimension->variables) {
    if (plan->variables.items[index].is_optional) {
      optional |= 1ULL << index_index;
      written *= written > MAX_LISTED_VALUES ? 1 : 2;
    }
  }
  if (!can_list(plan, written, loop->span))
    return;
  size_t errors_before = expander->diagnostics->error_count;
  Map seen = {.arena = expander->arena};
  VEC_EACH(TupleNode, node, loop->domain->tuples) {
    if (node.rows.count != width) {
      plan_error(plan, node.span, "tuple-size",
                 "the 'for' has %u variable%s, but this gives %u value%s",
                 width, plural(width), node.rows.count,
                 plural(node.rows.count));
      continue;
    }
    Value tuple[MAX_VARIABLES];
    VEC_EACH(uint32_t, index, dimension->variables) {
      const Set *set = plan->variables.items[index].set;
      tuple[index_index] = evaluate_row(expander, node.rows.items[index_index],
                                        set && !set->is_broken ? set : NULL);
    }
    // Every subset of the optional variables, from all of them down to none.
    for (uint64_t left_out = optional; left_out;
         left_out = (left_out - 1) & optional)
      add_tuple(plan, dimension, tuple, left_out, &seen);
    if (!add_tuple(plan, dimension, tuple, 0, &seen))
      plan_error(plan, node.span, "duplicate-name",
                 "the 'for' lists this twice");
  }
  plan->is_broken |= expander->diagnostics->error_count > errors_before;
}

static void fill(Plan *plan, Dimension *dimension, PlanVariable *first) {
  const DomainNode *domain = first->loop ? first->loop->domain : NULL;
  // A list of tuples has its absent values written out.
  dimension->starts_absent =
      first->is_optional && !(domain && domain->tuples.count > 0);
  if (first->is_operand) {
    push_value(plan, dimension,
               (Value){.kind = VALUE_STRING, .text = first->name.text});
  } else if (!domain) {
    fill_from_set(plan, dimension, first, first->set_name);
  } else if (domain->tuples.count > 0) {
    fill_from_tuples(plan, dimension, first->loop);
  } else if (dimension->variables.count > 1) {
    plan_error(plan, first->loop->span, "tuple-size",
               "a 'for' with several variables needs a list of tuples");
  } else if (domain->range) {
    fill_from_range(plan, dimension, first, domain->range);
  } else {
    fill_from_set(plan, dimension, first, domain->set);
  }
  if (dimension->step == 0)
    dimension->size = dimension->tuples.count / dimension->variables.count;
  dimension->size += dimension->starts_absent;
}

static void join(Plan *plan, Dimension *dimension, uint32_t index) {
  PlanVariable *variable = &plan->variables.items[index];
  variable->dimension = dimension;
  if (!variable->is_operand)
    variable->set = find_set(plan, variable->set_name.text);
  if (!variable->set && variable->set_name.text != variable->name.text)
    report_unknown_set(plan, variable->set_name);
  VEC_PUSH(plan->expander->arena, &dimension->variables, index);
}

// Returns false if one of the loop's variables was rejected. That error has
// been reported already.
static bool join_loop(Plan *plan, Dimension *dimension, const Statement *loop) {
  VEC_EACH(LoopVariable, listed, loop->variables) {
    int index = find_variable(plan, listed.name.text);
    if (index < 0 || plan->variables.items[index].loop != loop ||
        plan->variables.items[index].dimension)
      return false;
    join(plan, dimension, (uint32_t)index);
  }
  return true;
}

void plan_dimensions(Plan *plan) {
  Arena *arena = plan->expander->arena;
  plan->values = NEW_ARRAY(arena, Value, plan->variables.count);
  plan->product = 1;
  VEC_EACH_REF(PlanVariable *, variable, plan->variables) {
    if (plan->expander->diagnostics->is_past_limit)
      return;
    if (variable->dimension || variable->lets.count > 0)
      continue;
    Dimension *dimension = NEW(arena, Dimension);
    if (!variable->loop)
      join(plan, dimension, variable_index);
    else if (!join_loop(plan, dimension, variable->loop))
      continue;
    fill(plan, dimension, variable);
    if (plan->option_variables >> variable_index & 1)
      continue;
    VEC_PUSH(arena, &plan->dimensions, dimension);
    plan->product *= dimension->size;
    if (plan->product > MAX_PRODUCT)
      plan->product = MAX_PRODUCT + 1;
  }
}
