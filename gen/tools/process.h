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
  JOB_INTERRUPTED, // See interrupts.h: just unwind.
} JobEnd;

typedef struct Job {
  Arena *arena;
  Strings words;       // The first is the program's path; PATH is not searched.
  Strings environment; // NAME=value, over this program's own.
  const char *folder;  // To run in, or NULL.
  const char *input;   // Its standard input, or NULL for none.
  int time_limit;      // In seconds; 0 for the runner's.
  const void *context; // The caller's own.

  JobEnd end;
  int code;
  const char *out, *err; // Never NULL after a run, and in the job's arena.
  size_t out_size;
} Job;

typedef VEC(Job *) Jobs;

// A zeroed one works.
typedef struct Runner {
  int width;               // Jobs at once; 0 for one a core.
  int time_limit;          // In seconds, a job; 0 for DEFAULT_TIME_LIMIT.
  const char *temp_folder; // The jobs' TMPDIR, or NULL. scratch_open sets it.
  // Called as a batch starts and as each of its jobs ends. May be NULL.
  void (*on_progress)(void *context, size_t done, size_t total);
  void *progress_context;
  Turns *turns; // If tasks run side by side; `width` is then for them all.
} Runner;

enum { DEFAULT_TIME_LIMIT = 600 };

// The words end with NULL: job_new(arena, llc->path, "-O2", path, NULL).
__attribute__((sentinel)) Job *job_new(Arena *arena, const char *program, ...);
// Adds one word.
PRINTF_LIKE(2, 3) void job_add(Job *job, const char *format, ...);
void job_set_variable(Job *job, const char *name, const char *value);

// Runs them in order, `runner_width` at a time, and returns when all are over.
void run_jobs(const Runner *runner, Jobs jobs);
// Runs one, and returns job_succeeded.
bool run_job(const Runner *runner, Job *job);
size_t runner_width(const Runner *runner);

static inline bool job_succeeded(const Job *job) {
  return job->end == JOB_EXITED && job->code == 0;
}

// Adds a line for a shell that repeats the job, with its folder, variables and
// input.
void add_job_command(Diagnostic *diagnostic, const Job *job);
// Adds the first lines that the job printed as notes, made safe for a terminal.
void add_job_output(Diagnostic *diagnostic, const Job *job);
// Reports a tool that cannot be used, with how it ended and what it printed.
// It is for a crash, a hang, or an exit status or output that makes no sense.
// `doing` ends the sentence "llc crashed while ...".
Diagnostic *report_job_failure(Diagnostics *diagnostics, const Job *job,
                               const char *doing);

#endif
