// Runs a batch of jobs: one loop starts them, reads their pipes and ends them.
// process_job.c builds and describes a job.
#include "tools/process.h"

#include "base/buffer.h"
#include "base/parallel.h"
#include "base/text.h"
#include "tools/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
  TICK_MS = 50,
  // The tick while the next job waits for a slot that another task occupies.
  WAITING_TICK_MS = 5,
  // A longer gap between two ticks means that the program was suspended, so it
  // does not count against a job's time limit.
  LONGEST_TICK_MS = 1000,
  MAX_OUTPUT_BYTES = 256 * 1024 * 1024,
  STREAM_COUNT = 2, // Standard output and standard error.
};

typedef struct Child {
  Job *job; // NULL if this slot is free.
  pid_t pid;
  int pipes[STREAM_COUNT]; // -1 once closed.
  Buffer texts[STREAM_COUNT];
  int time_limit;
  int64_t elapsed_ms;
} Child;

typedef struct Batch {
  const Runner *runner;
  Jobs jobs;
  size_t started, done, width;
  size_t *running; // Counts the running jobs, including those of other tasks.
  Child *children;
  struct pollfd *polled;
} Batch;

size_t runner_width(const Runner *runner) {
  return runner->width > 0 ? (size_t)runner->width : core_count();
}

static int64_t now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return ((int64_t)now.tv_sec * 1000) + (now.tv_nsec / 1000000);
}

static void close_file(int *file) {
  if (*file >= 0)
    close(*file);
  *file = -1;
}

