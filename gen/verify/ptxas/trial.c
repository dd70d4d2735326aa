// Gathers the probes of one step, so that they share their processes.
#include "verify/ptxas/trial.h"

#include "base/text.h"
#include "tools/nvrtc.h"

PtxasTrial trial_new(Verification *verification, const Assembler *assembler,
                     Arena *slice) {
  PtxasTrial trial = {.verification = verification,
                      .isa = &verification->model->isa,
                      .assembler = assembler,
                      .prober = {.verification = verification,
                                 .assembler = assembler,
                                 .answers = {.arena = verification->arena}},
                      .arena = slice};
  trial.accept = verify_row(verification, "accept", "probes", assembler->ptxas);
  trial.reject = verify_row(verification, "reject", "probes", assembler->ptxas);
  trial.assemble =
      verify_row(verification, "assemble", "probes", assembler->ptxas);
  VEC_EACH(IsaVersion, known, trial.isa->versions) {
    if (known.version <= assembler->newest_ptx)
      trial.newest = known.version;
  }
  VEC_EACH(const Target *, target, trial.isa->targets) {
    if (assembler->archs[target->index])
      trial.latest = target;
  }
  return trial;
}

void trial_add_nvrtc(PtxasTrial *trial) {
  Verification *verification = trial->verification;
  Arena *arena = verification->arena;
  const Tool *given = verification->nvrtc;
  const Tool *library = given ? given : nvrtc_on_library_path(arena);
  if (!library || !assembler_is_older(trial->assembler, trial->isa))
    return;
  const char *program =
      verify_nvrtc_program(verification, library, "nvrtc_ptxas");
  if (!program) {
    if (given)
      verify_missing_tool(verification,
                          verify_row(verification, "nvrtc", "variants", given),
                          verification->variants.count, "cc");
    return;
  }
  const Assembler *nvrtc = assembler_open(
      verification->diagnostics, &verification->runner,
      tool_new(arena, library->name, program, library->version), trial->isa);
  if (!nvrtc || nvrtc->newest_ptx <= trial->assembler->newest_ptx ||
      !isa_version(trial->isa, nvrtc->newest_ptx))
    return;
  trial->prober.nvrtc = nvrtc;
  trial->nvrtc = verify_row(verification, "nvrtc", "probes", library);
}

PtxVersion trial_nvrtc_version(const PtxasTrial *trial, const Variant *variant,
                               const Target *target) {
  const Assembler *nvrtc = trial->prober.nvrtc;
  return nvrtc && prober_judge(&trial->prober, variant, target,
                               nvrtc->newest_ptx)
             ? nvrtc->newest_ptx
             : 0;
}

static bool can_refuse_at(PtxasTrial *trial, PtxVersion ptx) {
  Variant variant = {.mnemonic = "no_such_instruction",
                     .syntax = "no_such_instruction;"};
  Samples samples = samples_of(trial->arena, &variant);
  Probe probe = {.sample = samples.items, .target = trial->latest, .ptx = ptx};
  if (!run_probes(&trial->prober, (Probes){&(Probe *){&probe}, 1, 1},
                  "trying ptxas"))
    return false;
  if (probe.refusal && strstr(probe.refusal, variant.mnemonic))
    return true;
  Diagnostic *diagnostic = report_unusable(
      trial->verification->diagnostics, "tool-failed",
      "ptxas does not refuse '%s' by name, so its answers prove nothing",
      variant.syntax);
  if (probe.refusal)
    add_note(diagnostic, NO_SPAN, "ptxas: %s", probe.refusal);
  add_job_command(diagnostic, probe_job(&trial->prober, &probe));
  return false;
}

bool trial_can_refuse(PtxasTrial *trial) {
  const Assembler *nvrtc = trial->prober.nvrtc;
  return can_refuse_at(trial, trial->newest) &&
         (!nvrtc || can_refuse_at(trial, nvrtc->newest_ptx));
}

Probe *trial_ask(PtxasTrial *trial, Probe question) {
  Probe *probe = NEW(trial->arena, Probe);
  *probe = question;
  VEC_PUSH(trial->arena, &trial->waiting, probe);
  return probe;
}

static bool is_expected(const Probe *probe) {
  return availability_allows(probe->sample->variant->accepted, probe->target,
                             probe->ptx);
}

// ptxas's front end accepts some code that ptxas cannot compile. So whatever it
// accepts beyond the spec is assembled too.
bool trial_answer(PtxasTrial *trial, const char *step) {
  Probes asked = trial->waiting;
  trial->waiting = (Probes){0};
  if (!run_probes(&trial->prober, asked, step))
    return false;
  Probes doubted = {0};
  VEC_EACH(Probe *, probe, asked) {
    if (probe->refusal || probe->is_assembled || is_expected(probe))
      continue;
    probe->is_assembled = probe->is_likely = true;
    VEC_PUSH(trial->arena, &doubted, probe);
  }
  return run_probes(&trial->prober, doubted,
                    "assembling what the spec refuses");
}

static const char *keep_text(Arena *arena, const char *text) {
  return text ? text_copy(arena, text, strlen(text)) : NULL;
}

const Probe *trial_keep(const PtxasTrial *trial, const Probe *probe) {
  Arena *arena = trial->verification->arena;
  Sample *sample = NEW(arena, Sample);
  *sample = *probe->sample;
  sample->stand_in = keep_text(arena, sample->stand_in);
  sample->preamble = keep_text(arena, sample->preamble);
  sample->body = keep_text(arena, sample->body);
  Probe *kept = NEW(arena, Probe);
  *kept = *probe;
  kept->sample = sample;
  return kept;
}
