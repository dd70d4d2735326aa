// `ptxspec coverage`: compares the specs' intrinsics with an LLVM's.
#include "query/coverage.h"

#include "cli/command.h"
#include "compile/compile.h"
#include "query/disagreements.h"

static ExitStatus run(Invocation *invocation) {
  bool is_json = option_value(invocation, "json") != NULL;
  bool lists_disagreements = option_value(invocation, "disagreements") != NULL;
  ToolchainOptions tools = {.llvm_bin = option_value(invocation, "llvm-bin"),
                            .program = invocation->program};
  if (lists_disagreements && (is_json || tools.llvm_bin)) {
    usage_error(invocation, "--disagreements takes no other option");
    return STATUS_UNUSABLE;
  }
  const Model *model =
      compile_specs(invocation->diagnostics, invocation->operands);
  if (model && lists_disagreements) {
    write_disagreements(&invocation->out, model);
    return STATUS_DONE;
  }
  const Coverage *coverage =
      model ? coverage_of(invocation->diagnostics, model, tools) : NULL;
  if (coverage && is_json)
    write_coverage_json(&invocation->out, coverage);
  else if (coverage)
    write_coverage(&invocation->out, coverage);
  return invocation->diagnostics->status;
}

static const Option options[] = {
    {"llvm-bin", 0, "DIR", "The folder of the llvm-tblgen to use."},
    {"json", 0, NULL, "Print JSON, with every intrinsic's name."},
    {"disagreements", 0, NULL,
     "Instead, list where the specs record that LLVM and ptxas disagree."},
    {0},
};

const Command coverage_command = {
    .name = "coverage",
    .operands = "[SPEC...]",
    .summary = "Compare the specs' intrinsics with an LLVM's.",
    .description =
        "Prints a row for each spec: its variants, and the intrinsics of its "
        "family that both it and LLVM have, that only LLVM has and that only "
        "it has. It counts those whose records are equal, and lists the others "
        "by the field that differs.",
    .example = "ptxspec coverage\n"
               "ptxspec coverage --disagreements specs",
    .options = options,
    .run = run};
