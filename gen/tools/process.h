// Starts other programs, without a shell, and captures what they print. Each
// job is a process group, which is killed when the job ends, so nothing that a
// tool started outlives it.
#ifndef PTXSPEC_TOOLS_PROCESS_H
#define PTXSPEC_TOOLS_PROCESS_H

#include "base/diagnostics.h"
#include "tools/turns.h"

typedef enum JobEnd {
  JOB_NOT_STARTED, // `code` is an errno.
  JOB_EXITED,      // `code` is the exit status.
  JOB_CRASHED,     // `code` is a signal.
  JOB_TIMED_OUT,   // `code` is the limit.
  JOB_FLOODED,     // It printed more than any working tool does.
  JOB_INTERRUPTED, // The caller should just unwind; see interrupts.h.
} JobEnd;

typedef struct Job {
  Arena *arena;
  Strings words;       // The first is the program's path; PATH is not searched.
  Strings environment; // NAME=value, over this program's own.
  const char *folder;  // The working directory, or NULL.
  const char *input;   // Its standard input, or NULL for none.
  int time_limit;      // In seconds; 0 for the runner's.
  const void *context; // For the caller's own use.

  JobEnd end;
  int code;
  const char *out, *err; // Never NULL after a run, and in the job's arena.
  size_t out_size;
} Job;

typedef VEC(Job *) Jobs;

// Says how jobs are run. A zero-initialized Runner is valid.
typedef struct Runner {
  int width;               // The number of parallel jobs; 0 for one per core.
  int time_limit;          // Seconds per job; 0 for DEFAULT_TIME_LIMIT.
  const char *temp_folder; // The jobs' TMPDIR, or NULL. scratch_open sets it.
  // Called as a batch starts and as each of its jobs ends. May be NULL.
  void (*on_progress)(void *context, size_t done, size_t total);
  void *progress_context;
  // Set when several tasks run concurrently. They then share `width`.
  Turns *turns;
} Runner;

enum { DEFAULT_TIME_LIMIT = 600 };

// The arguments end with NULL: job_new(arena, llc->path, "-O2", path, NULL).
__attribute__((sentinel)) Job *job_new(Arena *arena, const char *program, ...);
// Appends one argument.
PRINTF_LIKE(2, 3) void job_add(Job *job, const char *format, ...);
void job_set_variable(Job *job, const char *name, const char *value);

// Runs the jobs in order, `runner_width` at a time, and returns when all have
// ended.
void run_jobs(const Runner *runner, Jobs jobs);
// Runs one, and returns job_succeeded.
bool run_job(const Runner *runner, Job *job);
size_t runner_width(const Runner *runner);

static inline bool job_succeeded(const Job *job) {
  return job->end == JOB_EXITED && job->code == 0;
}

// Adds a note with a shell command that repeats the job, including its working
// directory, environment and input.
void add_job_command(Diagnostic *diagnostic, const Job *job);
// Adds the first lines that the job printed as notes, made safe for a terminal.
void add_job_output(Diagnostic *diagnostic, const Job *job);
// Reports a tool that cannot be used, with how it ended and what it printed.
// Use it for a crash, a hang, or an exit status or output that makes no sense.
// `doing` completes the sentence "llc crashed while ...".
Diagnostic *report_job_failure(Diagnostics *diagnostics, const Job *job,
                               const char *doing);

#endif
