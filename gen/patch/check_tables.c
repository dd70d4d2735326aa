// Proves that `patch --replace` changes nothing: llvm-tblgen must give the same
// intrinsic tables before and after the patch.
#include "patch/plan.h"

#include "base/text.h"

// NULL if it reported a failure.
static const char *tables_of(PatchPlan *plan, const char *text,
                             const char *what) {
  Tblgen tblgen = tree_tblgen(plan->tree);
  tblgen.nvvm_text = text;
  if (!tblgen.overlay || !tblgen_prepare(&tblgen))
    return NULL;
  Job *job = tblgen_job(&tblgen, "-gen-intrinsic-impl", NULL, "-");
  run_job(tblgen.runner, job);
  const char *complaint = NULL;
  if (tblgen_succeeded(&tblgen, job, &complaint))
    return job->out;
  if (complaint)
    report_refusal(&tblgen, what, complaint);
  return NULL;
}

void check_same_tables(PatchPlan *plan) {
  const TreeChange *file = map_get(&plan->changes.by_path, TREE_DECLARATIONS);
  const char *before =
      tables_of(plan, file->old->text, "the tree's intrinsics");
  const char *after = before ? tables_of(plan, change_result(plan->arena, file),
                                         "the patched intrinsics")
                             : NULL;
  if (after && !text_equal(before, after))
    add_note(report_error(plan->diagnostics, NO_SPAN, "tables-differ",
                          "with the generated declarations, llvm-tblgen "
                          "-gen-intrinsic-impl would give other tables"),
             NO_SPAN,
             "if a spec has changed since its last patch, run --fork first");
}
