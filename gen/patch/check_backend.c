// Runs llvm-tblgen over the tree's own back end with the patch applied, as the
// build would, and traces a failure back to the spec.
#include "patch/plan.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

#define SELECTION_NAME "NVPTXIntrinsics.td"

static const char *const actions[] = {"-gen-instr-info", "-gen-dag-isel",
                                      "-gen-asm-writer"};

typedef struct BackendRun {
  Tblgen tblgen;
  const Job *failed;     // The first action that llvm-tblgen refused, or NULL.
  const char *complaint; // Its error output, with the checkout's paths.
} BackendRun;

static Job *backend_job(const PatchPlan *plan, const Tblgen *tblgen,
                        const char *action) {
  Arena *arena = plan->arena;
  const char *folder = path_resolve(arena, tree_path(plan->tree, TREE_BACKEND));
  Job *job = tblgen_job(
      tblgen, action, path_join(arena, folder, path_name(TREE_TARGET)),
      text_format(arena, "%s/%s.inc", tblgen->overlay, action + 1));
  job_add(job, "-I%s", folder);
  // llvm-tblgen looks for an include in its working folder first.
  job->folder = tblgen->overlay;
  job->context = action;
  return job;
}

// Returns false if it reported that the tool or a file cannot be used.
static bool run_backend(PatchPlan *plan, const char *declarations,
                        const char *selection, BackendRun *run) {
  Arena *arena = plan->arena;
  *run = (BackendRun){.tblgen = tree_tblgen(plan->tree)};
  Tblgen *tblgen = &run->tblgen;
  tblgen->nvvm_text = declarations;
  if (!tblgen->overlay || !tblgen_prepare(tblgen) ||
      !scratch_write(
          plan->tree->scratch,
          path_join(arena, path_name(tblgen->overlay), SELECTION_NAME),
          selection))
    return false;
  Jobs jobs = {0};
  for (size_t i = 0; i < COUNT_OF(actions); i++)
    VEC_PUSH(arena, &jobs, backend_job(plan, tblgen, actions[i]));
  run_jobs(&plan->tree->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    if (tblgen_succeeded(tblgen, job, &run->complaint))
      continue;
    if (!run->complaint)
      return false;
    run->failed = job;
    run->complaint = text_replace(arena, run->complaint, tblgen->overlay,
                                  tblgen->include_folder);
    break;
  }
  return true;
}

// The lines around the given one, up to a blank line on each side.
static const char *paragraph_at(Arena *arena, Strings lines, long number) {
  if (number < 1 || number > (long)lines.count)
    return "";
  uint32_t begin = (uint32_t)number - 1, end = (uint32_t)number;
  while (begin > 0 && strlen(lines.items[begin - 1]) > strlen("\r"))
    begin--;
  while (end < lines.count && strlen(lines.items[end]) > strlen("\r"))
    end++;
  return text_join(
      arena, (Strings){.items = lines.items + begin, .count = end - begin},
      "\n");
}

// Returns llvm-tblgen's message, followed by the patch's text at each line that
// the message names.
static const char *evidence_of(Arena *arena, const TreeChange *file,
                               const char *patched, const char *complaint) {
  static const char place[] = SELECTION_NAME ":";
  Buffer evidence = {.arena = arena};
  Strings lines = text_split(arena, patched, '\n');
  buffer_line(&evidence, "%s", complaint);
  for (const char *at = strstr(complaint, place); at;
       at = strstr(at + 1, place)) {
    const char *paragraph =
        paragraph_at(arena, lines, strtol(at + strlen(place), NULL, 10));
    if (!strstr(file->own_text, paragraph))
      buffer_line(&evidence, "%s", paragraph);
  }
  return buffer_text(&evidence);
}

// Returns the length of the longest prefix of the intrinsic's name that occurs
// in the text, ignoring case. Its instructions and nodes are named after it,
// but a `foreach` loop spells out only the start of the name.
static size_t longest_mention(const char *text, const Intrinsic *intrinsic) {
  const char *name = intrinsic->record + strlen("int_");
  size_t longest = 0;
  for (; *text; text++) {
    size_t size = 0;
    while (name[size] && tolower((unsigned char)text[size]) ==
                             tolower((unsigned char)name[size]))
      size++;
    longest = size > longest ? size : longest;
  }
  return longest;
}

static const Intrinsic *culprit_of(const PatchPlan *plan,
                                   const char *evidence) {
  const Intrinsic *culprit = NULL;
  size_t longest = 0;
  VEC_EACH_REF(const Addition *, addition, plan->additions) {
    VEC_EACH(const Intrinsic *, intrinsic, addition->missing) {
      size_t size = longest_mention(evidence, intrinsic);
      if (!culprit || size > longest) {
        culprit = intrinsic;
        longest = size;
      }
    }
  }
  return culprit;
}

static void quote_run(const PatchPlan *plan, Diagnostic *diagnostic,
                      const BackendRun *run) {
  const char *as_run =
      path_join(plan->arena, run->tblgen.include_folder, SELECTION_NAME);
  quote_tblgen(diagnostic, text_replace(plan->arena, run->complaint, as_run,
                                        SELECTION_NAME));
}

static void report_fault(const PatchPlan *plan, const TreeChange *file,
                         const char *patched, const BackendRun *run) {
  const Intrinsic *culprit =
      culprit_of(plan, evidence_of(plan->arena, file, patched, run->complaint));
  Diagnostic *diagnostic = report(
      plan->diagnostics, SEVERITY_ERROR, culprit ? culprit->span : NO_SPAN,
      "backend-refused", "llvm-tblgen %s refuses the patched back end%s%s",
      (const char *)run->failed->context, culprit ? ", at " : "",
      culprit ? culprit->name : "");
  quote_run(plan, diagnostic, run);
  add_note(diagnostic, NO_SPAN, "the lines are those of the patched files");
}

void check_backend(PatchPlan *plan) {
  Arena *arena = plan->arena;
  const TreeChange *declarations =
      map_get(&plan->changes.by_path, TREE_DECLARATIONS);
  const TreeChange *selection = map_get(&plan->changes.by_path, TREE_SELECTION);
  if (!selection || !is_file(tree_path(plan->tree, TREE_TARGET)))
    return;
  const char *patched = change_result(arena, selection);
  BackendRun after, before;
  if (text_equal(patched, selection->old->text) ||
      !run_backend(plan, change_result(arena, declarations), patched, &after) ||
      !after.failed ||
      !run_backend(plan, declarations->own_text, selection->own_text, &before))
    return;
  if (!before.failed) {
    report_fault(plan, selection, patched, &after);
    return;
  }
  Diagnostic *diagnostic =
      report(plan->diagnostics, SEVERITY_WARNING, NO_SPAN, "backend-unchecked",
             "the patch's selection is not checked, since %s refuses the back "
             "end even without it",
             before.tblgen.program);
  quote_run(plan, diagnostic, &before);
  add_note(diagnostic, NO_SPAN, NEWER_TREE_ADVICE);
}
