// Runs llvm-tblgen on the patched declarations, and compares the record of each
// generated intrinsic with its spec.
#include "patch/plan.h"

#include "base/text.h"

static void check_declaration(const PatchPlan *plan, const Records *patched,
                              const Intrinsic *intrinsic) {
  const Record *record = records_find(patched, intrinsic->name);
  Differences differences = {0};
  if (record)
    differences = record_differences(
        plan->arena, record_of_intrinsic(plan->arena, intrinsic), record);
  if (record && differences.count == 0)
    return;
  Diagnostic *diagnostic = report_error(
      plan->diagnostics, intrinsic->span, "patched-record",
      "the patched tree would not have %s as the spec says", intrinsic->name);
  VEC_EACH(Difference, difference, differences) {
    add_note(diagnostic, NO_SPAN, "%s: the spec has %s; the tree would have %s",
             difference.field, difference.ours, difference.theirs);
  }
}

void check_declarations(PatchPlan *plan) {
  const TreeChange *file = map_get(&plan->changes.by_path, TREE_DECLARATIONS);
  const char *text = change_result(plan->arena, file);
  if (text_equal(text, file->old->text))
    return;
  Tblgen tblgen = tree_tblgen(plan->tree);
  tblgen.nvvm_text = text;
  const Records *patched = tree_records(&tblgen, "the patched intrinsics");
  if (!patched)
    return;
  VEC_EACH_REF(const Addition *, addition, plan->additions) {
    VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
      check_declaration(plan, patched, intrinsic);
    }
    VEC_EACH(const Intrinsic *, intrinsic, addition->replaced) {
      check_declaration(plan, patched, intrinsic);
    }
  }
}
