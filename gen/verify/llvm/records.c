// Puts the generated declarations through llvm-tblgen, and compares each
// intrinsic's record with the spec's and with the installed LLVM's.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "llvm/near_names.h"

static Tblgen tblgen_in(const LlvmCheck *check, const Tool *program,
                        const char *folder) {
  Verification *verification = check->verification;
  return (Tblgen){.diagnostics = verification->diagnostics,
                  .runner = &verification->runner,
                  .program = program->path,
                  .include_folder = check->llvm->include,
                  .overlay =
                      scratch_path(verification->scratch, "llvm/%s", folder)};
}

static const Records *read_generated(const LlvmCheck *check, ReportRow *row,
                                     const Tblgen *tblgen, const Job *job) {
  Verification *verification = check->verification;
  const char *complaint = NULL;
  const Records *records = job ? records_of_job(tblgen, job, &complaint) : NULL;
  if (complaint) {
    Diagnostic *diagnostic =
        report(verification->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "declarations-refused",
               "llvm-tblgen refuses the generated declarations");
    add_job_output(diagnostic, job);
    verify_add_repeat(verification, diagnostic, job);
    row->failed = verification->intrinsics.count;
  } else if (!records) {
    row_not_run(row, verification->intrinsics.count, NO_RECORDS);
  }
  return records;
}

// Counts the intrinsic in the row, and says whether the records are equal.
// `whose` names the owner of `theirs`, which is written for `release`.
static bool compare_record(Verification *verification, ReportRow *row,
                           const Intrinsic *intrinsic, const Record *theirs,
                           int release, const char *name, const char *whose) {
  Arena *arena = verification->arena;
  Differences differences = record_differences(
      arena, record_in_release(arena, intrinsic, release), theirs);
  if (differences.count == 0) {
    row->proven++;
    return true;
  }
  row->failed++;
  Diagnostic *diagnostic = report_error(
      verification->diagnostics, intrinsic->span, name,
      "the spec's '%s' differs from that of %s", intrinsic->name, whose);
  VEC_EACH(Difference, difference, differences) {
    add_note(diagnostic, NO_SPAN, "%s",
             difference_text(arena, difference, whose));
    if (text_equal(difference.field, "record") &&
        text_equal(name, "record-differs") &&
        text_starts_with(difference.theirs, RECORD_PREFIX))
      add_note(diagnostic, NO_SPAN, "write this in its block: record \"%s\";",
               difference.theirs + strlen(RECORD_PREFIX));
  }
  verify_add_repeat(verification, diagnostic, NULL);
  return false;
}

static void check_declarations(const LlvmCheck *check, ReportRow *row) {
  Verification *verification = check->verification;
  VEC_EACH(const Intrinsic *, intrinsic, verification->intrinsics) {
    if (lacks_declaration(verification->inexpressible, intrinsic)) {
      row_not_run(row, 1, CANNOT_BE_WRITTEN, verification->llvm->name);
      continue;
    }
    const char *file = text_format(verification->arena, "td/%s.intrinsics.td",
                                   intrinsic->spec->name);
    const Record *record = records_find(check->generated, intrinsic->name);
    if (record) {
      compare_record(verification, row, intrinsic, record,
                     verification->llvm->release, "declaration-differs", file);
      continue;
    }
    row->failed++;
    verify_add_repeat(verification,
                      report_error(verification->diagnostics, intrinsic->span,
                                   "declaration-missing",
                                   "%s does not declare '%s'", file,
                                   intrinsic->name),
                      NULL);
  }
}

static void report_lacked(const LlvmCheck *check, const Intrinsic *intrinsic) {
  Verification *verification = check->verification;
  Diagnostic *diagnostic = report_error(
      verification->diagnostics, intrinsic->span, "release-differs",
      "the spec says that LLVM %d has '%s', but it does not",
      check->llvm->release, intrinsic->name);
  const Record *near =
      records_near(verification->arena, check->installed, intrinsic);
  if (near)
    add_note(diagnostic, NO_SPAN, "did you mean '%s'?", near->name);
  else
    add_note(
        diagnostic, NO_SPAN,
        "correct its `since` or `until`, or write `proposed;` in their place");
}

// Whether the installed LLVM has the intrinsic, with the spec's signature.
static bool is_installed(const LlvmCheck *check, const Intrinsic *intrinsic) {
  const Record *record = records_find(check->installed, intrinsic->name);
  return record && signatures_equal(record_of_intrinsic(
                                        check->verification->arena, intrinsic),
                                    record);
}

// Returns one of the statement's intrinsics that is rightly proposed, or NULL.
static const Intrinsic *still_proposed(const LlvmCheck *check,
                                       const BindingRule *rule) {
  VEC_EACH(const Intrinsic *, intrinsic, rule->intrinsics) {
    if (intrinsic->releases.is_proposed && !is_installed(check, intrinsic))
      return intrinsic;
  }
  return NULL;
}

static void report_present(const LlvmCheck *check, const Intrinsic *intrinsic) {
  Diagnostic *error = report_error(
      check->verification->diagnostics, intrinsic->span, "release-differs",
      "the spec says that LLVM %d lacks '%s', but it has it with this "
      "signature",
      check->llvm->release, intrinsic->name);
  if (!error)
    return;
  const Intrinsic *lacked =
      still_proposed(check, intrinsic->bindings.items[0]->rule);
  if (!intrinsic->releases.is_proposed)
    add_note(error, NO_SPAN, "correct its `since` or `until`");
  else if (lacked)
    add_note(error, NO_SPAN,
             "it does lack '%s', so write `proposed if CONDITION;` for the new "
             "ones only",
             lacked->name);
  else
    add_note(error, NO_SPAN, "take `proposed` out");
}

