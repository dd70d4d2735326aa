// Runs llc on probes. Those that llc should select share one module per target
// and PTX version. llc dies when it cannot select a call, so each of the other
// probes gets a run of its own.
#include "verify/llvm/probes.h"

#include "base/text.h"
#include "lower/ir.h"

#include <signal.h>

// Probes with the same target, PTX version and pointer width, which share one
// job.
typedef struct ProbeBatch {
  Clause pair;
  LlcProbes probes;
} ProbeBatch;

typedef VEC(ProbeBatch *) ProbeBatches;

// Whether the spelling is the one that llc prints for short pointers.
static bool needs_short_pointers(const LlcProbe *probe) {
  VEC_EACH_REF(const Operand *, operand, probe->binding->variant->operands) {
    int bits = operand->type.address_bits;
    if (bits && bits < GENERIC_ADDRESS_BITS)
      return true;
  }
  return false;
}

static ProbeBatches batches_by_pair(Arena *arena, LlcProbes probes) {
  ProbeBatches batches = {0};
  Map open = {.arena = arena};
  VEC_EACH(LlcProbe *, probe, probes) {
    const char *key = text_format(arena, "%s %d %d", probe->pair.target->name,
                                  probe->pair.ptx, needs_short_pointers(probe));
    ProbeBatch *batch = map_get(&open, key);
    if (!batch) {
      batch = NEW(arena, ProbeBatch);
      batch->pair = probe->pair;
      map_add(&open, key, batch);
      VEC_PUSH(arena, &batches, batch);
    }
    VEC_PUSH(arena, &batch->probes, probe);
  }
  return batches;
}

// A run with the options for the probe, and so for all of its batch.
static LlcRun *new_run(const LlcProber *prober, const LlcProbe *probe,
                       const char *module) {
  LlcRun *run = NEW(prober->verification->arena, LlcRun);
  *run = (LlcRun){.module = module, .pair = probe->pair};
  if (needs_short_pointers(probe))
    run->flag = prober->llvm->short_pointer_flag;
  return run;
}

// Returns its name in the folder. Its functions are @probe0, @probe1, ...
static const char *write_module(LlcProber *prober, LlcProbes probes) {
  Arena pieces = {0};
  Buffer module = {.arena = &pieces};
  Map declared = {.arena = &pieces};
  VEC_EACH(const LlcProbe *, probe, probes) {
    if (!map_add(&declared, ir_callee(&pieces, probe->binding), probe))
      buffer_line(&module, "%s", ir_declaration(&pieces, probe->binding));
    ir_define(&module, text_format(&pieces, "probe%u", probe_index),
              probe->binding);
  }
  const char *name = llc_write_module(&prober->llc, buffer_text(&module));
  arena_release(&pieces);
  return name;
}

// The module of this probe alone, which serves every pair.
static const char *own_module(LlcProber *prober, const LlcProbe *probe) {
  Arena *arena = prober->verification->arena;
  const char *key = text_format(arena, "%s %s", probe->binding->variant->c_name,
                                probe->binding->intrinsic->name);
  prober->files.arena = arena;
  const char *name = map_get(&prober->files, key);
  if (name)
    return name;
  LlcProbe copy = *probe;
  LlcProbe *only = &copy;
  name = write_module(prober, (LlcProbes){&only, 1, 1});
  if (name)
    map_add(&prober->files, key, name);
  return name;
}

Job *llc_probe_job(LlcProber *prober, const LlcProbe *probe) {
  const char *name = own_module(prober, probe);
  return name ? llc_job(&prober->llc, new_run(prober, probe, name)) : NULL;
}

// Judges the probe by the text of its function, from `start` to `end`.
static void read_function(LlcProbe *probe, const char *start, const char *end) {
  const char *mnemonic = probe->binding->variant->mnemonic;
  size_t size = strlen(mnemonic);
  for (const char *at = start + 1; at + size < end; at++)
    if ((at[-1] == '\t' || at[-1] == ' ') && strncmp(at, mnemonic, size) == 0 &&
        strchr(" \t\n;", at[size]))
      probe->is_selected = true;
  // Where PTX lacks this spelling, llc may select an older one. That counts as
  // selected, because a generated test would expect llc to reject the call
  // there.
  probe->is_selected |=
      !availability_allows(probe->binding->variant->availability,
                           probe->pair.target, probe->pair.ptx);
  if (!probe->is_selected)
    probe->reason = "it prints another instruction";
}

