// `ptxspec scan`: reads the flags, and prints what the scan found.
#include "scan/scan.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"

static ExitStatus run(Invocation *invocation) {
  Diagnostics *diagnostics = invocation->diagnostics;
  const LlvmRelease *llvm = default_release();
  if (invocation->operands.count == 0)
    usage_error(invocation, "scan needs a FILE or a folder to read");
  if (invocation->operands.count == 0 ||
      !option_llvm_release(invocation, &llvm))
    return STATUS_UNUSABLE;
  VEC_EACH(const char *, path, invocation->operands) {
    if (text_ends_with(path, SPEC_EXTENSION)) {
      usage_error(invocation, "'%s' is a spec, so give it after --specs", path);
      return STATUS_UNUSABLE;
    }
  }
  const char *spec = option_value(invocation, "specs");
  Strings specs = {.items = &spec, .count = spec != NULL};
  ScanInputs inputs = scan_read(diagnostics, invocation->operands);
  PtxMatcher *matcher = scan_compile(diagnostics, specs, inputs);
  if (!matcher)
    return STATUS_FAULT;
  ScanSetting setting = {0};
  if (!option_target(invocation, &matcher->model->isa, &setting.target) ||
      !option_ptx(invocation, &matcher->model->isa, &setting.ptx) ||
      inputs.file_count == 0)
    return STATUS_UNUSABLE;
  Scan scan = scan_judge(diagnostics, matcher, inputs, setting);
  // A single spec lacks most of a kernel's instructions, so say why they fail.
  if (spec && !is_folder(spec))
    add_note(first_diagnostic(invocation, "illegal-instruction"), NO_SPAN,
             "'%s' takes the place of the built-in specs; to use both, add "
             "yours to a copy of their folder",
             spec);
  if (option_value(invocation, "json")) {
    scan_write_json(stdout, &scan, llvm);
  } else {
    scan_write_llvm_report(&invocation->out, &scan, llvm, spec);
    scan_write_summary(&invocation->out, &scan);
  }
  return STATUS_DONE;
}

static const Option options[] = {
    {"target", 0, "TARGET", "Report each instruction that this target lacks."},
    {"ptx", 0, "VERSION",
     "Report each instruction that this PTX version lacks."},
    {"llvm", 0, "RELEASE",
     "Look for intrinsics in LLVM 21, 22, 23 or main. The default is 22."},
    {"specs", 0, "SPEC", "Use these specs in place of the built-in ones."},
    {"json", 0, NULL, "Print each instruction and the targets, as JSON."},
    {0}};

const Command scan_command = {
    .name = "scan",
    .operands = "FILE...",
    .summary = "Check the PTX in files, and say which targets allow it.",
    .description = "Reads .ptx files, and the inline asm of LLVM IR, C, C++ "
                   "and CUDA. A FILE may be a folder, or - for "
                   "standard input. Prints the targets and the lowest PTX "
                   "version that allow all the instructions, and "
                   "for inline asm, what LLVM has in its place. A .ptx file's "
                   "own .target and .version are the "
                   "defaults. The status is 1 if an instruction is illegal or "
                   "unavailable.",
    .example = "ptxspec scan examples\n"
               "ptxspec scan --target sm_90 --ptx 8.6 --json "
               "examples/cluster_handoff.cu",
    .options = options,
    .run = run,
};
