// Evaluates an intrinsic's lists of parameters and results for one variant.
#include "expand/intrinsics.h"

#include "base/text.h"

#include <inttypes.h>

bool entry_is_overloaded(const ParameterNode *node) {
  return text_same(bare_type_name(node->type), "any") ||
         (text_same(node->type->qualifier.text, "like") &&
          node->type->scalar->kind == EXPR_STRING);
}

bool entry_is_any_pointer(const ParameterNode *node) {
  const TypeNode *type = node->type;
  return text_same(type->qualifier.text, "any") &&
         type->scalar->kind == EXPR_STRING &&
         text_equal(type->scalar->text, "ptr");
}

static ListEntry operand_entry(const Variant *variant, const char *name) {
  const Operand *operand = variant_operand(variant, name);
  ListEntry entry = {.name = name, .is_present = operand != NULL};
  if (operand)
    entry.argument =
        (Argument){.operand = operand, .type = type_in_llvm(operand->type)};
  return entry;
}

static ListEntry constant_entry(Plan *plan, const ParameterNode *node) {
  ListEntry entry = {
      .name = node->name.text, .is_present = true, .is_constant = true};
  const TypeNode *written = node->type;
  if (written->is_pointer || written->qualifier.text || written->length ||
      written->values) {
    plan_error(plan, written->span, "invalid-operand",
               "a constant is a pred or an integer of up to 64 bits");
    return entry;
  }
  const ScalarType *type = evaluate_scalar_type(plan, written->scalar);
  entry.argument.type = (Type){.kind = TYPE_IMMEDIATE, .scalar = type};
  if (!type)
    return entry;
  int64_t *constant = &entry.argument.constant;
  if (!type->is_integer || type->bits > 64) {
    plan_error(plan, written->scalar->span, "invalid-operand",
               "a constant is a pred or an integer of up to 64 bits, not '%s'",
               type->name);
  } else if (type->bits == 1) {
    Value value = evaluate(plan, node->constant);
    *constant = value.kind == VALUE_INTEGER ? value.number != 0
                                            : value.kind != VALUE_ABSENT;
  } else {
    *constant = evaluate_number(plan, node->constant);
    if (!type_holds(type, *constant))
      plan_error(plan, node->constant->span, "overflow",
                 "%" PRId64 " does not fit in '%s'", *constant, type->name);
  }
  return entry;
}

static ListEntry ignored_entry(Plan *plan, const ParameterNode *node) {
  Type type = evaluate_type(plan, node->type);
  if (type.kind == TYPE_SYMBOL)
    plan_error(plan, node->type->span, "invalid-parameter",
               "no intrinsic can take a %s", type.symbol->name);
  return (ListEntry){.name = node->name.text,
                     .is_present = true,
                     .argument.type =
                         plan->is_broken ? type : type_in_llvm(type)};
}

// `any f32` and `any ptr` overload a register under another type.
static const char *retype_overloaded(Plan *plan, const ParameterNode *node,
                                     ListEntry *entry) {
  Type *type = &entry->argument.type;
  bool is_pointer = entry_is_any_pointer(node);
  const ScalarType *scalar =
      is_pointer ? NULL : evaluate_scalar_type(plan, node->type->scalar);
  if (plan->is_broken)
    return NULL;
  if (type->kind != TYPE_REGISTER || type->length > 0 ||
      type->scalar->bits != (scalar ? scalar->bits : GENERIC_ADDRESS_BITS))
    return "cannot take this type: only a single register of that width can";
  *type = is_pointer ? (Type){.kind = TYPE_POINTER} : (Type){.scalar = scalar};
  entry->is_overloaded = true;
  return NULL;
}