static bool open_pipe(int ends[2]) {
  return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
         fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

// The input goes through an unnamed file, not a pipe, so a job that never reads
// it blocks nobody.
static bool redirect_input(const char *text) {
  FILE *file = text ? tmpfile() : fopen("/dev/null", "r");
  if (!file)
    return false;
  bool is_ready = !text || (fputs(text, file) >= 0 && fflush(file) == 0 &&
                            fseek(file, 0, SEEK_SET) == 0);
  if (fileno(file) == STDIN_FILENO)
    return is_ready; // NOLINT(clang-analyzer-unix.Stream): the job reads it.
  is_ready = is_ready && dup2(fileno(file), STDIN_FILENO) >= 0;
  return fclose(file) == 0 && is_ready;
}

// Runs in the forked child, and returns only if the exec failed.
static void become_job(const Runner *runner, Job *job, int out, int err) {
  sigset_t none;
  sigemptyset(&none);
  // Some tools reject their input by crashing, which must not leave core files
  // behind.
  const struct rlimit no_core = {0, 0};
  if (setpgid(0, 0) != 0 || setrlimit(RLIMIT_CORE, &no_core) != 0 ||
      dup2(out, STDOUT_FILENO) < 0 || dup2(err, STDERR_FILENO) < 0 ||
      !redirect_input(job->input) || (job->folder && chdir(job->folder) != 0) ||
      (runner->temp_folder && setenv("TMPDIR", runner->temp_folder, 1) != 0))
    return;
  VEC_EACH(const char *, variable, job->environment) {
    putenv(text_copy(job->arena, variable, strlen(variable)));
  }
  VEC_PUSH(job->arena, &job->words, NULL);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execv(job->words.items[0], (char *const *)job->words.items);
}

// Returns 0, or the errno of the failure.
static int start_child(const Runner *runner, Child *child) {
  int out[2] = {-1, -1};
  int err[2] = {-1, -1};
  int failure[2] = {-1, -1}; // Carries an errno back, or closes at the exec.
  bool has_pipes = open_pipe(out) && open_pipe(err) && open_pipe(failure);
  child->pid = has_pipes ? fork() : -1;
  if (child->pid == 0) {
    become_job(runner, child->job, out[1], err[1]);
    int cause = errno;
    _exit(write(failure[1], &cause, sizeof cause) < 0 ? 126 : 127);
  }
  int cause = child->pid < 0 ? errno : 0;
  close_file(&out[1]);
  close_file(&err[1]);
  close_file(&failure[1]);
  if (!cause && read(failure[0], &cause, sizeof cause) != sizeof cause)
    cause = 0;
  close_file(&failure[0]);
  child->pipes[0] = out[0];
  child->pipes[1] = err[0];
  for (size_t i = 0; i < STREAM_COUNT && !cause; i++)
    fcntl(child->pipes[i], F_SETFL, O_NONBLOCK);
  return cause;
}

static bool is_flooding(const Child *child) {
  return child->texts[0].size + child->texts[1].size > MAX_OUTPUT_BYTES;
}

static void read_pipes(Child *child) {
  char chunk[64 * 1024];
  for (size_t i = 0; i < STREAM_COUNT; i++) {
    // A short read has emptied the pipe, unless the writer is faster than this.
    for (ssize_t got = sizeof chunk;
         got == sizeof chunk && child->pipes[i] >= 0 && !is_flooding(child);) {
      got = read(child->pipes[i], chunk, sizeof chunk);
      if (got > 0)
        buffer_append(&child->texts[i], chunk, (size_t)got);
      else if (got == 0 || (errno != EAGAIN && errno != EINTR))
        close_file(&child->pipes[i]);
    }
  }
}

static void tell_progress(const Batch *batch) {
  const Runner *runner = batch->runner;
  if (runner->on_progress)
    runner->on_progress(runner->progress_context, batch->done,
                        batch->jobs.count);
}

// The group's leader is reaped last, because until then no other process group
// can reuse its ID.
static void end_child(Batch *batch, Child *child, JobEnd end, int code) {
  if (child->pid > 0) {
    kill(-child->pid, SIGKILL);
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
      continue;
  }
  if (end != JOB_NOT_STARTED)
    read_pipes(child);
  for (size_t i = 0; i < STREAM_COUNT; i++)
    close_file(&child->pipes[i]);
  Job *job = child->job;
  job->end = end;
  job->code = code;
  job->out = buffer_text(&child->texts[0]);
  job->out_size = child->texts[0].size;
  job->err = buffer_text(&child->texts[1]);
  child->job = NULL;
  --*batch->running;
  batch->done++;
  tell_progress(batch);
}

static void start_next(Batch *batch, Child *child) {
  Job *job = batch->jobs.items[batch->started++];
  ++*batch->running;
  int limit = job->time_limit ? job->time_limit : batch->runner->time_limit;
  *child = (Child){.job = job,
                   .pipes = {-1, -1},
                   .texts = {{.arena = job->arena}, {.arena = job->arena}},
                   .time_limit = limit ? limit : DEFAULT_TIME_LIMIT};
  if (interrupt_is_waiting()) {
    end_child(batch, child, JOB_INTERRUPTED, 0);
    return;
  }
  int cause = start_child(batch->runner, child);
  if (cause)
    end_child(batch, child, JOB_NOT_STARTED, cause);
}

static void tend_child(Batch *batch, Child *child) {
  read_pipes(child);
  siginfo_t status = {0};
  if (waitid(P_PID, (id_t)child->pid, &status, WEXITED | WNOHANG | WNOWAIT) < 0)
    end_child(batch, child, JOB_NOT_STARTED, errno);
  else if (interrupt_is_waiting())
    end_child(batch, child, JOB_INTERRUPTED, 0);
  else if (is_flooding(child))
    end_child(batch, child, JOB_FLOODED, 0);
  else if (status.si_pid != 0)
    end_child(batch, child,
              status.si_code == CLD_EXITED ? JOB_EXITED : JOB_CRASHED,
              status.si_status);
  else if (child->elapsed_ms > (int64_t)child->time_limit * 1000)
    end_child(batch, child, JOB_TIMED_OUT, child->time_limit);
}

static void wait_for_output(const Batch *batch) {
  nfds_t count = 0;
  bool lacks_place = batch->started < batch->jobs.count &&
                     batch->started - batch->done < *batch->running;
  int wait_ms = lacks_place ? WAITING_TICK_MS : TICK_MS;
  for (size_t at = 0; at < batch->width; at++) {
    const Child *child = &batch->children[at];
    if (!child->job)
      continue;
    nfds_t before = count;
    for (size_t i = 0; i < STREAM_COUNT; i++)
      if (child->pipes[i] >= 0)
        batch->polled[count++] = (struct pollfd){child->pipes[i], POLLIN, 0};
    if (count == before)
      wait_ms = 1; // It has closed both pipes, so it is about to exit.
  }
  if (batch->done == batch->started && !lacks_place)
    return;
  turns_give_way(batch->runner->turns);
  poll(batch->polled, count, wait_ms);
  turns_resume(batch->runner->turns);
}

void run_jobs(const Runner *runner, Jobs jobs) {
  Arena arena = {0};
  Batch batch = {.runner = runner, .jobs = jobs, .width = runner_width(runner)};
  size_t own_running = 0;
  batch.running = runner->turns ? &runner->turns->running_jobs : &own_running;
  batch.children = NEW_ARRAY(&arena, Child, batch.width);
  batch.polled = NEW_ARRAY(&arena, struct pollfd, batch.width * STREAM_COUNT);
  // An inherited SIG_IGN would throw the exit statuses away.
  signal(SIGCHLD, SIG_DFL);
  InterruptHold hold = interrupts_hold();
  tell_progress(&batch);
  for (int64_t before = now_ms(); batch.done < jobs.count;) {
    for (size_t at = 0; at < batch.width && batch.started < jobs.count; at++)
      if (!batch.children[at].job && *batch.running < batch.width)
        start_next(&batch, &batch.children[at]);
    wait_for_output(&batch);
    int64_t tick = now_ms() - before;
    before += tick;
    for (size_t at = 0; at < batch.width; at++) {
      Child *child = &batch.children[at];
      child->elapsed_ms += tick < LONGEST_TICK_MS ? tick : LONGEST_TICK_MS;
      if (child->job)
        tend_child(&batch, child);
    }
  }
  arena_release(&arena);
  interrupts_release(hold);
}

bool run_job(const Runner *runner, Job *job) {
  run_jobs(runner, (Jobs){&job, 1, 1});
  return job_succeeded(job);
}
