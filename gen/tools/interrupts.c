// Defers signals by blocking them, so that the kernel keeps all the state.
#include "tools/interrupts.h"

#include "base/arena.h"

#include <signal.h>

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// A signal may be ignored, as under nohup. It must not be blocked then, because
// a blocked signal becomes pending even though it is ignored.
static bool is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void change_mask(int how, InterruptHold hold) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
    if (hold & (1U << i))
      sigaddset(&set, ending_signals[i]);
  sigprocmask(how, &set, NULL);
}

InterruptHold interrupts_hold(void) {
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, NULL, &blocked);
  InterruptHold hold = 0;
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
    if (!sigismember(&blocked, ending_signals[i]) &&
        !is_ignored(ending_signals[i]))
      hold |= 1U << i;
  change_mask(SIG_BLOCK, hold);
  return hold;
}

void interrupts_release(InterruptHold hold) { change_mask(SIG_UNBLOCK, hold); }

bool interrupt_is_waiting(void) {
  sigset_t waiting;
  sigpending(&waiting);
  for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
    if (sigismember(&waiting, ending_signals[i]))
      return true;
  return false;
}
