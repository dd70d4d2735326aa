// Asks a ptxas what it knows, and reads its errors.
#include "tools/assembler.h"

#include "base/text.h"

#include <stdlib.h>

#define CLOSING_MESSAGE "Ptx assembly aborted due to errors"

// Not every ptxas has --list-version, but each one prints its newest PTX
// version when it rejects a later one.
#define FUTURE_MODULE ".version 99.9\n"
#define CURRENT_VERSION "current version is '"

static PtxVersion read_newest(Arena *arena, const Job *job) {
  const char *found = strstr(job->err, CURRENT_VERSION);
  if (job->end != JOB_EXITED || job->code == 0 || !found)
    return 0;
  found += strlen(CURRENT_VERSION);
  return ptx_version_parse(text_copy(arena, found, strcspn(found, "'")));
}

// --help lists the values of -arch, each in quotes.
static bool is_listed(const Job *help, const Target *target) {
  return target && strstr(help->out, text_format(help->arena, "'%s'",
                                                 target->name)) != NULL;
}

static const char *arch_for(const Job *help, const Target *oldest_listed,
                            const Target *target) {
  if (is_listed(help, target))
    return target->name;
  if (is_listed(help, target->successor))
    return target->successor->name;
  // ptxas still reads code for the targets that it no longer compiles for.
  bool is_retired =
      target->kind == TARGET_PLAIN && target->sm < oldest_listed->sm;
  return is_retired ? oldest_listed->name : NULL;
}

static const Assembler *refuse(Diagnostics *diagnostics, const Job *job,
                               const char *doing) {
  add_job_command(report_job_failure(diagnostics, job, doing), job);
  return NULL;
}

const Assembler *assembler_open(Diagnostics *diagnostics, const Runner *runner,
                                const Tool *ptxas, const Isa *isa) {
  Arena *arena = diagnostics->arena;
  Job *help = job_new(arena, ptxas->path, "--help", NULL);
  Job *future = job_new(arena, ptxas->path, "-o", "/dev/null", "-", NULL);
  future->input = FUTURE_MODULE;
  run_jobs(runner, (Jobs){(Job *[]){help, future}, 2, 2});

  const Target *oldest_listed = NULL;
  VEC_EACH(const Target *, target, isa->targets) {
    if (!oldest_listed && is_listed(help, target))
      oldest_listed = target;
  }
  if (!job_succeeded(help) || !oldest_listed)
    return refuse(diagnostics, help, "listing its targets");
  PtxVersion newest = read_newest(arena, future);
  if (newest < oldest_listed->first_ptx)
    return refuse(diagnostics, future,
                  "reading a PTX version that it must refuse");

  const char **archs = NEW_ARRAY(arena, const char *, isa->targets.count);
  VEC_EACH(const Target *, target, isa->targets) {
    if (target->first_ptx <= newest)
      archs[target->index] = arch_for(help, oldest_listed, target);
  }
  Assembler *assembler = NEW(arena, Assembler);
  *assembler = (Assembler){ptxas, newest, archs};
  return assembler;
}

// "ptxas FILE, line 8; error   : TEXT", or "ptxas fatal   : TEXT".
static bool read_message(const char *line, bool wants_warning,
                         PtxasError *message) {
  const char *colon = strstr(line, " : ");
  if (!colon || !text_starts_with(line, "ptxas "))
    return false;
  const char *severity = line + strlen("ptxas ");
  const char *place = strstr(line, ", line ");
  *message = (PtxasError){.text = colon + strlen(" : ")};
  if (place && place < colon) {
    char *end = NULL;
    message->line = (uint32_t)strtoul(place + strlen(", line "), &end, 10);
    // A file name such as <macro util> means that the line is in ptxas's own
    // code, not in the module.
    if (line[strlen("ptxas ")] == '<')
      message->line = 0;
    severity = end + strspn(end, "; ");
  }
  if (wants_warning)
    return text_starts_with(severity, "warning");
  message->is_fatal = text_starts_with(severity, "fatal");
  return (message->is_fatal || text_starts_with(severity, "error")) &&
         !text_equal(message->text, CLOSING_MESSAGE);
}

static PtxasErrors read_messages(const Job *job, bool wants_warnings) {
  PtxasErrors messages = {0};
  Strings lines = text_split(job->arena, job->err, '\n');
  VEC_EACH(const char *, line, lines) {
    PtxasError message;
    if (read_message(line, wants_warnings, &message))
      VEC_PUSH(job->arena, &messages, message);
  }
  return messages;
}

PtxasErrors read_ptxas_errors(const Job *job) {
  return read_messages(job, false);
}

PtxasErrors read_ptxas_warnings(const Job *job) {
  return read_messages(job, true);
}