// Returns false if the output is not that of the module.
static bool read_module(Arena *arena, const char *text,
                        const ProbeBatch *batch) {
  if (!llc_wrote_for(arena, text, batch->pair))
    return false;
  VEC_EACH(LlcProbe *, probe, batch->probes) {
    const char *start =
        strstr(text, text_format(arena, " probe%u(", probe_index));
    text = start ? strstr(start, "-- End function") : NULL;
    if (!text)
      return false;
    read_function(probe, start, text);
  }
  return true;
}

// Returns false unless llc either compiled the probe or rejected it with an
// error message.
static bool read_answer(Arena *arena, LlcProbe *probe, const LlcRun *run) {
  if (run->ending == 0)
    return read_module(arena, run->text,
                       &(ProbeBatch){probe->pair, {&probe, 1, 1}});
  probe->reason = llc_complaint(arena, run->text);
  return probe->reason && (run->ending == 1 || run->ending == -SIGABRT) &&
         !strstr(probe->reason, "does not support target");
}

static bool report_llc_failure(LlcProber *prober, const Job *job) {
  Clause pair = ((const LlcRun *)job->context)->pair;
  verify_job_failure(prober->verification, job,
                     text_format(job->arena,
                                 "compiling for %s at PTX " PTX_FORMAT,
                                 pair.target->name, PTX_PARTS(pair.ptx)));
  return false;
}

// Adds the probes of each module that llc refused to `left`.
static bool run_together(LlcProber *prober, LlcProbes probes, LlcProbes *left) {
  Arena *arena = prober->verification->arena;
  ProbeBatches batches = batches_by_pair(arena, probes);
  Jobs jobs = {0};
  VEC_EACH(const ProbeBatch *, batch, batches) {
    const char *name = write_module(prober, batch->probes);
    if (!name)
      return false;
    const LlcRun *run = new_run(prober, batch->probes.items[0], name);
    VEC_PUSH(arena, &jobs, llc_job(&prober->llc, run));
  }
  run_jobs(&prober->verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    const ProbeBatch *batch = batches.items[job_index];
    if (job_succeeded(job) ? !read_module(arena, job->out, batch)
                           : !llc_complaint(arena, job->err))
      return report_llc_failure(prober, job);
    if (job_succeeded(job))
      continue;
    VEC_EACH(LlcProbe *, probe, batch->probes) { VEC_PUSH(arena, left, probe); }
  }
  return true;
}

static bool run_apart(LlcProber *prober, LlcProbes probes) {
  Arena *arena = prober->verification->arena;
  LlcRuns runs = {0};
  VEC_EACH(const LlcProbe *, probe, probes) {
    const char *name = own_module(prober, probe);
    if (!name)
      return false;
    VEC_PUSH(arena, &runs, new_run(prober, probe, name));
  }
  const Job *failed = llc_run_all(&prober->llc, runs);
  if (failed)
    return report_llc_failure(prober, failed);
  VEC_EACH(const LlcRun *, run, runs) {
    if (read_answer(arena, probes.items[run_index], run))
      continue;
    // A forked run has no job whose command line and output the report could
    // show, so it is repeated alone.
    Job *again = llc_job(&prober->llc, run);
    run_job(&prober->verification->runner, again);
    return report_llc_failure(prober, again);
  }
  return true;
}

bool run_llc_probes(LlcProber *prober, LlcProbes probes) {
  Arena *arena = prober->verification->arena;
  LlcProbes together = {0};
  LlcProbes apart = {0};
  VEC_EACH(LlcProbe *, probe, probes) {
    LlcProbes *list = probe->is_expected ? &together : &apart;
    VEC_PUSH(arena, list, probe);
  }
  return run_together(prober, together, &apart) && run_apart(prober, apart);
}
