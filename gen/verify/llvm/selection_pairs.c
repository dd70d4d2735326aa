#include "verify/llvm/selection_pairs.h"

#include "base/text.h"

#include <inttypes.h>

// A binding, and what its patterns have shown so far.
typedef struct Outcome {
  ExpectedPattern expected;
  const char *key; // What distinguishes it, in words: " with flags = 4".
  // The next binding with the same key, which differs only in the width of a
  // pointer.
  struct Outcome *twin;
  bool *has_way;
  bool has_failed;
} Outcome;

typedef struct Pairing {
  Arena *arena;
  Comparer *comparer;
  Verification *verification;
  const Intrinsic *intrinsic;
  VEC(Outcome *) outcomes;
  Map by_key;
  // The shape of a pattern without a custom node, and with one.
  const ExpectedPattern *shapes[2];
} Pairing;

static void add_words(Buffer *key, const char *name, const char *value) {
  buffer_printf(key, "%s%s %s", key->size ? ", " : " with ", name, value);
}

// `leaves` are a pattern's, or NULL for the expected ones' own values.
static void add_leaves(Buffer *key, ExpectedLeaves list, const Leaf *leaves) {
  VEC_EACH(ExpectedLeaf, expected, list) {
    const Parameter *parameter = expected.parameter;
    const Leaf *leaf = leaves ? &leaves[expected_index] : NULL;
    if (parameter->is_constant && leaf && leaf->kind != LEAF_CONSTANT)
      add_words(key, "any", parameter->name);
    else if (parameter->is_constant)
      add_words(key, parameter->name,
                text_format(key->arena, "= %" PRId64,
                            leaf ? leaf->constant
                                 : with_sign(parameter->type.scalar,
                                             expected.argument->constant)));
    else if (parameter->is_overloaded && parameter->type.scalar)
      add_words(
          key, parameter->name,
          text_concat(key->arena, "as ", leaf ? leaf->type : expected.type));
  }
}

// Returns the key of the pattern, which has that shape. If `pattern` is NULL,
// returns the key of the binding.
static const char *key_of(Arena *arena, const ExpectedPattern *shape,
                          const Pattern *pattern) {
  Buffer key = {.arena = arena};
  int addrspace = pattern ? pattern->addrspace : shape->addrspace;
  add_leaves(&key, shape->results, pattern ? pattern->results.items : NULL);
  add_leaves(&key, shape->arguments, pattern ? pattern->arguments.items : NULL);
  if (addrspace != ANY_ADDRSPACE)
    add_words(&key, "a pointer in address space",
              text_format(arena, "%d", addrspace));
  return buffer_text(&key);
}

static bool has_shape(const ExpectedPattern *shape, const Pattern *pattern) {
  return shape && pattern->is_node == shape->is_node &&
         pattern->results.count == shape->results.count &&
         pattern->arguments.count == shape->arguments.count;
}

static bool has_widths(ExpectedLeaves list, Leaves leaves) {
  VEC_EACH(ExpectedLeaf, expected, list) {
    if (expected.argument->type.address_bits &&
        !text_equal(leaves.items[expected_index].type, expected.type))
      return false;
  }
  return true;
}

static Outcome *find_outcome(const Pairing *pairing, const char *key,
                             const Pattern *pattern) {
  Outcome *found = NULL;
  for (Outcome *next = map_get(&pairing->by_key, key); next; next = next->twin)
    if (has_shape(&next->expected, pattern) &&
        (!found || (has_widths(next->expected.results, pattern->results) &&
                    has_widths(next->expected.arguments, pattern->arguments))))
      found = next;
  return found;
}

static uint32_t way_of(const ExpectedPattern *expected,
                       const Pattern *pattern) {
  uint32_t way = 0;
  VEC_EACH(ExpectedLeaf, result, expected->results) {
    if (text_equal(pattern->results.items[result_index].type, "i32"))
      way |= result.choice;
  }
  VEC_EACH(ExpectedLeaf, argument, expected->arguments) {
    if (leaf_is_immediate(&pattern->arguments.items[argument_index]))
      way |= argument.choice;
  }
  return way;
}

