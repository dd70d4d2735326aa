// Runs llc on probes. Those that it should select share one module a pair. A
// refusal ends llc, so each of the others gets its own process: forked from a
// started llc if data/llc_forks.c can be loaded, and else started anew.
#include "verify/llvm/probes.h"

#include "base/embedded.h"
#include "base/text.h"
#include "lower/ir.h"

#include <signal.h>
#include <stdlib.h>

#define FOLDER "llvm/edges"
#define END_MARK "\n--- llc ended: "

// Building the plugin costs about as much as starting llc three times. A job of
// the most forks takes a second or two, which keeps every core busy.
enum { FEWEST_FORKS = 4, MOST_FORKS = 250 };

// Probes of one pair and one width of pointers, for one job.
typedef struct Batch {
  Clause pair;
  LlcProbes probes;
} Batch;

typedef VEC(Batch *) Batches;

// Whether the spelling is the one that llc prints for short pointers.
static bool needs_short_pointers(const LlcProbe *probe) {
  VEC_EACH_REF(const Operand *, operand, probe->binding->variant->operands) {
    int bits = operand->type.address_bits;
    if (bits && bits < GENERIC_ADDRESS_BITS)
      return true;
  }
  return false;
}

static Batches batches_by_pair(Arena *arena, LlcProbes probes, uint32_t most) {
  Batches batches = {0};
  Map open = {.arena = arena};
  VEC_EACH(LlcProbe *, probe, probes) {
    const char *key = text_format(arena, "%s %d %d", probe->pair.target->name,
                                  probe->pair.ptx, needs_short_pointers(probe));
    Batch **slot = map_get(&open, key);
    if (!slot) {
      slot = NEW(arena, Batch *);
      map_add(&open, key, slot);
    }
    if (!*slot || (*slot)->probes.count == most) {
      *slot = NEW(arena, Batch);
      (*slot)->pair = probe->pair;
      VEC_PUSH(arena, &batches, *slot);
    }
    VEC_PUSH(arena, &(*slot)->probes, probe);
  }
  return batches;
}

// A job with the options for the probe, and so for all of its batch.
static Job *llc_job(const LlcProber *prober, const LlcProbe *probe) {
  Clause pair = probe->pair;
  Verification *verification = prober->verification;
  Job *job = job_new(verification->arena, prober->llc->path, "-O0",
                     "-mtriple=nvptx64", "-o", "-", NULL);
  job_add(job, "-mcpu=%s", pair.target->name);
  job_add(job, "-mattr=+ptx%d", pair.ptx);
  if (needs_short_pointers(probe))
    job_add(job, "%s", prober->llvm->short_pointer_flag);
  job_set_variable(job, "LLVM_DISABLE_SYMBOLIZATION", "1");
  job->folder = scratch_path(verification->scratch, FOLDER);
  return job;
}

// Returns its name in the folder. Its functions are @probe0, @probe1, ...
static const char *write_module(LlcProber *prober, LlcProbes probes) {
  Arena *arena = prober->verification->arena;
  Arena pieces = {0};
  Buffer module = {.arena = &pieces};
  Map declared = {.arena = &pieces};
  VEC_EACH(const LlcProbe *, probe, probes) {
    if (!map_add(&declared, ir_callee(&pieces, probe->binding), probe))
      buffer_line(&module, "%s", ir_declaration(&pieces, probe->binding));
    ir_define(&module, text_format(&pieces, "probe%u", probe_index),
              probe->binding);
  }
  const char *name = text_format(arena, "%zu.ll", ++prober->module_count);
  const char *path = scratch_write(prober->verification->scratch,
                                   text_format(arena, FOLDER "/%s", name),
                                   buffer_text(&module));
  arena_release(&pieces);
  return path ? name : NULL;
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
  if (!name)
    return NULL;
  Job *job = llc_job(prober, probe);
  job_add(job, "%s", name);
  job->context = probe;
  return job;
}

// llc only warns of a target or a version that it does not know.
static bool is_ptx_for(Arena *arena, const char *text, Clause pair) {
  return strstr(text, text_format(arena, ".version " PTX_FORMAT "\n.target %s",
                                  PTX_PARTS(pair.ptx), pair.target->name));
}

// Judges the probe by the text of its function, from `start` to `end`.
static void read_function(LlcProbe *probe, const char *start, const char *end) {
  const char *mnemonic = probe->binding->variant->mnemonic;
  size_t size = strlen(mnemonic);
  for (const char *at = start + 1; at + size < end; at++)
    if ((at[-1] == '\t' || at[-1] == ' ') && strncmp(at, mnemonic, size) == 0 &&
        strchr(" \t\n;", at[size]))
      probe->is_selected = true;
  // Where PTX lacks this spelling, llc may select an older one. That is no
  // refusal, though a generated test would expect one there.
  probe->is_selected |=
      !availability_allows(probe->binding->variant->availability,
                           probe->pair.target, probe->pair.ptx);
  if (!probe->is_selected)
    probe->reason = "it prints another instruction";
}

