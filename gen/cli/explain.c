// `ptxspec explain`: looks one name up, and prints what it names.
#include "query/explain.h"
#include "cli/command.h"
#include "compile/compile.h"

// Answers from the forms that can match. Returns false if that gives any
// diagnostic: suggestions and a full list of errors need all the forms.
static bool explain_quickly(Invocation *invocation, const char *typed,
                            Strings paths) {
  Diagnostics trial = {.arena = invocation->arena};
  const Model *model = compile_for_lookup(
      &trial, paths, explain_beginnings(invocation->arena, typed));
  if (!model)
    return false;
  Lookups lookups = explain_find(&trial, model, typed);
  if (trial.list.count > 0)
    return false;
  explain_write(&invocation->out, &model->isa, lookups);
  return true;
}

static ExitStatus run(Invocation *invocation) {
  Strings words = invocation->operands;
  if (words.count == 0) {
    usage_error(invocation, "explain needs a NAME to look up");
    return STATUS_UNUSABLE;
  }
  Strings paths = {.items = words.items + 1, .count = words.count - 1};
  if (explain_quickly(invocation, words.items[0], paths))
    return STATUS_DONE;
  const Model *model = compile_specs(invocation->diagnostics, paths);
  if (!model)
    return STATUS_FAULT;
  Lookups lookups =
      explain_find(invocation->diagnostics, model, words.items[0]);
  explain_write(&invocation->out, &model->isa, lookups);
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
