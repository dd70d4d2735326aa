// `ptxspec draft`: writes a spec for intrinsics of the installed LLVM.
#include "draft/draft.h"

#include "cli/command.h"

static ExitStatus run(Invocation *invocation) {
  Strings globs = invocation->operands;
  if (globs.count != 1) {
    usage_error(invocation,
                globs.count
                    ? "give one GLOB, in quotes; join several with commas"
                    : "a GLOB must say which intrinsics to draft");
    return STATUS_UNUSABLE;
  }
  draft_spec(invocation->diagnostics,
             (SurveyOptions){.command = "draft",
                             .globs = globs.items[0],
                             .tools = option_tools(invocation),
                             .progress = progress_stream()},
             &invocation->out);
  return invocation->diagnostics->status;
}

static const Option options[] = {
    {"llvm-bin", 0, "DIR", "The folder of the llc and llvm-tblgen to use."},
    {"ptxas", 0, "PATH", "The ptxas to use; by default the first on PATH."},
    {0},
};

const Command draft_command = {
    .name = "draft",
    .operands = "GLOB",
    .summary = "Write a spec for intrinsics that an LLVM has.",
    .description =
        "Prints a spec for the installed LLVM's intrinsics that match. It has "
        "their records, the spellings and operands that llc prints, and the "
        "requirements that ptxas has. It marks what a person must still judge "
        "with TODO, and warns of each intrinsic that it leaves out. Join "
        "several globs with commas.",
    .example = "ptxspec draft 'llvm.nvvm.redux.*' > redux.ptxspec\n"
               "ptxspec draft 'llvm.nvvm.vote.*,llvm.nvvm.match.*'",
    .options = options,
    .run = run};
