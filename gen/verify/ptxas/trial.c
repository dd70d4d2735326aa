// Gathers the probes of one step, so that they share their processes.
#include "verify/ptxas/trial.h"

#include "base/text.h"

Probe *trial_ask(Trial *trial, Probe question) {
  Probe *probe = NEW(trial->arena, Probe);
  *probe = question;
  VEC_PUSH(trial->arena, &trial->waiting, probe);
  return probe;
}

static bool is_expected(const Probe *probe) {
  return availability_allows(probe->sample->variant->accepted, probe->target,
                             probe->ptx);
}

// The front end alone passes some code that ptxas cannot compile, so it is not
// believed when it takes more than the spec allows.
bool trial_answer(Trial *trial, const char *step) {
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

const Probe *trial_keep(const Trial *trial, const Probe *probe) {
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
