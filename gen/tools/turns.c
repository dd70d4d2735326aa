#include "tools/turns.h"

void turns_give_way(Turns *turns) {
  if (turns)
    pthread_mutex_unlock(&turns->lock);
}

void turns_resume(Turns *turns) {
  if (turns)
    pthread_mutex_lock(&turns->lock);
}

static void *run_task(void *argument) {
  Task *task = argument;
  turns_resume(task->turns);
  task->run(task->context);
  turns_give_way(task->turns);
  return NULL;
}

void run_in_turns(Turns *turns, Task *tasks, size_t count) {
  if (count == 0)
    return;
  tasks->turns = turns;
  // If no thread can be created, the task runs after the others.
  int failure = pthread_create(&tasks->thread, NULL, run_task, tasks);
  run_in_turns(turns, tasks + 1, count - 1);
  if (failure)
    run_task(tasks);
  else
    pthread_join(tasks->thread, NULL);
}
