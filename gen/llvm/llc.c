// A short run of llc spends most of its time starting up. So each run is forked
// from an llc that has already started, if data/llc_forks.c can be loaded as a
// plugin. Otherwise each run starts a new llc.
#include "llvm/llc.h"

#include "base/buffer.h"
#include "base/embedded.h"
#include "base/text.h"

#include <stdlib.h>

#define FOLDER "llvm/modules"
#define END_MARK "\n--- llc ended: "

// Building the plugin costs about as much as starting llc three times. A job
// with MOST_FORKS runs takes a second or two, which is short enough to keep
// every core busy.
enum { FEWEST_FORKS = 4, MOST_FORKS = 250 };

const char *llc_write_module(Llc *llc, const char *text) {
  Arena *arena = llc->toolchain->arena;
  const char *name = text_format(arena, "%zu.ll", ++llc->module_count);
  const char *path = text_format(arena, FOLDER "/%s", name);
  return scratch_write(llc->scratch, path, text) ? name : NULL;
}

// Returns a job with the run's options, but no input file yet.
static Job *new_job(const Llc *llc, const LlcRun *run) {
  Job *job = job_new(llc->toolchain->arena, llc->tool->path, "-O0",
                     "-mtriple=nvptx64", "-o", "-", NULL);
  job_add(job, "-mcpu=%s", run->pair.target->name);
  job_add(job, "-mattr=+ptx%d", run->pair.ptx);
  if (run->flag)
    job_add(job, "%s", run->flag);
  job_set_variable(job, "LLVM_DISABLE_SYMBOLIZATION", "1");
  job->folder = scratch_path(llc->scratch, FOLDER);
  job->context = run;
  return job;
}

Job *llc_job(const Llc *llc, const LlcRun *run) {
  Job *job = new_job(llc, run);
  job_add(job, "%s", run->module);
  return job;
}

bool llc_wrote_for(Arena *arena, const char *text, Clause pair) {
  return strstr(text, text_format(arena, ".version " PTX_FORMAT "\n.target %s",
                                  PTX_PARTS(pair.ptx), pair.target->name));
}

const char *llc_complaint(Arena *arena, const char *text) {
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

static void build_plugin(Llc *llc) {
  Arena *arena = llc->toolchain->arena;
  llc->has_built_plugin = true;
  const char *compiler = find_on_path(arena, "cc");
  const Tool *clang =
      compiler ? NULL : toolchain_llvm_tool(llc->toolchain, "clang");
  const char *source =
      scratch_write(llc->scratch, FOLDER "/llc_forks.c",
                    embedded_file("gen/llvm/data/llc_forks.c")->text);
  const char *plugin = scratch_path(llc->scratch, FOLDER "/llc_forks.so");
  if (source && (compiler || clang) &&
      run_job(llc->runner,
              job_new(arena, compiler ? compiler : clang->path, "-shared",
                      "-fPIC", source, "-o", plugin, NULL)))
    llc->plugin = plugin;
}

typedef VEC(LlcRuns *) LlcBatches;

// The runs of one batch have the same options.
static LlcBatches batches_of(Arena *arena, LlcRuns runs) {
  LlcBatches batches = {0};
  Map open = {.arena = arena};
  VEC_EACH(LlcRun *, run, runs) {
    const char *key = text_format(arena, "%s %d %s", run->pair.target->name,
                                  run->pair.ptx, run->flag ? run->flag : "");
    map_add(&open, key, (const void *)NEW(arena, LlcRuns *));
    LlcRuns **batch = (LlcRuns **)map_get(&open, key);
    if (!*batch || (*batch)->count == MOST_FORKS) {
      *batch = NEW(arena, LlcRuns);
      VEC_PUSH(arena, &batches, *batch);
    }
    VEC_PUSH(arena, *batch, run);
  }
  return batches;
}

static Job *forking_job(const Llc *llc, LlcRuns batch) {
  Job *job = new_job(llc, batch.items[0]);
  Buffer names = {.arena = job->arena};
  VEC_EACH(const LlcRun *, run, batch) {
    buffer_line(&names, "%s", run->module);
  }
  job_add(job, "-load=%s", llc->plugin);
  job->input = buffer_text(&names);
  return job;
}

// Reads the forks' output. Adds each run without a clear answer to `left`.
static void read_forks(const Job *job, LlcRuns batch, LlcRuns *left) {
  Arena *arena = job->arena;
  const char *rest = job->out;
  VEC_EACH(LlcRun *, run, batch) {
    const char *mark = strstr(rest, END_MARK);
    if (mark) {
      char *after = NULL;
      run->text = text_copy(arena, rest, (size_t)(mark - rest));
      run->ending = (int)strtol(mark + strlen(END_MARK), &after, 10);
      rest = after;
    }
    if (!mark || (run->ending ? !llc_complaint(arena, run->text)
                              : !llc_wrote_for(arena, run->text, run->pair)))
      VEC_PUSH(arena, left, run);
  }
}

static bool has_ended(const Job *job) {
  return job->end == JOB_EXITED || job->end == JOB_CRASHED;
}

static const Job *run_forked(const Llc *llc, LlcRuns runs, LlcRuns *left) {
  Arena *arena = llc->toolchain->arena;
  LlcBatches batches = batches_of(arena, runs);
  Jobs jobs = {0};
  VEC_EACH(const LlcRuns *, batch, batches) {
    VEC_PUSH(arena, &jobs, forking_job(llc, *batch));
  }
  run_jobs(llc->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    if (!has_ended(job))
      return job;
    read_forks(job, *batches.items[job_index], left);
  }
  return NULL;
}

static const Job *run_alone(const Llc *llc, LlcRuns runs) {
  Arena *arena = llc->toolchain->arena;
  Jobs jobs = {0};
  VEC_EACH(const LlcRun *, run, runs) {
    VEC_PUSH(arena, &jobs, llc_job(llc, run));
  }
  run_jobs(llc->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    LlcRun *run = runs.items[job_index];
    if (!has_ended(job) ||
        (job_succeeded(job) && !llc_wrote_for(arena, job->out, run->pair)))
      return job;
    run->ending = job->end == JOB_EXITED ? job->code : -job->code;
    run->text = job_succeeded(job) ? job->out : job->err;
  }
  return NULL;
}

const Job *llc_run_all(Llc *llc, LlcRuns runs) {
  if (runs.count >= FEWEST_FORKS && !llc->has_built_plugin)
    build_plugin(llc);
  if (!llc->plugin)
    return run_alone(llc, runs);
  LlcRuns unanswered = {0};
  const Job *failed = run_forked(llc, runs, &unanswered);
  return failed ? failed : run_alone(llc, unanswered);
}
