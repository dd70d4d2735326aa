// Reads lit's log of a failed test: each command, then its output after "# | ".
#include "verify/llvm/failure.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>

#define QUOTE_MARK "# | "
#define RUN_MARK "# RUN: at line "

enum { MOST_DETAILS = 4, LONGEST_DETAIL = 300 };

// What a RUN line's commands printed, each line without its indent.
static Strings printed_lines(Arena *arena, const char *output) {
  Strings printed = {0};
  bool has_log = strstr(output, RUN_MARK);
  Strings lines =
      text_split(arena, text_replace(arena, output, "\n\n", "\n"), '\n');
  VEC_EACH(const char *, line, lines) {
    // With no log, it is lit itself that complains, on its last line.
    if (text_starts_with(line, QUOTE_MARK))
      line += strlen(QUOTE_MARK);
    else if (has_log || line_index + 1 < lines.count)
      continue;
    char *copy =
        text_format(arena, "%.*s", LONGEST_DETAIL, line + strspn(line, " \t"));
    for (char *at = copy; *at; at++)
      if (*at < ' ' || *at > '~')
        *at = *at == '\t' ? ' ' : '?';
    VEC_PUSH(arena, &printed, copy);
  }
  return printed;
}

// The first line that holds `text`, or the one `later` lines after it, or NULL.
static const char *find_line(Strings lines, const char *text, uint32_t later) {
  for (uint32_t i = 0; i + later < lines.count; i++)
    if (strstr(lines.items[i], text))
      return lines.items[i + later];
  return NULL;
}

// The case whose function holds the line that FileCheck complains of.
static TestCase case_at(Arena *arena, const TestFile *file, const char *path,
                        const char *output) {
  const char *place = strstr(output, text_format(arena, "%s:", file->name));
  const char *text = read_file(arena, path, NULL);
  long line = place ? strtol(place + strlen(file->name) + 1, NULL, 10) : 0;
  Strings lines = text_split(arena, text ? text : "", '\n');
  uint32_t count = 0;
  for (long i = 0; i < line && i < (long)lines.count; i++)
    count += text_starts_with(lines.items[i], "define ");
  return file->cases.items[count && count <= file->cases.count ? count - 1 : 0];
}

static void add_details(Arena *arena, TestFailure *failure, Strings lines,
                        const char *having) {
  VEC_EACH(const char *, line, lines) {
    if (strstr(line, having) && failure->details.count < MOST_DETAILS)
      VEC_PUSH(arena, &failure->details, line);
  }
}

static void read_mismatch(Arena *arena, TestFailure *failure, Strings lines) {
  failure->cause = text_format(arena, "the PTX for '%s' is not as expected",
                               failure->test.variant->mnemonic);
  const char *wanted = find_line(lines, "error: CHECK", 1);
  const char *nearest = find_line(lines, "possible intended match", 1);
  if (wanted)
    VEC_PUSH(arena, &failure->details,
             text_format(arena, "expected: %s", wanted + strspn(wanted, "; ")));
  Strings values = {0};
  VEC_EACH(const char *, line, lines) {
    const char *value = strstr(line, "note: with ");
    if (value)
      strings_add(
          arena, &values,
          text_replace(
              arena,
              text_replace(arena, value + strlen("note: with "), "\"", ""),
              "equal to", "="));
  }
  if (values.count > 0)
    VEC_PUSH(arena, &failure->details,
             text_format(arena, "where %s", text_join(arena, values, ", ")));
  if (nearest)
    VEC_PUSH(arena, &failure->details,
             text_format(arena, "nearest: %s", nearest));
}

// The log of the RUN line that failed, which is the last.
static const char *last_run(const char *output) {
  for (const char *at = output; (at = strstr(at, RUN_MARK)); at++)
    output = at;
  return output;
}

// Its "-mcpu=TARGET -mattr=VERSION".
static const char *pair_in(Arena *arena, const char *run) {
  const char *cpu = strstr(run, "-mcpu=");
  const char *version = cpu ? strstr(cpu, "-mattr=") : NULL;
  if (!version)
    return "its flags";
  return text_copy(arena, cpu,
                   (size_t)(version - cpu) + strcspn(version, " \n"));
}

TestFailure read_test_failure(Arena *arena, const TestFile *file,
                              const char *path, const char *output) {
  TestFailure failure = {.test = case_at(arena, file, path, output)};
  const char *run = last_run(output);
  Strings lines = printed_lines(arena, run);
  if (strstr(run, "--check-prefix=REFUSED")) {
    failure.is_about_availability = true;
    failure.cause =
        text_format(arena, "'%s' is not refused with %s",
                    failure.test.variant->mnemonic, pair_in(arena, run));
  } else if (find_line(lines, "LLVM ERROR: ", 0) ||
             find_line(lines, "not supported", 0)) {
    failure.is_about_availability = true;
    failure.cause =
        text_format(arena, "a call is refused with %s", pair_in(arena, run));
    add_details(arena, &failure, lines, "LLVM ERROR: ");
    add_details(arena, &failure, lines, "in function ");
  } else if (find_line(lines, "Ptx assembly aborted", 0) ||
             find_line(lines, "ptxas fatal", 0)) {
    failure.is_from_ptxas = true;
    failure.cause = "ptxas refuses the PTX";
    add_details(arena, &failure, lines, "ptxas");
  } else if (find_line(lines, "error: CHECK", 0)) {
    read_mismatch(arena, &failure, lines);
  } else {
    failure.cause = "a command fails";
    add_details(arena, &failure, lines, "");
  }
  return failure;
}
