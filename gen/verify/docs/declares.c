// Gives `opt` a call of each function that the docs declare, because LLVM
// checks an intrinsic's signature only where it is called. LLVM adds attributes
// to the intrinsics that it knows, and no line in the docs has any, so
// attributes in the output show that an intrinsic is known.
#include "verify/docs/docs.h"

#include "base/text.h"
#include "lower/ir.h"

// A line that does not parse hides any later errors, so each such line costs
// another run.
enum { MOST_RUNS = 20 };

typedef struct Declare {
  Span span;
  const char *line; // From `declare` on.
  const char *name;
  const Binding *binding; // One whose callee has that name.
} Declare;

typedef VEC(Declare) Declares;

typedef struct DeclaresCheck {
  Verification *verification;
  ReportRow *parsed, *known;
  Map bindings_by_callee;
  Declares declares;
} DeclaresCheck;

static void report_line(DeclaresCheck *check, ReportRow *row,
                        const Declare *declare, const Job *job,
                        const char *fault) {
  row->failed++;
  Diagnostic *error = report(check->verification->diagnostics, SEVERITY_ERROR,
                             declare->span, "docs-declare", "%s", fault);
  if (job)
    verify_add_repeat(check->verification, error, job);
}

// Returns whether the page has any.
static bool find_declares(DeclaresCheck *check, const Source *page, Map *seen) {
  Arena *arena = check->verification->arena;
  bool in_ir = false;
  bool has_declare = false;
  for (uint32_t number = 1; number <= page->line_starts.count; number++) {
    Span span = source_line(page, number);
    const char *line = span_text(arena, span);
    if (*line && *line != ' ' && !text_starts_with(line, "declare "))
      in_ir = text_equal(line, ".. code-block:: llvm") ||
              text_equal(line, "```llvm");
    line += strspn(line, " ");
    if (!in_ir || !text_starts_with(line, "declare "))
      continue;
    has_declare = true;
    if (map_add(seen, line, line))
      continue;
    const char *name = line + strcspn(line, "@");
    name += *name == '@';
    name = text_copy(arena, name, strcspn(name, "("));
    const Binding *binding = map_get(&check->bindings_by_callee, name);
    Declare declare = {span, line, name, binding};
    if (!binding)
      report_line(check, check->parsed, &declare, NULL,
                  "the docs declare what no spec has as an intrinsic");
    else if (verify_covers_intrinsic(check->verification, binding->intrinsic))
      VEC_PUSH(arena, &check->declares, declare);
  }
  return has_declare;
}

// Returns NULL if it reported that the module cannot be written.
static Job *run_opt(const DeclaresCheck *check, int run) {
  Verification *verification = check->verification;
  Arena *arena = verification->arena;
  Buffer module = {.arena = arena};
  VEC_EACH_REF(const Declare *, declare, check->declares) {
    buffer_line(&module, "%s", declare->line);
  }
  VEC_EACH_REF(const Declare *, declare, check->declares) {
    ir_define(&module, text_format(arena, "call%u", declare_index),
              declare->binding);
  }
  const char *path = scratch_write(
      verification->scratch, text_format(arena, "docs/declares%d.ll", run),
      buffer_text(&module));
  if (!path)
    return NULL;
  Job *job = job_new(arena, check->known->tool->path, "-S", path, NULL);
  run_job(&verification->runner, job);
  return job;
}

static const char *name_on_line(Arena *arena, const char *line) {
  const char *at = strstr(line, "@" INTRINSIC_PREFIX);
  return at ? text_copy(arena, at + 1, strcspn(at + 1, "( ,")) : NULL;
}

// LLVM prints a complaint, and then the code that it is about.
static Map complaints_by_name(Arena *arena, const Job *job) {
  Map complaints = {.arena = arena};
  const char *complaint = "";
  Strings lines = text_split(arena, job->err, '\n');
  VEC_EACH(const char *, line, lines) {
    const char *name = name_on_line(arena, line);
    const char *error = strstr(line, "error: ");
    if (error || (!name && *line != ' '))
      complaint = error ? error + strlen("error: ") : line;
    else if (name)
      map_add(&complaints, name, complaint);
  }
  return complaints;
}

