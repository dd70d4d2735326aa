#include "expand/shared_operands.h"

#include "base/input_limits.h"
#include "base/text.h"

typedef struct OperandList {
  const Variant *first;
  // What follows the mnemonic in the syntax and in the C name.
  const char *syntax_ending, *c_name_ending;
} OperandList;

// Returns one bit for each variable that the operands, their shape or the
// effects depend on, directly or through a `let`.
static uint64_t deciding_variables(const Plan *plan) {
  uint64_t used = plan->shape_variables;
  VEC_EACH_REF(const PlanOperand *, operand, plan->operands) {
    if (operand->variable >= 0)
      used |= 1ULL << operand->variable;
    VEC_EACH(const Statement *, declaration, operand->declarations) {
      used |= declaration->variables_used;
    }
  }
  EACH_STATEMENT(effects, plan, STATEMENT_EFFECTS) {
    used |= effects->variables_used;
  }
  // A `let` uses only the variables before it, so one pass is enough.
  for (uint32_t i = plan->variables.count; i-- > 0;) {
    VEC_EACH(const Statement *, let, plan->variables.items[i].lets) {
      used |= used >> i & 1 ? let->variables_used : 0;
    }
  }
  return used;
}

SharedOperands start_sharing(Plan *plan, const Walk *walk) {
  Arena *arena = plan->expander->passing;
  SharedOperands shared = {plan, walk, .by_positions = {.arena = arena}};
  uint64_t used = deciding_variables(plan);
  VEC_EACH(const Dimension *, dimension, plan->dimensions) {
    bool decides = false;
    VEC_EACH(uint32_t, variable, dimension->variables) {
      decides |= used >> variable & 1;
    }
    if (decides)
      VEC_PUSH(arena, &shared.dimensions, dimension_index);
  }
  return shared;
}

static const OperandList *expand_list(Plan *plan, Variant *variant) {
  Arena *arena = plan->expander->passing;
  OperandList *list = NEW(arena, OperandList);
  list->first = variant;
  list->c_name_ending = expand_operands(plan, variant);
  Buffer syntax = {.arena = arena};
  write_instruction(&(ShapeWriter){.out = &syntax}, "", &variant->shape);
  list->syntax_ending = buffer_text(&syntax);
  if (!plan->is_broken)
    expand_effects(plan, variant);
  return list;
}

void share_operands(SharedOperands *shared, Variant *variant) {
  Expander *expander = shared->plan->expander;
  Arena *arena = expander->arena;
  uint64_t key[MAX_VARIABLES];
  size_t size = shared->dimensions.count * sizeof *key;
  VEC_EACH(uint32_t, dimension, shared->dimensions) {
    key[dimension_index] = walk_position(shared->walk, dimension);
  }
  const OperandList *list = map_get_bytes(&shared->by_positions, key, size);
  if (!list) {
    list = expand_list(shared->plan, variant);
    map_add_bytes(&shared->by_positions,
                  memcpy(arena_alloc(expander->passing, size), key, size), size,
                  list);
  }
  variant->operands = list->first->operands;
  variant->shape = list->first->shape;
  variant->effects = list->first->effects;
  variant->syntax = text_concat(arena, variant->mnemonic, list->syntax_ending);
  Buffer *c_name = &expander->scratch;
  buffer_truncate(c_name, 0);
  buffer_concat(c_name, WRAPPER_PREFIX, variant->mnemonic, list->c_name_ending);
  variant->c_name = text_identifier(arena, buffer_text(c_name));
}
