#include "scan/asm_checks.h"

#include "base/text.h"
#include "model/mnemonic.h"

AsmCheck asm_check_start(Arena *arena, Findings *findings, const Model *model,
                         const Source *source, const AsmStatement *statement) {
  AsmCheck check = {.findings = findings,
                    .model = model,
                    .source = source,
                    .statement = statement,
                    .holds_value =
                        NEW_ARRAY(arena, bool, statement->arguments.count)};
  VEC_EACH(AsmArgument, argument, statement->arguments) {
    if (!strchr(argument.constraint, '='))
      check.holds_value[asm_tied_index(statement, argument_index)] = true;
  }
  return check;
}

static Span argument_span(const AsmCheck *check, AsmArgument argument) {
  return (Span){check->source, argument.begin, argument.end};
}

static void warn_of_unset_output(AsmCheck *check,
                                 const ScannedInstruction *scanned,
                                 PlaceholderUse use, AsmArgument argument) {
  Arena *arena = check->findings->diagnostics->arena;
  check->has_warned_of_output = true;
  Diagnostic *warning = scan_report(
      check->findings, SEVERITY_WARNING, argument_span(check, argument),
      "write-only-operand",
      text_format(
          arena, "%s is marked as only written, but '%s' reads it as '%s'",
          use.placeholder.text, scanned->variant->mnemonic, use.operand->name));
  if (check->statement->is_ir)
    add_note(warning, NO_SPAN, "tie an input to it, with the constraint \"%s\"",
             use.placeholder.text + 1);
  else
    add_note(warning, NO_SPAN, "write \"+%.20s\"",
             argument.constraint + strspn(argument.constraint, "=&"));
}

static void warn_of_written_input(AsmCheck *check,
                                  const ScannedInstruction *scanned,
                                  PlaceholderUse use, AsmArgument argument) {
  Arena *arena = check->findings->diagnostics->arena;
  check->has_warned_of_input = true;
  add_note(
      scan_report(check->findings, SEVERITY_WARNING,
                  argument_span(check, argument), "written-input",
                  text_format(arena, "%s is an input, but '%s' writes it",
                              use.placeholder.text,
                              scanned->variant->mnemonic)),
      NO_SPAN,
      "make it an output: the compiler assumes that an input keeps its value");
}

// An instruction reads all its inputs before it writes a result, so this is
// called for the inputs first and then for the outputs.
static void check_uses(AsmCheck *check, const ScannedInstruction *scanned,
                       PlaceholderUses uses, bool as_outputs) {
  const AsmStatement *statement = check->statement;
  VEC_EACH(PlaceholderUse, use, uses) {
    uint32_t index = asm_argument_index(statement, use.placeholder);
    if (index == statement->arguments.count ||
        !(as_outputs ? operand_is_output(use.operand)
                     : operand_is_input(use.operand)))
      continue;
    index = asm_tied_index(statement, index);
    AsmArgument argument = statement->arguments.items[index];
    if (as_outputs && !asm_is_output(argument) && !check->has_warned_of_input)
      warn_of_written_input(check, scanned, use, argument);
    if (!as_outputs && !check->holds_value[index] && !check->has_gap &&
        !statement->has_hidden_arguments && !check->has_warned_of_output)
      warn_of_unset_output(check, scanned, use, argument);
    check->holds_value[index] |= as_outputs;
  }
}

static bool has_one_of(const Variant *variant, Strings modifiers) {
  VEC_EACH(const char *, modifier, modifiers) {
    if (mnemonic_has_modifier(variant->mnemonic, modifier))
      return true;
  }
  return false;
}

// The compiler's own loads and stores cannot reach a space that has no generic
// addresses, so `volatile` is enough to order the accesses to it.
static bool touches_only_hidden_memory(const Variant *variant) {
  VEC_EACH(Operand, operand, variant->operands) {
    if ((operand.is_read || operand.is_written) &&
        (!operand.type.space || operand.type.space->cvta))
      return false;
  }
  return true;
}

// A branch within the statement has no effect on the code around it.
static bool is_branch(const Variant *variant) {
  VEC_EACH(Operand, operand, variant->operands) {
    if (operand.type.kind == TYPE_SYMBOL &&
        !(variant->effects & EFFECTS_ON_MEMORY))
      return true;
  }
  return false;
}

