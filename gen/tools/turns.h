// Runs tasks side by side, so that the tools of one run while another waits for
// its own. The tasks take turns: one runs at a time, and gives way only while
// it waits inside run_jobs. So they may share an arena and any other data.
#ifndef PTXSPEC_TOOLS_TURNS_H
#define PTXSPEC_TOOLS_TURNS_H

#include <pthread.h>
#include <stddef.h>

typedef struct Turns {
  pthread_mutex_t lock; // The task whose turn it is holds it.
  size_t running_jobs;  // Of all the tasks together.
} Turns;

typedef struct Task {
  void (*run)(void *context);
  void *context;
  Turns *turns;
  pthread_t thread;
} Task;

// Returns when all are over. Each task's jobs need a Runner with these turns.
void run_in_turns(Turns *turns, Task *tasks, size_t count);

// A task calls these around a wait. `turns` may be NULL.
void turns_give_way(Turns *turns);
void turns_resume(Turns *turns);

#endif