typedef enum Standing {
  STANDING_SHIPPED,
  STANDING_NEW,
  STANDING_IN_OTHER_RELEASES,
  STANDING_WRONGLY_CLAIMED,
} Standing;

// Also reports it if the spec's `since`, `until` or `proposed` is wrong about
// the installed release.
static Standing standing_of(const LlvmCheck *check, const Intrinsic *intrinsic,
                            const Record *record) {
  ReleaseClaim claim = intrinsic->releases;
  if (!claim_is_made(claim))
    return record ? STANDING_SHIPPED : STANDING_NEW;
  bool is_there = is_installed(check, intrinsic);
  // A local build of LLVM may be patched, or may come from between two
  // releases.
  bool is_unsettled = check->llvm->is_build_tree;
  if (is_unsettled && is_there)
    return STANDING_SHIPPED;
  if (is_unsettled && claim.since == check->llvm->release)
    return STANDING_IN_OTHER_RELEASES;
  if (claim_includes(claim, check->llvm->release)) {
    if (record)
      return STANDING_SHIPPED;
    report_lacked(check, intrinsic);
    return STANDING_WRONGLY_CLAIMED;
  }
  if (is_there) {
    report_present(check, intrinsic);
    return STANDING_WRONGLY_CLAIMED;
  }
  return claim.is_proposed ? STANDING_NEW : STANDING_IN_OTHER_RELEASES;
}

// No output is written for these intrinsics, so only their `since` and `until`
// can be checked.
static void check_other_releases(const LlvmCheck *check, ReportRow *row) {
  const Verification *verification = check->verification;
  VEC_EACH(const Intrinsic *, intrinsic, verification->other_releases) {
    if (!verify_covers_intrinsic(verification, intrinsic))
      continue;
    if (standing_of(check, intrinsic,
                    records_find(check->installed, intrinsic->name)) ==
        STANDING_WRONGLY_CLAIMED)
      row->failed++;
    else
      row_out_of_reach(row, 1, "not written for LLVM %s",
                       verification->llvm->name);
  }
}

static void check_installed(LlvmCheck *check, ReportRow *row,
                            ReportRow *new_names) {
  Verification *verification = check->verification;
  Arena *arena = verification->arena;
  int release = check->llvm->release;
  const char *whose = text_format(arena, "LLVM %d", release);
  Intrinsics added = {0};
  VEC_EACH(const Intrinsic *, intrinsic, verification->intrinsics) {
    if (lacks_declaration(verification->inexpressible, intrinsic)) {
      row_not_run(row, 1, CANNOT_BE_WRITTEN, verification->llvm->name);
      continue;
    }
    const Record *record = records_find(check->installed, intrinsic->name);
    Intrinsics *list = &check->absent;
    Standing standing = standing_of(check, intrinsic, record);
    switch (standing) {
    case STANDING_SHIPPED:
      list = compare_record(verification, row, intrinsic, record, release,
                            "record-differs", whose)
                 ? &check->shipped
                 : &check->differing;
      break;
    case STANDING_NEW:
      VEC_PUSH(arena, &added, intrinsic);
      break;
    case STANDING_IN_OTHER_RELEASES:
      row_out_of_reach(row, 1, "in other releases than %s", whose);
      break;
    case STANDING_WRONGLY_CLAIMED:
      row->failed++;
      list = &check->differing;
      break;
    }
    VEC_PUSH(arena, list, intrinsic);
    if (standing != STANDING_NEW)
      VEC_PUSH(arena, &row->items, intrinsic->name);
  }
  check_other_releases(check, row);
  check_new_names(check, new_names, added);
}

void check_llvm_records(LlvmCheck *check) {
  Verification *verification = check->verification;
  size_t count = verification->intrinsics.count;
  const Tool *program =
      toolchain_llvm_tool(verification->toolchain, "llvm-tblgen");
  ReportRow *declared =
      verify_row(verification, "declarations", "intrinsics", program);
  ReportRow *records =
      verify_row(verification, "records", "intrinsics", program);
  ReportRow *new_names =
      verify_row(verification, "new-names", "intrinsics", program);
  if (count + verification->other_releases.count == 0)
    return;
  if (!program || !check->llvm->include) {
    const char *lacked = program ? "Intrinsics.td" : "llvm-tblgen";
    verify_missing_tool(verification, declared, count, lacked);
    verify_missing_tool(verification, records, count, lacked);
    return;
  }
  Tblgen installed = tblgen_in(check, program, "installed");
  Tblgen generated = tblgen_in(check, program, "generated");
  generated.omits_upstream = true;
  generated.declarations = include_fragments(verification, "intrinsics.td");
  Job *installed_job = records_job(&installed);
  Job *generated_job = generated.declarations ? records_job(&generated) : NULL;
  Jobs jobs = {0};
  if (installed_job)
    VEC_PUSH(verification->arena, &jobs, installed_job);
  if (generated_job)
    VEC_PUSH(verification->arena, &jobs, generated_job);
  verify_step(verification, "reading the intrinsics");
  run_jobs(&verification->runner, jobs);

  check->generated = read_generated(check, declared, &generated, generated_job);
  if (check->generated)
    check_declarations(check, declared);
  if (installed_job)
    check->installed = records_of_job(&installed, installed_job, NULL);
  if (check->installed)
    check_installed(check, records, new_names);
  else
    row_not_run(records, count, NO_RECORDS);
}
