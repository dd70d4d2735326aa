// `ptxspec verify`: proves specs with real tools.
#include "verify/verify.h"
#include "base/text.h"
#include "cli/command.h"
#include "compile/compile.h"
#include "fix/fix.h"
#include "verify/report.h"

#include <stdlib.h>

enum { MAX_JOBS = 256, MAX_SECONDS = 24 * 60 * 60 };

static bool option_count(Invocation *invocation, const char *name, int most,
                         int *count) {
  const char *text = option_value(invocation, name);
  if (!text)
    return true;
  char *end = NULL;
  long value = strtol(text, &end, 10);
  if (*end || value < 1 || value > most) {
    usage_error(invocation, "--%s takes a number from 1 to %d, not '%s'", name,
                most, text);
    return false;
  }
  *count = (int)value;
  return true;
}

static bool read_options(Invocation *invocation, VerifyOptions *options) {
  *options = (VerifyOptions){
      .is_strict = option_value(invocation, "strict") != NULL,
      .is_exhaustive = option_value(invocation, "exhaustive") != NULL,
      .keep = option_value(invocation, "keep"),
      .from = option_value(invocation, "from"),
      .only = option_value(invocation, "only"),
      .nvrtc = option_value(invocation, "nvrtc"),
      .tools = option_tools(invocation),
      .spec_paths = invocation->operands,
      .progress = progress_stream()};
  Strings names = {0};
  for (CheckKind kind = 0; kind < CHECK_KIND_COUNT; kind++)
    VEC_PUSH(invocation->arena, &names, checks[kind].name);
  if (!option_choices(invocation, "with", names, &options->named_checks) ||
      !option_llvm_release(invocation, &options->llvm) ||
      !option_count(invocation, "jobs", MAX_JOBS, &options->width) ||
      !option_count(invocation, "timeout", MAX_SECONDS, &options->time_limit))
    return false;
  options->tools.llvm_release = options->llvm ? options->llvm->release : 0;
  return true;
}

static const Verification *verify_specs(Invocation *invocation,
                                        const VerifyOptions *options) {
  Diagnostics *diagnostics = invocation->diagnostics;
  if (!option_value(invocation, "fix")) {
    Model *model = compile_specs(diagnostics, invocation->operands);
    return model ? verify_model(diagnostics, model, options) : NULL;
  }
  if (invocation->operands.count == 0)
    usage_error(invocation,
                "--fix needs a SPEC, since it cannot change the built-in ones");
  else if (options->from)
    usage_error(invocation,
                "--fix would make the outputs of --from out of date");
  else
    return fix_and_verify(diagnostics, options);
  return NULL;
}

static ExitStatus run(Invocation *invocation) {
  VerifyOptions options;
  if (!read_options(invocation, &options))
    return STATUS_UNUSABLE;
  const Verification *verification = verify_specs(invocation, &options);
  if (verification && option_value(invocation, "json"))
    write_report_json(&invocation->out, verification);
  else if (verification)
    write_report(&invocation->out, verification);
  return invocation->diagnostics->status;
}

static const Option options[] = {
    {"with", 0, "CHECKS",
     "Run only these checks, separated by commas: ptxas, llvm, cc, docs."},
    {"only", 0, "GLOBS",
     "Check only the forms, mnemonics, C names or intrinsics that match."},
    {"fix", 0, NULL,
     "Write the advised `requires`, `withdrawn` and `selected` lines into the "
     "specs."},
    {"strict", 0, NULL,
     "Also fail where a tool allows more than the spec, or a spec contradicts "
     "its own spelling."},
    {"exhaustive", 0, NULL,
     "Try every variant on every target, instead of a sample."},
    {"ptxas", 0, "PATH", "The ptxas to use; by default the first on PATH."},
    {"nvrtc", 0, "PATH",
     "An NVRTC library, or its folder, for the targets and versions that ptxas "
     "is too old for."},
    {"llvm-bin", 0, "DIR", "The folder of llc, llvm-tblgen and clang."},
    {"llvm", 0, "RELEASE",
     "Write for LLVM 21, 22, 23 or main; by default for the installed "
     "release."},
    {"from", 0, "DIR", "Check the outputs in DIR instead of fresh ones."},
    {"keep", 0, "DIR",
     "Keep the tools' inputs in DIR, which must be new, empty, or from an "
     "earlier --keep."},
    {"jobs", 'j', "N", "Run N tools at once; by default one per core."},
    {"timeout", 0, "SECONDS",
     "Give up on a tool after this long. The default is 600."},
    {"json", 0, NULL, "Print the report as JSON."},
    {0},
};

const Command verify_command = {
    .name = "verify",
    .operands = "[SPEC...]",
    .summary = "Prove specs with real ptxas, LLVM and compilers.",
    .description =
        "Asks ptxas where each variant is legal, runs the generated tests "
        "under LLVM, compiles the C wrappers and builds the docs. A missing "
        "tool is reported as not run, and is an error if --with names its "
        "check. Where ptxas disagrees with a spec, the message gives the "
        "`requires` line that would match, and --fix writes it.",
    .example = "ptxspec verify --strict specs/fence.ptxspec\n"
               "ptxspec verify --with ptxas --only 'fence.proxy.*'",
    .options = options,
    .run = run};
