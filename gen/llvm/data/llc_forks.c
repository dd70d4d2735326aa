// A plugin that makes one llc compile many files. llc crashes when it cannot
// select an instruction, and spends most of a short run on starting up. When it
// is loaded with -load, this plugin forks the started llc once for each path on
// its standard input, and each child continues as llc with that file as its
// input. `ptxspec verify` compiles the plugin when it needs it.
#define _XOPEN_SOURCE 700 // NOLINT: the C library reads it.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void become_llc(const char *path) {
  // LLVM's handler would print the stack, which takes as long as the rest.
  signal(SIGABRT, SIG_DFL);
  int input = open(path, O_RDONLY);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0 ||
      dup2(STDOUT_FILENO, STDERR_FILENO) < 0)
    _exit(127);
}

__attribute__((constructor)) static void fork_for_each_path(void) {
  char path[256];
  while (fgets(path, sizeof path, stdin)) {
    path[strcspn(path, "\n")] = '\0';
    pid_t child = fork();
    if (child == 0) {
      become_llc(path);
      return;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
      _exit(127);
    // The exit status, or minus the signal.
    dprintf(STDOUT_FILENO, "\n--- llc ended: %d\n",
            WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
  }
  _exit(0);
}
