// Defers the signals that end the program for as long as it has child processes
// or temporary files. No handler runs. While a signal is pending, jobs are
// killed and no new one starts, so callers unwind as they do after any failure.
// The last release then ends the program by that signal, before anything more
// is printed.
#ifndef PTXSPEC_TOOLS_INTERRUPTS_H
#define PTXSPEC_TOOLS_INTERRUPTS_H

#include <stdbool.h>

// A bit mask of the signals that one call deferred. Holds may be nested.
typedef unsigned InterruptHold;

InterruptHold interrupts_hold(void);
void interrupts_release(InterruptHold hold);
bool interrupt_is_waiting(void);

#endif
