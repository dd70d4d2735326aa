// Checks what neither llvm-tblgen nor the filter can: that a pattern has the
// spec's operands, text, convergence and availability.
#include "verify/llvm/selection_compare.h"

#include "base/text.h"
#include "emit/td/operands.h"
#include "llvm/expression.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct Comparison {
  Arena *arena;
  Verification *verification;
  const Pattern *pattern;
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

static const char *label_of(Arena *arena, const Operand *operand,
                            uint32_t part) {
  return operand->type.length > 0 || type_is_halved(&operand->type)
             ? text_format(arena, "%s[%" PRIu32 "]", operand->name, part)
             : operand->name;
}

// Past the end of its type, a number has the same bits as another.
static bool wraps_to_member(const Type *type, int64_t value) {
  int bits = type->scalar->bits;
  if (bits >= HALF_BITS)
    return false;
  int64_t as_signed = sign_extended(type->scalar, value);
  return integer_set_contains(type->values, as_signed) ||
         integer_set_contains(type->values, as_signed + (INT64_C(1) << bits));
}

// An operand that may have several values, and what restricts it in LLVM.
typedef struct Immediate {
  const Operand *operand;
  const char *test;           // The pattern's, or "".
  const IntegerSet *verified; // What its Range is around, or NULL.
} Immediate;

static void compare_value(Comparison *comparison, Immediate immediate,
                          int64_t value) {
  const Type *type = &immediate.operand->type;
  const IntegerSet *verified = immediate.verified;
  bool is_legal = integer_set_contains(type->values, value);
  if (!is_legal && wraps_to_member(type, value))
    return;
  bool passes =
      (!verified || (value >= verified->low && value <= verified->high)) &&
      (!*immediate.test ||
       immediate_passes(immediate.test, sign_extended(type->scalar, value)) ==
           VERDICT_TRUE);
  if (passes != is_legal)
    differ(comparison, "wrong-immediate",
           "%s %" PRId64 " for '%s', which is %s", passes ? "takes" : "refuses",
           value, immediate.operand->name,
           integer_set_text(comparison->arena, type->values));
}

static void compare_around(Comparison *comparison, Immediate immediate,
                           int64_t middle, int64_t reach) {
  for (int64_t offset = -reach; offset <= reach; offset++)
    compare_value(comparison, immediate,
                  (int64_t)((uint64_t)middle + (uint64_t)offset));
}

// Tries the numbers near the set's ends, and near any listed members.
static void compare_values(Comparison *comparison, Immediate immediate) {
  enum { REACH = 64 };
  const IntegerSet *values = immediate.operand->type.values;
  compare_around(comparison, immediate, values->low, REACH);
  compare_around(comparison, immediate, values->high, REACH);
  VEC_EACH(int64_t, value, values->listed) {
    compare_around(comparison, immediate, value, 1);
  }
}

static void compare_immediate(Comparison *comparison, const Leaf *leaf,
                              uint32_t index, const Operand *operand) {
  const Intrinsic *intrinsic = comparison->binding->intrinsic;
  const Type *type = &operand->type;
  if (type_is_fixed(type)) {
    if (leaf->kind != LEAF_CONSTANT ||
        leaf->constant != sign_extended(type->scalar, type->values->low))
      differ(comparison, "wrong-immediate",
             "does not ask that '%s' is %" PRId64, operand->name,
             type->values->low);
    return;
  }
  bool is_argument =
      properties_have(intrinsic->properties, PROPERTY_IMM_ARG, index);
  if (leaf->kind != (is_argument ? LEAF_TIMM : LEAF_IMM))
    differ(comparison, "wrong-immediate",
           "must match '%s' with `%s`, since it is %s ImmArg", operand->name,
           is_argument ? "timm" : "imm", is_argument ? "an" : "no");
  else if (type->values)
    compare_values(
        comparison,
        (Immediate){
            operand, leaf->test,
            properties_have(intrinsic->properties, PROPERTY_RANGE, index)
                ? intrinsic->parameters.items[index].type.values
                : NULL});
}

static void compare_register(Comparison *comparison, const Leaf *leaf,
                             const Operand *operand) {
  if (shape_has_address(&comparison->binding->variant->shape, operand)) {
    if (leaf->kind != LEAF_ADDRESS)
      differ(comparison, "wrong-operand",
             "must match '%s' with `addr`, which serves both pointer widths",
             operand->name);
    return;
  }
  const char *type = operand->type.kind == TYPE_POINTER
                         ? leaf->type
                         : register_value_type(&operand->type);
  if (leaf->kind != LEAF_REGISTER ||
      (*leaf->type && !text_equal(leaf->type, type)))
    differ(comparison, "wrong-operand",
           "does not hold '%s' in a register of %s", operand->name,
           type_name(comparison->arena, &operand->type));
}

static void compare_arguments(Comparison *comparison) {
  const Binding *binding = comparison->binding;
  const Leaf *leaf = comparison->pattern->arguments.items;
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    const Operand *operand = binding->arguments[parameter_index].operand;
    uint32_t count = count_pattern_values(parameter, 1);
    for (uint32_t part = 0; part < count; part++, leaf++) {
      if (!operand && !parameter->is_constant && leaf->kind != LEAF_IGNORED)
        differ(comparison, "wrong-operand",
               "does not ignore '%s', which `%s` lacks", parameter->name,
               binding->variant->syntax);
      if (!operand)
        continue;
      map_add(&comparison->labels, leaf->name,
              label_of(comparison->arena, operand,
                       parameter->is_element ? parameter->element : part));
      if (operand->type.kind == TYPE_IMMEDIATE)
        compare_immediate(comparison, leaf, parameter_index, operand);
      else
        compare_register(comparison, leaf, operand);
    }
  }
}

