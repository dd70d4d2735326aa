// `ptxspec explain`: looks one name up, and prints what it names.
#include "query/explain.h"
#include "cli/command.h"
#include "compile/compile.h"

#include <string.h>

// Returns false, and keeps nothing, if the forms that pass the filter have an
// error, or if `must_succeed` and the look-up gives any diagnostic.
static bool explain_from(Invocation *invocation, const char *typed,
                         Strings paths, FormFilter filter, bool must_succeed) {
  Diagnostics trial = {.arena = invocation->arena};
  const Model *model = compile_for_lookup(&trial, paths, filter);
  if (!model)
    return false;
  Lookups lookups = explain_find(&trial, model, typed);
  if (must_succeed && trial.list.count > 0)
    return false;
  diagnostics_append(invocation->diagnostics, &trial);
  explain_write(&invocation->out, &model->isa, lookups);
  return true;
}

static ExitStatus run(Invocation *invocation) {
  Strings words = invocation->operands;
  if (words.count == 0) {
    usage_error(invocation, "explain needs a NAME to look up");
    return STATUS_UNUSABLE;
  }
  const char *typed = words.items[0];
  Strings paths = {.items = words.items + 1, .count = words.count - 1};
  FormFilter filter = {.beginnings =
                           explain_beginnings(invocation->arena, typed),
                       .wants_special_registers = strchr(typed, '%') != NULL};
  if (explain_from(invocation, typed, paths, filter, true))
    return STATUS_DONE;
  // Suggestions need more forms. In a user's own specs, the name may be missing
  // because of an error in any form.
  filter.misspelt = filter.beginnings;
  if (paths.count > 0)
    filter = (FormFilter){0};
  if (!explain_from(invocation, typed, paths, filter, false))
    compile_specs(invocation->diagnostics, paths);
  if (paths.count == 0 && invocation->diagnostics->error_count > 0)
    add_note(VEC_LAST(invocation->diagnostics->list), NO_SPAN,
             "only the built-in specs were searched; give your own as SPEC");
  advise_on_stray_word(
      invocation,
      "explain takes one NAME, before any SPEC; put a line of PTX in quotes");
  return STATUS_DONE;
}

static const Option options[] = {{0}};

const Command explain_command = {
    .name = "explain",
    .operands = "NAME [SPEC...]",
    .summary = "Look up a PTX spelling, an intrinsic or a C name.",
    .description =
        "Prints the other names, the signatures, the targets, the effects, the "
        "doc and the line of the spec. NAME may be a whole line of PTX, IR or "
        "C, or an asm statement, in quotes, and its modifiers may stand in "
        "another order. If nothing has that name, the nearest ones are given "
        "and the status is 1, as it is for a wrong vector length or constant.",
    .example = "ptxspec explain fence.proxy.async.global\n"
               "ptxspec explain llvm.nvvm.fence.sc.cluster",
    .options = options,
    .run = run,
};
