// Runs tasks concurrently, so that the tools of one task run while another task
// waits for its own. The tasks are cooperative: only one runs at a time, and it
// yields only while it waits inside run_jobs. They may therefore share an arena
// and any other data.
#ifndef PTXSPEC_TOOLS_TURNS_H
#define PTXSPEC_TOOLS_TURNS_H

#include <pthread.h>
#include <stddef.h>

typedef struct Turns {
  pthread_mutex_t lock; // Held by the task that is running.
  size_t running_jobs;  // Of all the tasks together.
} Turns;

typedef struct Task {
  void (*run)(void *context);
  void *context;
  Turns *turns;
  pthread_t thread;
} Task;

// Returns when all the tasks have ended. Each task must run its jobs with a
// Runner that points to `turns`.
void run_in_turns(Turns *turns, Task *tasks, size_t count);

// A task calls these around a wait. `turns` may be NULL.
void turns_give_way(Turns *turns);
void turns_resume(Turns *turns);

#endif