// Gives the entry the type that the list writes. Returns what is wrong, or
// NULL.
static const char *retype(Plan *plan, const ParameterNode *node,
                          ListEntry *entry) {
  Type *type = &entry->argument.type;
  if (entry_is_overloaded(node)) {
    entry->like = node->type->qualifier.text ? node->type->scalar->text : NULL;
    entry->is_overloaded = !entry->like;
    return type->kind == TYPE_IMMEDIATE ||
                   (type->length > 1 && !node->is_spread)
               ? "cannot be overloaded: only a single register or a pointer can"
               : NULL;
  }
  if (text_same(node->type->qualifier.text, "any"))
    return retype_overloaded(plan, node, entry);
  Type written = evaluate_type(plan, node->type);
  if (plan->is_broken)
    return NULL;
  if (written.kind == TYPE_POINTER && type->kind == TYPE_POINTER) {
    written.address_bits = type->address_bits;
    *type = written;
    return NULL;
  }
  if (written.kind != TYPE_REGISTER || type->kind != TYPE_REGISTER ||
      written.length > 0 || written.values ||
      written.scalar->bits != type->scalar->bits)
    return "cannot take this type: only a pointer can, for another pointer's, "
           "or a register, for another of the same width";
  type->scalar = written.scalar;
  return NULL;
}

static ListEntry listed_entry(Plan *plan, const Variant *variant,
                              const ParameterNode *node, bool is_result) {
  const char *fault = NULL;
  if (node->constant && (is_result || node->is_spread))
    fault = is_result ? "is a result, so it cannot be given a value"
                      : "is a constant, so it has no elements";
  else if (node->constant)
    return node->is_ignored ? ignored_entry(plan, node)
                            : constant_entry(plan, node);
  ListEntry entry = operand_entry(variant, node->name.text);
  entry.is_spread = node->is_spread;
  const Operand *operand = entry.argument.operand;
  if (operand && is_result && !operand_is_output(operand))
    fault = "is not a result, so it cannot be returned";
  else if (operand && !is_result && !operand_is_input(operand))
    fault = "is a result, which is returned";
  else if (operand && node->is_spread && operand->type.length == 0)
    fault = "is not a vector, so it has no elements";
  else if (operand && node->type)
    fault = retype(plan, node, &entry);
  if (fault)
    plan_error(plan, node->name.span, "invalid-parameter", "'%s' %s",
               node->name.text, fault);
  return entry;
}

// With no list, the entries are all the inputs or all the outputs. An absent
// operand has one too, since another variant of the intrinsic may have it.
static ListEntries entries_of(Plan *plan, const Variant *variant,
                              const ParameterNodes *list, bool are_results) {
  Arena *arena = plan->expander->passing;
  ListEntries entries = {0};
  for (uint32_t i = 0; list && i < list->count; i++)
    VEC_PUSH(arena, &entries,
             listed_entry(plan, variant, &list->items[i], are_results));
  for (uint32_t i = 0; !list && i < plan->operands.count; i++) {
    ListEntry entry = operand_entry(variant, plan->operands.items[i].name.text);
    const Operand *operand = entry.argument.operand;
    if (!operand ||
        (are_results ? operand_is_output(operand) : operand_is_input(operand)))
      VEC_PUSH(arena, &entries, entry);
  }
  return entries;
}

static void check_all_passed(Plan *plan, const Variant *variant,
                             ListEntries parameters, Span span) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    bool is_passed = !operand_is_input(operand);
    VEC_EACH_REF(const ListEntry *, entry, parameters) {
      is_passed |= entry->argument.operand == operand;
    }
    if (!is_passed)
      plan_error(plan, span, "invalid-parameter",
                 "the list lacks '%s', which '%s' needs", operand->name,
                 variant->syntax);
  }
}

void add_entries(Plan *plan, const Variant *variant, const Statement *statement,
                 BindingDraft *draft) {
  const Operand *symbol = variant_symbol(variant);
  if (symbol) {
    plan_error(plan, statement->span, "invalid-parameter",
               "no intrinsic can take the %s '%s'", symbol->type.symbol->name,
               symbol->name);
    return;
  }
  draft->parameters = entries_of(plan, variant, statement->parameters, false);
  draft->results = entries_of(plan, variant, statement->results, true);
  check_all_passed(plan, variant, draft->parameters, statement->span);
}
