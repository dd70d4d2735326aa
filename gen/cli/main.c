// Finds the command, runs it, and prints its output and diagnostics.
#include "cli/command.h"

#include "base/text.h"

#include <errno.h>
#include <signal.h>

const Command *const commands[] = {
    &generate_command, &list_command,
    &explain_command,  &scan_command,
    &verify_command,   &coverage_command,
    &draft_command,    &patch_command,
    &audit_command,    NULL,
};

static void write_version(Buffer *out) {
  buffer_line(out, "ptxspec " PTXSPEC_VERSION);
}

// The options that can be given instead of a command.
static const struct {
  const char *name;
  void (*write)(Buffer *out);
} texts[] = {
    {"--help", write_program_help},
    {"-h", write_program_help},
    {"help", write_program_help},
    {"--version", write_version},
    {"--man-page", write_man_page},
    {"--bash-completion", write_bash_completion},
};

static const Command *find_command(Invocation *invocation, const char *name) {
  Strings names = {0};
  for (const Command *const *command = commands; *command; command++) {
    if (text_equal((*command)->name, name))
      return *command;
    VEC_PUSH(invocation->arena, &names, (*command)->name);
  }
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if (!text_equal(texts[i].name, name))
      VEC_PUSH(invocation->arena, &names, texts[i].name);
  add_suggestion(usage_error(invocation, "no command '%s'", name), name, names);
  return NULL;
}

static ExitStatus dispatch(Invocation *invocation, int argc, char **argv) {
  if (argc < 2) {
    write_program_help(&invocation->out);
    fputs(buffer_text(&invocation->out), stderr);
    buffer_truncate(&invocation->out, 0);
    return STATUS_UNUSABLE;
  }
  const char *name = argv[1];
  bool wants_help = false;
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    if (!text_equal(texts[i].name, name))
      continue;
    if (argc == 2) {
      texts[i].write(&invocation->out);
      return STATUS_DONE;
    }
    wants_help = texts[i].write == write_program_help;
    if (!wants_help) {
      usage_error(invocation, "%s takes nothing after it", name);
      return STATUS_UNUSABLE;
    }
  }
  invocation->command = find_command(invocation, wants_help ? argv[2] : name);
  if (!invocation->command ||
      (!wants_help &&
       !parse_arguments(invocation, argc - 1, argv + 1, &wants_help)))
    return STATUS_UNUSABLE;
  if (!wants_help)
    return invocation->command->run(invocation);
  write_command_help(&invocation->out, invocation->command);
  return STATUS_DONE;
}

int main(int argc, char **argv) {
  // A write that exceeds the file size limit should fail and be undone, instead
  // of killing the process.
  signal(SIGXFSZ, SIG_IGN);
  Arena arena = {0};
  Diagnostics diagnostics = {.arena = &arena};
  Invocation invocation = {.arena = &arena,
                           .diagnostics = &diagnostics,
                           .program = argv[0],
                           .out = {.arena = &arena}};
  ExitStatus status = dispatch(&invocation, argc, argv);
  diagnostics_flush(&diagnostics, stderr);
  fwrite(buffer_text(&invocation.out), 1, invocation.out.size, stdout);
  if (fflush(stdout) != 0 || ferror(stdout))
    report_unusable(&diagnostics, "unwritable-file",
                    "cannot write to standard output: %s", strerror(errno));
  diagnostics_flush(&diagnostics, stderr);
  if (diagnostics.status > status)
    status = diagnostics.status;
  arena_release(&arena);
  return (int)status;
}
