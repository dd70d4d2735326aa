// The spec language cannot express everything that a record or llc's output may
// contain. So each intrinsic is first compiled in a spec of its own. An error
// there becomes the reason for leaving that intrinsic out, and affects no
// other.
#include "draft/steps.h"

#include "base/text.h"
#include "compile/compile.h"
#include "draft/form.h"
#include "ptx/match.h"

static const Model *compile_subject(const Draft *draft,
                                    const DraftSubject *subject,
                                    Diagnostics *diagnostics) {
  Buffer text = {.arena = diagnostics->arena};
  VEC_EACH(Usage *, usage, subject->usages) {
    write_lone_form(&text, draft->isa, usage->spelling, usage, usage_index);
  }
  return compile_text(diagnostics, "draft" SPEC_EXTENSION, buffer_text(&text),
                      text.size);
}

// Returns how the model's intrinsic differs from LLVM's, or NULL if it does
// not.
static const char *record_fault(const Draft *draft, const DraftSubject *subject,
                                const Model *model, Arena *arena) {
  const Record *ours = record_in_release(arena, model->intrinsics.items[0],
                                         draft->survey->llvm.release);
  Differences differences = record_differences(arena, ours, subject->record);
  return differences.count == 0
             ? NULL
             : text_concat(
                   arena, "its draft would differ from LLVM's record in ",
                   difference_text(arena, differences.items[0], "LLVM"));
}

// Only the operands' shape must match. A constant may be out of range, since
// the one in the call was only a guess.
static const char *text_fault(const DraftSubject *subject, const Model *model,
                              Arena *arena) {
  VEC_EACH(const Usage *, usage, subject->usages) {
    const PtxInstruction *printed = usage->instruction;
    Variants own = {&model->variants.items[usage_index], 1, 1};
    OperandMatch match = ptx_match_operands(
        arena, &(MnemonicMatch){.variants = own}, NULL, printed->operands);
    if (match.fit == FIT_WRONG_SHAPE)
      return text_format(arena, "its draft would not match `%s`: %s",
                         instruction_text(arena, printed), match.reason);
  }
  return NULL;
}

// A space-mismatch warning is located at the pointer operand or at the binding,
// and its message starts with the name of the one or the other.
static void overrule_space(const Draft *draft, const DraftSubject *subject,
                           const Model *model, const Diagnostic *warning) {
  Arena *arena = draft->arena;
  VEC_EACH(const Variant *, variant, model->variants) {
    Span binding = variant->bindings.items[0]->rule->span;
    Spelling *spelling = subject->usages.items[variant_index]->spelling;
    VEC_EACH_REF(const Operand *, operand, variant->operands) {
      if (operand->span.begin == warning->span.begin ||
          (binding.begin == warning->span.begin &&
           strstr(warning->message, text_format(arena, "'%s'", operand->name))))
        strings_add(arena, &spelling->overruled,
                    spelling->variant.operands.items[operand_index].name);
    }
  }
}

static const char *compiler_fault(const Diagnostics *diagnostics) {
  VEC_EACH(const Diagnostic *, diagnostic, diagnostics->list) {
    if (diagnostic->severity >= SEVERITY_ERROR)
      return text_concat(diagnostics->arena,
                         "its draft would not compile: ", diagnostic->message);
  }
  return NULL;
}

static void check_subject(const Draft *draft, DraftSubject *subject) {
  Arena arena = {0};
  Diagnostics diagnostics = {.arena = &arena};
  const Model *model = compile_subject(draft, subject, &diagnostics);
  const char *fault = model ? record_fault(draft, subject, model, &arena)
                            : compiler_fault(&diagnostics);
  if (model && !fault)
    fault = text_fault(subject, model, &arena);
  if (fault)
    drop_subject(subject, text_concat(draft->arena, fault, ""));
  VEC_EACH(const Diagnostic *, warning, diagnostics.list) {
    subject->needs_reason |= text_equal(warning->name, "weak-properties") ||
                             text_equal(warning->name, "range-holes");
    if (model && !fault && text_equal(warning->name, "space-mismatch"))
      overrule_space(draft, subject, model, warning);
  }
  subject->is_checked = true;
  arena_release(&arena);
}

void check_subjects(Draft *draft) {
  spellings_in_use(draft);
  VEC_EACH(DraftSubject *, subject, draft->subjects) {
    if (subject->usages.count > 0 && !subject->is_checked)
      check_subject(draft, subject);
  }
}