// Reports and drops the lines that opt refused; false if it named none.
static bool drop_refused(DeclaresCheck *check, const Job *job) {
  Arena *arena = check->verification->arena;
  Map complaints = complaints_by_name(arena, job);
  bool did_parse = strstr(job->err, "input module is broken") != NULL;
  Declares kept = {0};
  VEC_EACH_REF(const Declare *, declare, check->declares) {
    const char *complaint = map_get(&complaints, declare->name);
    if (!complaint) {
      VEC_PUSH(arena, &kept, *declare);
      continue;
    }
    check->parsed->proven += did_parse;
    report_line(check, did_parse ? check->known : check->parsed, declare, job,
                text_format(arena, "opt refuses this %s: %s",
                            did_parse ? "signature" : "line", complaint));
  }
  bool did_drop = kept.count < check->declares.count;
  check->declares = kept;
  return did_drop;
}

// Returns false if the output is not the module that opt was given.
static bool judge_accepted(DeclaresCheck *check, const Job *job) {
  Arena *arena = check->verification->arena;
  if (!strstr(job->out, " @call0("))
    return false;
  Map printed = {.arena = arena};
  Strings lines = text_split(arena, job->out, '\n');
  VEC_EACH(const char *, line, lines) {
    const char *name = name_on_line(arena, line);
    if (name && text_starts_with(line, "declare "))
      map_add(&printed, name, line);
  }
  VEC_EACH_REF(const Declare *, declare, check->declares) {
    const char *line = map_get(&printed, declare->name);
    check->parsed->proven++;
    if (!line)
      report_line(check, check->known, declare, job,
                  "opt takes this for an old name, or for another intrinsic");
    else if (strstr(line, ") #"))
      check->known->proven++;
    else
      row_out_of_reach(check->known, 1, "intrinsics that this LLVM lacks");
  }
  return true;
}

static void check_with_opt(DeclaresCheck *check) {
  verify_step(check->verification, "reading the declare lines");
  for (int run = 0; run < MOST_RUNS && check->declares.count > 0; run++) {
    const Job *job = run_opt(check, run);
    if (!job || (job_succeeded(job) && judge_accepted(check, job)))
      return;
    if (job->end != JOB_EXITED || job->code == 0 || !drop_refused(check, job)) {
      verify_job_failure(check->verification, job, "reading declare lines");
      break;
    }
  }
  if (check->declares.count > 0) {
    row_not_run(check->parsed, check->declares.count, "opt failed");
    row_not_run(check->known, check->declares.count, "opt failed");
  }
}

void verify_docs_declares(Verification *verification, DocsPages pages) {
  Arena *arena = verification->arena;
  const Tool *opt = toolchain_llvm_tool(verification->toolchain, "opt");
  DeclaresCheck check = {.verification = verification,
                         .bindings_by_callee = {.arena = arena}};
  check.parsed = verify_row(verification, "parse", "declare lines", opt);
  check.known = verify_row(verification, "signature", "declare lines", opt);
  VEC_EACH(const Intrinsic *, intrinsic, verification->model->intrinsics) {
    Bindings overloads = ir_overloads(arena, intrinsic);
    VEC_EACH(const Binding *, binding, overloads) {
      map_add(&check.bindings_by_callee, ir_callee(arena, binding), binding);
    }
  }
  Map seen = {.arena = arena};
  VEC_EACH(const Source *, page, pages) {
    if (!find_declares(&check, page, &seen) &&
        verification->specs.items[page_index]->intrinsics.count > 0)
      report_line(&check, check.parsed,
                  &(Declare){.span = source_line(page, 1)}, NULL,
                  "the page declares none of its spec's intrinsics");
  }
  if (opt) {
    check_with_opt(&check);
  } else if (check.declares.count > 0) {
    verify_missing_tool(verification, check.parsed, check.declares.count,
                        "opt");
    row_not_run(check.known, check.declares.count, "no usable opt was found");
  }
}