// Returns false if the output is not that of the module.
static bool read_module(Arena *arena, const char *text, const Batch *batch) {
  if (!is_ptx_for(arena, text, batch->pair))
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

// The start of llc's complaint, without the addresses of a DAG's nodes.
static const char *complaint_in(Arena *arena, const char *text) {
  const char *start = strstr(text, "LLVM ERROR: ");
  if (!start)
    start = strstr(text, "error: ");
  if (!start)
    return NULL;
  char *line = text_copy(arena, start, strcspn(start, "\n"));
  char *node = strstr(line, ": 0x");
  if (node)
    *node = '\0';
  return line;
}

// `ending` is the exit status, or minus the signal. Returns false unless llc
// either compiled the probe or refused it in words.
static bool read_answer(Arena *arena, LlcProbe *probe, int ending,
                        const char *text) {
  if (ending == 0)
    return read_module(arena, text, &(Batch){probe->pair, {&probe, 1, 1}});
  probe->reason = complaint_in(arena, text);
  return probe->reason && (ending == 1 || ending == -SIGABRT) &&
         !strstr(probe->reason, "does not support target");
}

static bool report_llc_failure(LlcProber *prober, const Job *job, Clause pair) {
  verify_job_failure(prober->verification, job,
                     text_format(job->arena,
                                 "compiling for %s at PTX " PTX_FORMAT,
                                 pair.target->name, PTX_PARTS(pair.ptx)));
  return false;
}

// Adds the probes of each module that llc refused to `left`.
static bool run_together(LlcProber *prober, LlcProbes probes, LlcProbes *left) {
  Arena *arena = prober->verification->arena;
  Batches batches = batches_by_pair(arena, probes, UINT32_MAX);
  Jobs jobs = {0};
  VEC_EACH(const Batch *, batch, batches) {
    const char *name = write_module(prober, batch->probes);
    if (!name)
      return false;
    Job *job = llc_job(prober, batch->probes.items[0]);
    job_add(job, "%s", name);
    VEC_PUSH(arena, &jobs, job);
  }
  run_jobs(&prober->verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    const Batch *batch = batches.items[job_index];
    if (job_succeeded(job) ? !read_module(arena, job->out, batch)
                           : !complaint_in(arena, job->err))
      return report_llc_failure(prober, job, batch->pair);
    if (job_succeeded(job))
      continue;
    VEC_EACH(LlcProbe *, probe, batch->probes) { VEC_PUSH(arena, left, probe); }
  }
  return true;
}

static void build_plugin(LlcProber *prober) {
  Verification *verification = prober->verification;
  prober->has_built_plugin = true;
  const char *compiler = find_on_path(verification->arena, "cc");
  const Tool *clang =
      compiler ? NULL : toolchain_llvm_tool(verification->toolchain, "clang");
  const char *source =
      scratch_write(verification->scratch, FOLDER "/llc_forks.c",
                    embedded_file("gen/verify/llvm/data/llc_forks.c")->text);
  const char *plugin =
      scratch_path(verification->scratch, FOLDER "/llc_forks.so");
  if (source && (compiler || clang) &&
      run_job(&verification->runner,
              job_new(verification->arena, compiler ? compiler : clang->path,
                      "-shared", "-fPIC", source, "-o", plugin, NULL)))
    prober->plugin = plugin;
}

static Job *forking_job(LlcProber *prober, const Batch *batch) {
  Buffer names = {.arena = prober->verification->arena};
  VEC_EACH(const LlcProbe *, probe, batch->probes) {
    const char *name = own_module(prober, probe);
    if (!name)
      return NULL;
    buffer_line(&names, "%s", name);
  }
  Job *job = llc_job(prober, batch->probes.items[0]);
  job_add(job, "-load=%s", prober->plugin);
  job->input = buffer_text(&names);
  return job;
}

// Adds each probe that got no clear answer to `left`.
static void read_forks(Arena *arena, const Job *job, const Batch *batch,
                       LlcProbes *left) {
  const char *rest = job->out;
  VEC_EACH(LlcProbe *, probe, batch->probes) {
    const char *mark = strstr(rest, END_MARK);
    char *after = NULL;
    int ending = mark ? (int)strtol(mark + strlen(END_MARK), &after, 10) : 0;
    if (!mark || !read_answer(arena, probe, ending,
                              text_copy(arena, rest, (size_t)(mark - rest))))
      VEC_PUSH(arena, left, probe);
    if (mark)
      rest = after;
  }
}

static bool run_forked(LlcProber *prober, LlcProbes probes, LlcProbes *left) {
  Arena *arena = prober->verification->arena;
  Batches batches = batches_by_pair(arena, probes, MOST_FORKS);
  Jobs jobs = {0};
  VEC_EACH(const Batch *, batch, batches) {
    Job *job = forking_job(prober, batch);
    if (!job)
      return false;
    VEC_PUSH(arena, &jobs, job);
  }
  run_jobs(&prober->verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    const Batch *batch = batches.items[job_index];
    if (job->end != JOB_EXITED && job->end != JOB_CRASHED)
      return report_llc_failure(prober, job, batch->pair);
    read_forks(arena, job, batch, left);
  }
  return true;
}

static bool run_alone(LlcProber *prober, LlcProbes probes) {
  Arena *arena = prober->verification->arena;
  Jobs jobs = {0};
  VEC_EACH(const LlcProbe *, probe, probes) {
    Job *job = llc_probe_job(prober, probe);
    if (!job)
      return false;
    VEC_PUSH(arena, &jobs, job);
  }
  run_jobs(&prober->verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    LlcProbe *probe = probes.items[job_index];
    bool has_ended = job->end == JOB_EXITED || job->end == JOB_CRASHED;
    if (!has_ended ||
        !read_answer(arena, probe,
                     job->end == JOB_EXITED ? job->code : -job->code,
                     job_succeeded(job) ? job->out : job->err))
      return report_llc_failure(prober, job, probe->pair);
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
  if (!run_together(prober, together, &apart))
    return false;
  if (apart.count >= FEWEST_FORKS && !prober->has_built_plugin)
    build_plugin(prober);
  if (!prober->plugin)
    return run_alone(prober, apart);
  LlcProbes unanswered = {0};
  return run_forked(prober, apart, &unanswered) &&
         run_alone(prober, unanswered);
}