// Returns false for a pattern that selects none of the bindings.
static bool pair_pattern(Pairing *pairing, const Pattern *pattern) {
  Diagnostics *diagnostics = pairing->verification->diagnostics;
  const Intrinsic *intrinsic = pairing->intrinsic;
  const ExpectedPattern *shape = pairing->shapes[pattern->is_node];
  if (!has_shape(shape, pattern)) {
    add_pattern_place(
        report_error(diagnostics, intrinsic->span, "stray-pattern",
                     "a pattern of %s does not have its operands and results",
                     intrinsic->name),
        pattern);
    return false;
  }
  const char *key = key_of(pairing->arena, shape, pattern);
  Outcome *outcome = find_outcome(pairing, key, pattern);
  if (!outcome) {
    add_pattern_place(
        report_error(diagnostics, intrinsic->span, "stray-pattern",
                     "a pattern selects %s%s, which the spec does not bind",
                     intrinsic->name, key),
        pattern);
    return false;
  }
  outcome->has_way[way_of(&outcome->expected, pattern)] = true;
  if (verify_covers(pairing->verification, outcome->expected.binding->variant))
    outcome->has_failed |=
        !pattern_agrees(pairing->comparer, pattern, &outcome->expected);
  return true;
}

// " with flags = 4, a constant for 'id'".
static const char *way_text(Arena *arena, const Outcome *outcome,
                            uint32_t way) {
  Buffer text = {.arena = arena};
  buffer_puts(&text, outcome->key);
  VEC_EACH(ExpectedLeaf, leaf, outcome->expected.results) {
    if (leaf.choice & way)
      add_words(&text, "a short pointer for",
                text_format(arena, "'%s'", leaf.label));
  }
  VEC_EACH(ExpectedLeaf, leaf, outcome->expected.arguments) {
    if (leaf.choice & way)
      add_words(&text, "a constant for",
                text_format(arena, "'%s'", leaf.label));
  }
  return buffer_text(&text);
}

static void count_outcome(const Pairing *pairing, ReportRow *row,
                          const Outcome *outcome) {
  const Verification *verification = pairing->verification;
  const Binding *binding = outcome->expected.binding;
  const Availability *availability = binding->variant->availability;
  uint32_t way = 0;
  while (way < outcome->expected.way_count && outcome->has_way[way])
    way++;
  bool lacks_way = way < outcome->expected.way_count;
  if (lacks_way)
    report_error(verification->diagnostics, binding->rule->span, "no-pattern",
                 "no pattern selects %s%s, so llc could not give `%s`",
                 binding->intrinsic->name,
                 way_text(pairing->arena, outcome, way),
                 binding->variant->syntax);
  if (lacks_way || outcome->has_failed)
    row->failed++;
  else if (llc_minimum(&verification->model->isa, verification->llvm,
                       availability)
               .target)
    row->proven++;
  else
    row_out_of_reach(row, 1, "%s", availability->summary);
}

static void add_outcome(Pairing *pairing, const Binding *binding) {
  Arena *arena = pairing->arena;
  Outcome *outcome = NEW(arena, Outcome);
  outcome->expected = expect_pattern(arena, binding);
  outcome->key = key_of(arena, &outcome->expected, NULL);
  outcome->has_way = NEW_ARRAY(arena, bool, outcome->expected.way_count);
  Outcome *first = map_add(&pairing->by_key, outcome->key, outcome);
  if (first) {
    outcome->twin = first->twin;
    first->twin = outcome;
  }
  pairing->shapes[outcome->expected.is_node] = &outcome->expected;
  VEC_PUSH(arena, &pairing->outcomes, outcome);
}

void check_patterns(Comparer *comparer, ReportRow *row,
                    const Intrinsic *intrinsic, Patterns patterns) {
  Verification *verification = comparer->verification;
  Pairing pairing = {.arena = verification->arena,
                     .comparer = comparer,
                     .verification = verification,
                     .intrinsic = intrinsic,
                     .by_key = {.arena = verification->arena}};
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (!binding->variant->form->declared_because)
      add_outcome(&pairing, binding);
  }
  VEC_EACH(const Pattern *, pattern, patterns) {
    row->failed += !pair_pattern(&pairing, pattern);
  }
  VEC_EACH(const Outcome *, outcome, pairing.outcomes) {
    if (verify_covers(verification, outcome->expected.binding->variant))
      count_outcome(&pairing, row, outcome);
  }
}
