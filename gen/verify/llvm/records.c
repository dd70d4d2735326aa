// Puts the generated declarations through llvm-tblgen, and compares each
// intrinsic's record with the spec's and with the installed LLVM's.
#include "verify/llvm/llvm.h"

#include "base/text.h"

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

static const Records *load_generated(const LlvmCheck *check, Row *row) {
  Verification *verification = check->verification;
  Tblgen tblgen = tblgen_in(check, row->tool, "generated");
  tblgen.omits_upstream = true;
  tblgen.declarations = include_fragments(verification, "intrinsics.td");
  const char *complaint = NULL;
  const Records *records =
      tblgen.declarations ? records_load(&tblgen, &complaint) : NULL;
  if (complaint) {
    Job *job = tblgen_job(&tblgen, "-print-records", NULL, "-");
    job->err = complaint;
    job->out = "";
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
// `whose` names the owner of `theirs`.
static bool compare_record(Verification *verification, Row *row,
                           const Intrinsic *intrinsic, const Record *theirs,
                           const char *name, const char *whose) {
  Arena *arena = verification->arena;
  Differences differences =
      record_differences(arena, record_of_intrinsic(arena, intrinsic), theirs);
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
  }
  verify_add_repeat(verification, diagnostic, NULL);
  return false;
}

static void check_declarations(const LlvmCheck *check, Row *row) {
  Verification *verification = check->verification;
  VEC_EACH(const Intrinsic *, intrinsic, verification->intrinsics) {
    const char *file = text_format(verification->arena, "td/%s.intrinsics.td",
                                   intrinsic->spec->name);
    const Record *record = records_find(check->generated, intrinsic->name);
    if (record) {
      compare_record(verification, row, intrinsic, record,
                     "declaration-differs", file);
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

static bool is_free_name(const LlvmCheck *check, const Intrinsic *intrinsic) {
  Verification *verification = check->verification;
  const Record *captor =
      records_resolve(verification->arena, check->installed, intrinsic->name);
  if (captor) {
    add_note(report_error(verification->diagnostics, intrinsic->span,
                          "name-captured",
                          "LLVM %d takes '%s' for its overloaded '%s'",
                          check->llvm->release, intrinsic->name, captor->name),
             NO_SPAN, "choose a name that does not start with '%s.'",
             captor->name);
    return false;
  }
  const char *name = NULL;
  const Record *holder =
      records_name_holder(check->installed, intrinsic, &name);
  if (holder)
    report_error(verification->diagnostics, intrinsic->span, "name-taken",
                 "'%s' needs the name %s, which LLVM %d gives to '%s'",
                 intrinsic->name, name, check->llvm->release, holder->name);
  return !holder;
}

static void check_installed(LlvmCheck *check, Row *records, Row *new_names) {
  Verification *verification = check->verification;
  Arena *arena = verification->arena;
  const char *whose = text_format(arena, "LLVM %d", check->llvm->release);
  VEC_EACH(const Intrinsic *, intrinsic, verification->intrinsics) {
    const Record *record = records_find(check->installed, intrinsic->name);
    Row *row = record ? records : new_names;
    VEC_PUSH(arena, &row->items, intrinsic->name);
    if (!record && is_free_name(check, intrinsic))
      row->proven++;
    else if (!record)
      row->failed++;
    else if (compare_record(verification, row, intrinsic, record,
                            "record-differs", whose))
      VEC_PUSH(arena, &check->shipped, intrinsic);
  }
}

void check_llvm_records(LlvmCheck *check) {
  Verification *verification = check->verification;
  size_t count = verification->intrinsics.count;
  const Tool *program =
      toolchain_llvm_tool(verification->toolchain, "llvm-tblgen");
  Row *declared =
      verify_row(verification, "declarations", "intrinsics", program);
  Row *records = verify_row(verification, "records", "intrinsics", program);
  Row *new_names = verify_row(verification, "new-names", "intrinsics", program);
  if (count == 0)
    return;
  if (!program || !check->llvm->include) {
    const char *lacked = program ? "Intrinsics.td" : "llvm-tblgen";
    verify_missing_tool(verification, declared, count, lacked);
    verify_missing_tool(verification, records, count, lacked);
    return;
  }
  verify_step(verification, "reading the declarations");
  check->generated = load_generated(check, declared);
  if (check->generated)
    check_declarations(check, declared);

  verify_step(verification, "reading LLVM's intrinsics");
  Tblgen tblgen = tblgen_in(check, program, "installed");
  check->installed = records_load(&tblgen, NULL);
  if (check->installed)
    check_installed(check, records, new_names);
  else
    row_not_run(records, count, NO_RECORDS);
}
