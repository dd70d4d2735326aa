#include "emit/td/selectable.h"

#include "emit/td/operand_kinds.h"
#include "emit/td/writer.h"

// LLVM's matcher table holds a node's number of results in a byte.
enum { MAX_NODE_RESULTS = 250 };
// A binding has an instruction for every combination of its choices.
enum { MAX_CHOICES = 8 };

static const Type *type_at(const Binding *binding, bool is_result,
                           uint32_t index) {
  return &(is_result ? binding->results : binding->arguments)[index].type;
}

// Whether the pointer's space varies, and is not the one that patterns test.
static bool hides_space(const Intrinsic *intrinsic, bool is_result,
                        uint32_t index) {
  bool varies = false, is_tested = true;
  int first =
      type_addrspace(type_at(intrinsic->bindings.items[0], is_result, index));
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    int addrspace = type_addrspace(type_at(binding, is_result, index));
    varies |= addrspace != first;
    is_tested &= addrspace == tested_addrspace(binding);
  }
  return varies && !is_tested;
}

static bool check_spaces(Emission *emission, const Intrinsic *intrinsic,
                         bool is_result) {
  Parameters list = is_result ? intrinsic->results : intrinsic->parameters;
  uint32_t count = 0;
  VEC_EACH_REF(const Parameter *, pointer, list) {
    if (!pointer->is_overloaded || pointer->type.kind != TYPE_POINTER)
      continue;
    if (!is_result && ++count > 1) {
      add_note(
          report_inexpressible(emission, intrinsic, intrinsic->span,
                               "the spaces of two overloaded pointers, in %s",
                               intrinsic->name),
          NO_SPAN,
          "a pattern sees one address space; put the other in the name");
      return false;
    }
    if (hides_space(intrinsic, is_result, pointer_index)) {
      add_note(report_inexpressible(emission, intrinsic, intrinsic->span,
                                    "the space of '%s', in %s", pointer->name,
                                    intrinsic->name),
               NO_SPAN,
               "a pattern sees only the space of memory that a call touches; "
               "put the space in the name");
      return false;
    }
  }
  return true;
}

static void check_counts(Emission *emission, const Intrinsic *intrinsic) {
  const Binding *node = NULL;
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (count_pattern_results(binding) > MAX_NODE_RESULTS) {
      report_inexpressible(emission, intrinsic, intrinsic->span,
                           "a pattern with more than %d results, for %s",
                           MAX_NODE_RESULTS, intrinsic->name);
      return;
    }
    if (!binding_needs_node(binding))
      continue;
    node = node ? node : binding;
    if (count_pattern_results(binding) != count_pattern_results(node) ||
        count_pattern_operands(binding) != count_pattern_operands(node)) {
      add_note(report_inexpressible(emission, intrinsic, intrinsic->span,
                                    "one node for overloads of %s that take "
                                    "different numbers of registers",
                                    intrinsic->name),
               NO_SPAN, "give those with a 128-bit type a name of their own");
      return;
    }
  }
}

static void check_operands(Emission *emission, const Binding *binding) {
  if (operand_kinds_of(emission->arena, binding, (Matchers){0}).choices.count >
      MAX_CHOICES)
    add_note(
        report_inexpressible(emission, binding->intrinsic, binding->rule->span,
                             "this many pointer results of either width, in %s",
                             binding->intrinsic->name),
        NO_SPAN, "fix each pointer's width, as in 'ptr(.shared) in u32'");
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    if (type_is_byte(&operand->type) && !type_is_fixed(&operand->type))
      add_note(report_inexpressible(emission, binding->intrinsic, operand->span,
                                    "a pattern that prints an 8-bit immediate"),
               NO_SPAN, "give '%s' a wider type", operand->name);
  }
}

void check_selectable(Emission *emission, const Intrinsic *intrinsic) {
  if (check_spaces(emission, intrinsic, false))
    check_spaces(emission, intrinsic, true);
  check_counts(emission, intrinsic);
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    check_operands(emission, binding);
  }
}
