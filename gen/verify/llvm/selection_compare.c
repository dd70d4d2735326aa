// Checks what neither llvm-tblgen nor the filter can: that a pattern has the
// spec's operands, text, flags and availability.
#include "verify/llvm/selection_compare.h"

#include "base/text.h"
#include "verify/llvm/selection_constants.h"
#include "verify/llvm/selection_text.h"
#include "llvm/expression.h"

typedef struct Comparison {
  Arena *arena;
  Verification *verification;
  const Pattern *pattern;
  const ExpectedPattern *expected;
  const Binding *binding;
  Map labels; // Each leaf's name, to the spec's for its value: "a", "b[1]".
  bool agrees;
} Comparison;

void add_pattern_place(Diagnostic *diagnostic, const Pattern *pattern) {
  add_note(diagnostic, NO_SPAN, "it is %s, at %s", pattern->instruction,
           pattern->place);
}

PRINTF_LIKE(3, 4)
static Diagnostic *differ(Comparison *comparison, const char *name,
                          const char *format, ...) {
  Buffer how = {.arena = comparison->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&how, format, arguments);
  va_end(arguments);
  comparison->agrees = false;
  Diagnostic *diagnostic = report_error(
      comparison->verification->diagnostics, comparison->binding->rule->span,
      name, "the pattern of %s %s", comparison->binding->intrinsic->name,
      buffer_text(&how));
  add_pattern_place(diagnostic, comparison->pattern);
  return diagnostic;
}

static void compare_constant(Comparison *comparison,
                             const ExpectedLeaf *expected, const Leaf *leaf) {
  const char *fault = constant_fault(
      comparison->arena, comparison->binding->intrinsic, expected, leaf);
  if (fault)
    differ(comparison, "wrong-immediate", "%s", fault);
  else if (leaf->has_register_class)
    differ(comparison, "wrong-operand",
           "has a register class for the constant '%s'", expected->label);
}

// A result has a register class and thus a fixed width, but an input can serve
// both pointer widths.
static bool is_right_register(const ExpectedLeaf *expected, const Leaf *leaf) {
  if (leaf->kind != LEAF_REGISTER)
    return false;
  if (expected->type)
    return leaf->has_register_class &&
           (!*leaf->type || text_equal(leaf->type, expected->type));
  return operand_is_output(expected->argument->operand) ||
         text_equal(leaf->type, "iPTR");
}

static void compare_operand(Comparison *comparison,
                            const ExpectedLeaf *expected, const Leaf *leaf) {
  const Operand *operand = expected->argument->operand;
  const Type *type = &operand->type;
  map_add(&comparison->labels, leaf->name, expected->label);
  if (type->kind == TYPE_IMMEDIATE ||
      (operand_selects_constant(operand) && expected->choice &&
       leaf_is_immediate(leaf))) {
    compare_constant(comparison, expected, leaf);
  } else if (shape_has_address(&comparison->binding->variant->shape, operand) &&
             !type->address_bits && !operand_is_output(operand)) {
    if (leaf->kind != LEAF_ADDRESS)
      differ(comparison, "wrong-operand",
             "must match '%s' with `addr`, which serves both pointer widths",
             operand->name);
  } else if (!is_right_register(expected, leaf)) {
    differ(comparison, "wrong-operand",
           "does not hold '%s' in a register of %s", operand->name,
           type_name(comparison->arena, &expected->argument->type));
  }
}

static void compare_tie(Comparison *comparison, const ExpectedLeaf *expected,
                        const Leaf *leaf) {
  bool is_shared =
      binding_returns(comparison->binding, expected->argument->operand);
  const char *result =
      *leaf->tie ? map_get(&comparison->labels, leaf->tie) : NULL;
  if (!text_same(result, is_shared ? expected->label : NULL))
    differ(comparison, "wrong-operand", "ties the input '%s' to %s",
           expected->label,
           result ? text_format(comparison->arena, "the result '%s'", result)
                  : "no result");
}

static void compare_leaves(Comparison *comparison) {
  const Pattern *pattern = comparison->pattern;
  VEC_EACH_REF(const ExpectedLeaf *, expected, comparison->expected->results) {
    compare_operand(comparison, expected,
                    &pattern->results.items[expected_index]);
  }
  VEC_EACH_REF(const ExpectedLeaf *, expected,
               comparison->expected->arguments) {
    const Leaf *leaf = &pattern->arguments.items[expected_index];
    if (expected->argument->operand) {
      compare_operand(comparison, expected, leaf);
      // Only the first bad tie is reported, since one wrong constraint may
      // affect every element of a vector.
      if (comparison->agrees)
        compare_tie(comparison, expected, leaf);
    } else if (!expected->parameter->is_constant &&
               leaf->kind != LEAF_IGNORED) {
      differ(comparison, "wrong-operand",
             "does not ignore '%s', which `%s` lacks",
             expected->parameter->name, comparison->binding->variant->syntax);
    }
  }
}

