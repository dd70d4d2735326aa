// Finds out whether the installed LLVM leaves the name of each new intrinsic
// free: in its records, and when opt reads a declaration of it.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "lower/ir.h"
#include "scan/proposals.h"
#include "llvm/near_names.h"

static bool is_free_in_records(const LlvmCheck *check,
                               const Intrinsic *intrinsic) {
  Verification *verification = check->verification;
  Diagnostics *diagnostics = verification->diagnostics;
  int release = check->llvm->release;
  if (records_find(check->installed, intrinsic->name)) {
    report_error(diagnostics, intrinsic->span, "name-taken",
                 "'%s' is proposed, but LLVM %d has an intrinsic of that name, "
                 "with another signature",
                 intrinsic->name, release);
    return false;
  }
  const Record *captor =
      records_resolve(verification->arena, check->installed, intrinsic->name);
  if (captor) {
    add_note(report_error(diagnostics, intrinsic->span, "name-captured",
                          "LLVM %d takes '%s' for its overloaded '%s'", release,
                          intrinsic->name, captor->name),
             NO_SPAN, "choose a name that does not start with '%s.'",
             captor->name);
    return false;
  }
  const char *name = NULL;
  const Record *owner = records_name_owner(check->installed, intrinsic, &name);
  if (owner)
    report_error(diagnostics, intrinsic->span, "name-taken",
                 "'%s' needs the name %s, which LLVM %d gives to '%s'",
                 intrinsic->name, name, release, owner->name);
  return !owner;
}

// Only LLVM's IR reader knows which names are retired: it drops their
// declarations. Returns NULL if it reported a failure.
static const Job *read_declarations(Verification *verification, const Tool *opt,
                                    Intrinsics intrinsics) {
  Arena *arena = verification->arena;
  Buffer module = {.arena = arena};
  Map declared = {.arena = arena};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const Binding *binding = intrinsic->bindings.items[0];
    if (!map_add(&declared, ir_callee(arena, binding), binding))
      buffer_line(&module, "%s", ir_declaration(arena, binding));
  }
  const char *path = scratch_write(verification->scratch, "llvm/new-names.ll",
                                   buffer_text(&module));
  if (!path)
    return NULL;
  Job *job = job_new(arena, opt->path, "-S", "-disable-verify", path, NULL);
  verify_step(verification, "trying the new names");
  if (run_job(&verification->runner, job) && strstr(job->out, "; ModuleID"))
    return job;
  verify_job_failure(verification, job, "reading the new declarations");
  return NULL;
}

static Map declared_names(Arena *arena, const char *module) {
  Map names = {.arena = arena};
  for (const char *at = module; (at = strstr(at, " @" INTRINSIC_PREFIX));) {
    at += strlen(" @");
    map_add(&names, text_copy(arena, at, strcspn(at, "(")), at);
  }
  return names;
}

static void report_upgraded(const LlvmCheck *check, const Intrinsic *intrinsic,
                            const Job *job) {
  Diagnostic *diagnostic = report_error(
      check->verification->diagnostics, intrinsic->span, "name-upgraded",
      "LLVM %d takes '%s' for a retired intrinsic, and rewrites its calls",
      check->llvm->release, intrinsic->name);
  add_note(diagnostic, NO_SPAN, "choose another name%s",
           intrinsic->releases.is_proposed
               ? ""
               : ", or give the last release that had it with `until`");
  verify_add_repeat(check->verification, diagnostic, job);
}

// Returns whether it warned of a likely misspelling. A `proposed` statement
// says that the name is meant to be new.
static bool warn_of_misspelling(const LlvmCheck *check,
                                const Intrinsic *intrinsic) {
  Verification *verification = check->verification;
  const Record *near =
      intrinsic->releases.is_proposed
          ? NULL
          : records_near(verification->arena, check->installed, intrinsic);
  if (near)
    add_note(report_warning(verification->diagnostics, intrinsic->span,
                            "name-near", "'%s' is new, but LLVM %d has '%s'",
                            intrinsic->name, check->llvm->release, near->name),
             NO_SPAN, "if the new name is meant, add `proposed;` to its block");
  return near != NULL;
}

void check_new_names(const LlvmCheck *check, ReportRow *row,
                     Intrinsics intrinsics) {
  Verification *verification = check->verification;
  Arena *arena = verification->arena;
  warn_of_needless_proposals(verification->diagnostics, intrinsics,
                             verification->llvm);
  Intrinsics unrecorded = {0};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    VEC_PUSH(arena, &row->items, intrinsic->name);
    if (is_free_in_records(check, intrinsic))
      VEC_PUSH(arena, &unrecorded, intrinsic);
    else
      row->failed++;
  }
  if (unrecorded.count == 0)
    return;
  const Tool *opt = toolchain_llvm_tool(verification->toolchain, "opt");
  if (!opt) {
    verify_missing_tool(verification, row, unrecorded.count, "opt");
    return;
  }
  const Job *job = read_declarations(verification, opt, unrecorded);
  if (!job) {
    row_not_run(row, unrecorded.count, "opt failed");
    return;
  }
  Map kept = declared_names(arena, job->out);
  VEC_EACH(const Intrinsic *, intrinsic, unrecorded) {
    if (map_get(&kept, ir_callee(arena, intrinsic->bindings.items[0]))) {
      ++*(warn_of_misspelling(check, intrinsic) ? &row->warned : &row->proven);
      continue;
    }
    row->failed++;
    report_upgraded(check, intrinsic, job);
  }
}
