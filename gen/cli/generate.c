// `ptxspec generate`: writes every output, or checks that they are current.
#include "cli/command.h"

#include "compile/compile.h"
#include "write/write.h"
#include "llvm/release_view.h"

static ExitStatus run(Invocation *invocation) {
  const char *folder = option_value(invocation, "output");
  const char *depfile = option_value(invocation, "depfile");
  bool only_checks = option_value(invocation, "check") != NULL;
  OutputKinds kinds = default_output_kinds();
  Emission emission = {.arena = invocation->arena,
                       .diagnostics = invocation->diagnostics,
                       .llvm = default_release(),
                       .is_flat = option_value(invocation, "flat") != NULL};
  if (!option_output_kinds(invocation, &kinds) ||
      !option_llvm_release(invocation, &emission.llvm))
    return STATUS_UNUSABLE;
  if (only_checks && depfile) {
    usage_error(invocation, "--check writes nothing, so not a --depfile");
    return STATUS_UNUSABLE;
  }
  if (depfile && !check_depfile_is_free(invocation->diagnostics, depfile))
    return STATUS_UNUSABLE;
  Model *model = compile_specs(invocation->diagnostics, invocation->operands);
  if (!model)
    return STATUS_FAULT;
  keep_release(model, emission.llvm->release);
  emission.model = model;
  if (!emit_outputs(&emission, kinds))
    return STATUS_FAULT;
  if (!folder)
    folder = "out";
  if (only_checks)
    return check_outputs(&emission, kinds, folder) ? STATUS_DONE : STATUS_FAULT;
  bool is_written = write_outputs(&emission, kinds, folder) &&
                    (!depfile || write_depfile(invocation->diagnostics,
                                               emission.model, depfile));
  return is_written ? STATUS_DONE : STATUS_FAULT;
}

static const Option options[] = {
    {"output", 'o', "DIR", "The folder to write to. The default is out."},
    {"emit", 0, "KINDS",
     "Write only these kinds, separated by commas:  " KINDS_HELP},
    {"llvm", 0, "RELEASE", "Write for LLVM 21, 22 (the default), 23 or main."},
    {"flat", 0, NULL, "Write each TableGen record in full, with no foreach."},
    {"check", 0, NULL,
     "Write nothing, and fail on a stale, missing or leftover file."},
    {"depfile", 0, "FILE",
     "Also write a Make rule that makes FILE depend on every spec that was "
     "read."},
    {0},
};

const Command generate_command = {
    .name = "generate",
    .operands = "[SPEC...]",
    .summary = "Write TableGen, C headers, docs and tests from specs.",
    .description =
        "Writes every output at once, replacing only the files that changed, "
        "and removes what it once generated for these specs and no longer "
        "does. It names each file that it removes, and never touches one that "
        "it did not generate at that path.",
    .example = "ptxspec generate -o build/fence specs/fence.ptxspec",
    .options = options,
    .run = run,
};