static void compare_text(Comparison *comparison) {
  const char *ours = printed_by_spec(comparison->arena, comparison->binding);
  const char *theirs = printed_by_pattern(
      comparison->arena, comparison->pattern, &comparison->labels);
  if (text_equal(ours, theirs))
    return;
  bool has_mnemonic = strcspn(ours, " ;") == strcspn(theirs, " ;") &&
                      strncmp(ours, theirs, strcspn(ours, " ;")) == 0;
  add_note(differ(comparison, "wrong-asm", "prints %s: `%s`",
                  has_mnemonic ? "the wrong operands" : "another instruction",
                  theirs),
           NO_SPAN, "the spec has `%s`", ours);
}

static bool has_property(const Comparison *comparison, const char *name) {
  return properties_have(comparison->binding->intrinsic->properties, name, 0);
}

// llvm-tblgen takes an instruction's effects from its node, not the intrinsic.
static void compare_node(Comparison *comparison) {
  bool has_memory = !has_property(comparison, PROPERTY_NO_MEM);
  bool writes = has_memory && !has_property(comparison, PROPERTY_READ_MEM);
  const struct {
    const char *name;
    bool is_needed;
  } properties[] = {
      {"SDNPHasChain", comparison->expected->has_chain},
      {"SDNPMayLoad",
       has_memory && !has_property(comparison, PROPERTY_WRITE_MEM)},
      {"SDNPMayStore", writes},
      {"SDNPSideEffect",
       writes || has_property(comparison, PROPERTY_HAS_SIDE_EFFECTS)},
      {"SDNPMemOperand", comparison->expected->addrspace != ANY_ADDRSPACE}};
  for (size_t i = 0; i < COUNT_OF(properties); i++)
    if (strings_contain(comparison->pattern->node_properties,
                        properties[i].name) != properties[i].is_needed)
      differ(comparison, "wrong-effects", "has a node that %s %s",
             properties[i].is_needed ? "lacks" : "should not have",
             properties[i].name);
}

static void compare_flags(Comparison *comparison) {
  unsigned effects = comparison->binding->variant->effects;
  if (comparison->pattern->is_node)
    compare_node(comparison);
  if ((effects & (EFFECT_READS_CARRY | EFFECT_WRITES_CARRY)) &&
      !comparison->pattern->has_side_effects)
    differ(comparison, "wrong-effects",
           "lacks `hasSideEffects`, but `%s` uses the carry flag",
           comparison->binding->variant->syntax);
  bool is_convergent = (effects & EFFECT_CONVERGENT) ||
                       has_property(comparison, PROPERTY_CONVERGENT);
  if (comparison->pattern->is_convergent != is_convergent)
    differ(comparison, "wrong-convergence", "%s `isConvergent`, but `%s` is %s",
           is_convergent ? "lacks" : "has",
           comparison->binding->variant->syntax,
           is_convergent ? "convergent" : "not convergent");
}

static bool compare_predicates_at(Comparison *comparison,
                                  const Subtarget *subtarget) {
  const Availability *availability = comparison->binding->variant->availability;
  const char *condition = comparison->pattern->condition;
  Verdict verdict = condition_holds(condition, subtarget);
  bool is_legal =
      availability_allows(availability, subtarget->target, subtarget->ptx);
  if (verdict == VERDICT_UNREADABLE)
    differ(comparison, "wrong-predicate",
           "has a predicate that is not known for LLVM %s: %s",
           subtarget->llvm->name, condition);
  else if ((verdict == VERDICT_TRUE) != is_legal)
    differ(comparison, "wrong-predicate",
           "has predicates that %s %s at PTX " PTX_FORMAT
           ", but the spec requires '%s'",
           is_legal ? "refuse" : "allow", subtarget->target->name,
           PTX_PARTS(subtarget->ptx), availability->summary);
  else
    return true;
  return false;
}

static void compare_predicates(Comparison *comparison, Map *checked) {
  const Verification *verification = comparison->verification;
  const Isa *isa = &verification->model->isa;
  const char *key =
      text_format(comparison->arena, "%s\n%s", comparison->pattern->condition,
                  comparison->binding->variant->availability->summary);
  if (map_get(checked, key))
    return;
  VEC_EACH(const Target *, target, isa->targets) {
    VEC_EACH(IsaVersion, version, isa->versions) {
      Subtarget subtarget = {isa, verification->llvm, target, version.version};
      if (release_compiles_for(verification->llvm, target, version) &&
          !compare_predicates_at(comparison, &subtarget))
        return;
    }
  }
  map_add(checked, key, key);
}

bool pattern_agrees(Comparer *comparer, const Pattern *pattern,
                    const ExpectedPattern *expected) {
  Arena *arena = comparer->verification->arena;
  Comparison comparison = {.arena = arena,
                           .verification = comparer->verification,
                           .pattern = pattern,
                           .expected = expected,
                           .binding = expected->binding,
                           .labels = {.arena = arena},
                           .agrees = true};
  compare_leaves(&comparison);
  if (comparison.agrees)
    compare_text(&comparison);
  compare_flags(&comparison);
  compare_predicates(&comparison, &comparer->checked_conditions);
  return comparison.agrees;
}