static void compare_results(Comparison *comparison) {
  const Leaf *leaf = comparison->pattern->results.items;
  VEC_EACH_REF(const Operand *, operand,
               comparison->binding->variant->operands) {
    if (!operand_is_output(operand))
      continue;
    for (uint32_t part = 0; part < count_registers(&operand->type);
         part++, leaf++) {
      map_add(&comparison->labels, leaf->name,
              label_of(comparison->arena, operand, part));
      compare_register(comparison, leaf, operand);
    }
  }
}

// With the spec's names for the operands, and each run of white space as one.
static const char *printed_by_pattern(const Comparison *comparison) {
  Buffer text = {.arena = comparison->arena};
  const char *at = comparison->pattern->text;
  for (const char *name = NULL; (name = next_text_operand(&at, &text));) {
    const char *label = map_get(&comparison->labels, name);
    buffer_printf(&text, "%s%s", label ? "" : "$", label ? label : name);
  }
  Buffer tidy = {.arena = comparison->arena};
  for (at = buffer_text(&text); *at; at++)
    if (!isspace((unsigned char)*at))
      buffer_putc(&tidy, *at);
    else if (!isspace((unsigned char)at[1]))
      buffer_putc(&tidy, ' ');
  return buffer_text(&tidy);
}

static const char *vector_of_labels(Arena *arena, const Operand *operand) {
  Strings labels = {0};
  for (uint32_t part = 0; part < count_registers(&operand->type); part++)
    VEC_PUSH(arena, &labels, label_of(arena, operand, part));
  return text_format(arena, "{%s}", text_join(arena, labels, ", "));
}

// What a scoped block has around the instruction.
typedef struct Block {
  Buffer declarations, before, after;
} Block;

static const char *add_wide_register(Block *block, const Operand *operand) {
  Arena *arena = block->before.arena;
  int bits = operand->type.scalar->bits;
  const char *whole = text_format(arena, "%%%s_b%d", operand->name, bits);
  const char *halves = vector_of_labels(arena, operand);
  buffer_printf(&block->declarations, ".reg .b%d %s; ", bits, whole);
  if (operand_is_input(operand))
    buffer_printf(&block->before, "mov.b%d %s, %s; ", bits, whole, halves);
  else
    buffer_printf(&block->after, "mov.b%d %s, %s; ", bits, halves, whole);
  return whole;
}

static void write_labels(const ShapeWriter *writer, const Operand *operand) {
  const Type *type = &operand->type;
  if (type_is_fixed(type))
    buffer_printf(writer->out, "%" PRId64, type->values->low);
  else if (type->length > 0)
    buffer_puts(writer->out, vector_of_labels(writer->out->arena, operand));
  else if (type_is_halved(type))
    buffer_puts(writer->out, add_wide_register(writer->context, operand));
  else
    buffer_puts(writer->out, operand->name);
}

static const char *printed_by_spec(Arena *arena, const Variant *variant) {
  Buffer text = {.arena = arena};
  Block block = {text, text, text};
  write_instruction(&(ShapeWriter){&text, &block, write_labels, NULL},
                    variant->mnemonic, &variant->shape);
  if (block.declarations.size == 0)
    return buffer_text(&text);
  return text_format(arena, "{ %s%s%s %s}", buffer_text(&block.declarations),
                     buffer_text(&block.before), buffer_text(&text),
                     buffer_text(&block.after));
}

static void compare_text(Comparison *comparison) {
  const char *ours =
      printed_by_spec(comparison->arena, comparison->binding->variant);
  const char *theirs = printed_by_pattern(comparison);
  if (text_equal(ours, theirs))
    return;
  bool has_mnemonic = strcspn(ours, " ;") == strcspn(theirs, " ;") &&
                      strncmp(ours, theirs, strcspn(ours, " ;")) == 0;
  add_note(differ(comparison, "wrong-asm", "prints %s: `%s`",
                  has_mnemonic ? "the wrong operands" : "another instruction",
                  theirs),
           NO_SPAN, "the spec has `%s`", ours);
}

static void compare_convergence(Comparison *comparison) {
  bool is_convergent = binding_is_convergent(comparison->binding);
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
           PTX_PARTS(subtarget->ptx), availability->requirement);
  else
    return true;
  return false;
}

static void compare_predicates(Comparison *comparison, Map *checked) {
  const Verification *verification = comparison->verification;
  const Isa *isa = &verification->model->isa;
  const char *key =
      text_format(comparison->arena, "%s\n%s", comparison->pattern->condition,
                  comparison->binding->variant->availability->requirement);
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
                    const Binding *binding) {
  Arena *arena = comparer->verification->arena;
  Comparison comparison = {arena,   comparer->verification, pattern,
                           binding, {.arena = arena},       true};
  compare_arguments(&comparison);
  compare_results(&comparison);
  if (comparison.agrees)
    compare_text(&comparison);
  compare_convergence(&comparison);
  compare_predicates(&comparison, &comparer->checked_conditions);
  return comparison.agrees;
}