// Returns the effects that the code around the statement can observe.
static unsigned outside_effects(const AsmCheck *check, const Variant *variant) {
  // Compilers treat all asm as convergent, whatever the statement says.
  unsigned effects =
      variant->effects & ~(unsigned)(EFFECT_WRITES_CARRY |
                                     EFFECT_BEHIND_HANDLE | EFFECT_CONVERGENT);
  unsigned accesses = effects & (EFFECT_READS | EFFECT_WRITES);
  if (is_branch(variant))
    return EFFECT_NONE;
  if (check->has_set_carry || check->has_gap)
    effects &= ~(unsigned)EFFECT_READS_CARRY;
  if (accesses == EFFECT_READS &&
      has_one_of(variant, check->model->constant_reads))
    return effects & ~(unsigned)EFFECT_READS;
  if (has_one_of(variant, check->model->unordered_accesses))
    return EFFECT_STATE;
  if (accesses && touches_only_hidden_memory(variant))
    return (effects & ~accesses) | EFFECT_STATE;
  return effects;
}

void asm_check_instruction(AsmCheck *check, const ScannedInstruction *scanned,
                           PlaceholderUses uses) {
  const Variant *variant = scanned->variant;
  if (!variant) {
    check->has_gap = true;
    check->sets_carry.variant = NULL;
    return;
  }
  check_uses(check, scanned, uses, false);
  check_uses(check, scanned, uses, true);
  unsigned effects = outside_effects(check, variant);
  // A load needs no `volatile`: it may be removed if its result is unused, and
  // the clobber keeps it in order.
  if ((effects & ~(unsigned)EFFECT_READS) && !check->needs_volatile.variant)
    check->needs_volatile = *scanned;
  if ((effects & EFFECTS_ON_MEMORY) && !check->needs_clobber.variant)
    check->needs_clobber = *scanned;
  if (variant->effects & EFFECT_READS_CARRY)
    check->sets_carry.variant = NULL;
  else if (variant->effects & EFFECT_WRITES_CARRY)
    check->sets_carry = *scanned;
  check->has_set_carry |= (variant->effects & EFFECT_WRITES_CARRY) != 0;
}

// In C, a statement with no outputs is volatile without saying so.
static bool may_be_volatile(const AsmStatement *statement) {
  bool has_output = statement->arguments.count > 0 &&
                    asm_is_output(statement->arguments.items[0]);
  return statement->is_volatile || statement->has_hidden_qualifier ||
         (!statement->is_ir && !has_output);
}

// LLVM assumes that a call with side effects may touch any memory.
static bool may_clobber_memory(const AsmStatement *statement) {
  return statement->clobbers_memory || statement->has_hidden_arguments ||
         (statement->is_ir && statement->is_volatile);
}

static void warn_of_effects(AsmCheck *check, ScannedInstruction scanned,
                            const char *name, const char *lacking,
                            const char *danger) {
  Arena *arena = check->findings->diagnostics->arena;
  const Variant *variant = scanned.variant;
  add_note(scan_report(
               check->findings, SEVERITY_WARNING, scanned.span, name,
               text_format(arena, "'%s' needs %s", variant->mnemonic, lacking)),
           NO_SPAN, "its effects are '%s', and without it the compiler may %s",
           variant_effects_text(arena, variant), danger);
}

void asm_check_finish(AsmCheck *check) {
  const AsmStatement *statement = check->statement;
  ScannedInstruction needs_volatile =
      check->needs_volatile.variant ? check->needs_volatile : check->sets_carry;
  if (needs_volatile.variant && !may_be_volatile(statement))
    warn_of_effects(check, needs_volatile, "missing-volatile",
                    statement->is_ir ? "'sideeffect'" : "'volatile'",
                    "move, merge or remove it");
  if (check->needs_clobber.variant && !may_clobber_memory(statement))
    warn_of_effects(check, check->needs_clobber, "missing-clobber",
                    statement->is_ir ? "the clobber ~{memory}"
                                     : "the \"memory\" clobber",
                    "move loads and stores across it");
}
