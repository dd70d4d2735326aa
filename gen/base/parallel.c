#define _GNU_SOURCE // NOLINT: the C library reads it, for sched_getaffinity.
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct PartQueue {
  RunPart *run;
  void *context;
  size_t count;
  atomic_size_t next;
  Diagnostics *findings; // One for each part.
} PartQueue;

typedef struct Worker {
  PartQueue *queue;
  Arena *arena;
  pthread_t thread;
  bool has_thread;
} Worker;

static void *work(void *argument) {
  const Worker *worker = argument;
  PartQueue *queue = worker->queue;
  for (size_t at; (at = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
    queue->findings[at].arena = worker->arena;
    queue->run(queue->context, at, &queue->findings[at]);
  }
  return NULL;
}

void run_parts(Diagnostics *diagnostics, size_t count, size_t threads,
               RunPart *run, void *context) {
  Arena *arena = diagnostics->arena;
  PartQueue queue = {run, context, count, 0,
                     NEW_ARRAY(arena, Diagnostics, count)};
  threads = threads < count ? threads : count;
  Worker *workers = NEW_ARRAY(arena, Worker, threads);
  for (size_t i = 0; i < threads; i++)
    workers[i] = (Worker){.queue = &queue, .arena = arena_child(arena)};
  // This thread is the first worker, and does the share of any that cannot
  // start.
  for (size_t i = 1; i < threads; i++)
    workers[i].has_thread =
        pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
  if (threads > 0)
    work(workers);
  for (size_t i = 1; i < threads; i++)
    if (workers[i].has_thread)
      pthread_join(workers[i].thread, NULL);
  for (size_t at = 0; at < count; at++)
    diagnostics_replay(diagnostics, &queue.findings[at]);
}

size_t core_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return (size_t)CPU_COUNT(&allowed);
#endif
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (size_t)cores : 1;
}
