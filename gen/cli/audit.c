// ptxspec audit: reports where a checkout's docs and intrinsics disagree, and
// where an llc disagrees with PTX.
#include "audit/audit.h"

#include "audit/backend.h"
#include "cli/command.h"
#include "compile/compile.h"

static ExitStatus run(Invocation *invocation) {
  Diagnostics *diagnostics = invocation->diagnostics;
  const char *only = option_value(invocation, "only");
  SurveyOptions survey = {.command = "audit",
                          .globs = only ? only : "*",
                          .tools = option_tools(invocation),
                          .progress = progress_stream()};
  TreeOptions tree = {.root = option_value(invocation, "tree"),
                      .llvm_bin = survey.tools.llvm_bin};
  bool checks_llc = survey.tools.ptxas || only || (!tree.root && tree.llvm_bin);
  if (!tree.root && !checks_llc) {
    usage_error(invocation, "--tree must name an llvm-project checkout, or "
                            "--ptxas a ptxas to check llc against");
    return STATUS_UNUSABLE;
  }
  const Model *model = tree.root || invocation->operands.count > 0
                           ? compile_specs(diagnostics, invocation->operands)
                           : compile_prelude(diagnostics);
  size_t count = 0;
  if (model && tree.root)
    count += audit_tree(diagnostics, model, tree, &invocation->out);
  if (model && checks_llc && diagnostics->status != STATUS_UNUSABLE)
    count += audit_backend(diagnostics, model, survey, &invocation->out);
  return count > 0 ? STATUS_FAULT : STATUS_DONE;
}

static const Option options[] = {
    {"tree", 0, "DIR", "Check the docs of this llvm-project checkout."},
    {"ptxas", 0, "PATH", "Check what llc prints against this ptxas."},
    {"only", 0, "GLOBS", "Check llc only on the intrinsics that match."},
    {"llvm-bin", 0, "DIR", "The folder of the llc and llvm-tblgen to use."},
    {0},
};

const Command audit_command = {
    .name = "audit",
    .operands = "[--tree DIR] [--ptxas PATH] [SPEC...]",
    .summary = "Report where LLVM disagrees with its docs or with PTX.",
    .description =
        "With --tree, prints a line for each declare line of NVPTXUsage that "
        "names no intrinsic or has the wrong signature, each broken link "
        "there, and each intrinsic that differs from the specs. Links are "
        "checked offline. With --ptxas or --only, calls each intrinsic of the "
        "installed LLVM, and reports those that llc cannot select, for which "
        "it prints PTX that ptxas refuses, or that should be convergent. Each "
        "comes with IR that shows it.",
    .example = "ptxspec audit --tree llvm-project\n"
               "ptxspec audit --only 'llvm.nvvm.fma.*'",
    .options = options,
    .run = run,
};
