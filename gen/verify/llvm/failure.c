// Reads lit's log of a failed test: each command, then its output after "# | ".
#include "verify/llvm/failure.h"

#include "base/text.h"
#include "verify/llvm/test_text.h"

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

static bool has_line(Strings lines, const char *text) {
  VEC_EACH(const char *, line, lines) {
    if (strstr(line, text))
      return true;
  }
  return false;
}

// The function and the check that FileCheck complains of. Either may be NULL.
typedef struct Complaint {
  const WrittenFunction *function;
  const WrittenCheck *check;
} Complaint;

static Complaint find_complaint(Arena *arena, const TestFile *file,
                                const char *path, const char *output) {
  const char *place = strstr(output, text_format(arena, "%s:", file->name));
  long line = place ? strtol(place + strlen(file->name) + 1, NULL, 10) : 0;
  WrittenTest test = read_written_test(arena, path);
  Complaint complaint = {0};
  VEC_EACH_REF(const WrittenFunction *, function, test.functions) {
    if (function->line > line)
      break;
    complaint = (Complaint){function, NULL};
    VEC_EACH_REF(const WrittenCheck *, check, function->checks) {
      if (check->line <= line)
        complaint.check = check;
    }
  }
  return complaint;
}

static TestCase case_of(Arena *arena, const TestFile *file,
                        const WrittenFunction *function) {
  VEC_EACH(TestCase, test, file->cases) {
    if (function && test_has_function(arena, test, function->name))
      return test;
  }
  return file->cases.items[0];
}

// The statements that llc printed for the function, each on one line. They are
// read from FileCheck's dump of its input, in which a line follows its number.
static Strings dumped_statements(Arena *arena, Strings lines,
                                 const char *name) {
  const char *heading = text_format(arena, " %s(", name);
  Buffer code = {.arena = arena};
  bool is_inside = false;
  VEC_EACH(const char *, line, lines) {
    size_t digits = strspn(line, "0123456789");
    if (digits == 0 || line[digits] != ':')
      continue;
    const char *text = line + digits + 1;
    const char *comment = strstr(text, "//");
    if (strstr(text, ".func "))
      is_inside = strstr(text, heading);
    else if (is_inside && !strstr(text, " .param "))
      buffer_append(&code, text,
                    comment ? (size_t)(comment - text) : strlen(text));
  }
  Strings statements = text_split(
      arena, text_replace(arena, buffer_text(&code), "  ", " "), ';');
  VEC_EACH_REF(const char **, statement, statements) {
    *statement += strspn(*statement, " ){}");
  }
  return statements;
}

// The test's own loads and stores, and what every function has.
static bool is_scaffolding(const char *statement) {
  return !*statement || *statement == '.' || strstr(statement, "_param_") ||
         text_equal(statement, "ret");
}

static const char *first_word(Arena *arena, const char *text,
                              const char *ends) {
  return text_copy(arena, text, strcspn(text, ends));
}

// Returns the statement whose mnemonic is most like the pattern's, or NULL.
// FileCheck's own guess compares whole lines, and so is misled by the length of
// the variables.
static const char *nearest_statement(Arena *arena, Strings statements,
                                     const WrittenCheck *check) {
  const char *wanted = first_word(arena, check->pattern, " ;");
  const char *opcode = first_word(arena, wanted, ".");
  const char *nearest = NULL;
  size_t least = SIZE_MAX;
  VEC_EACH(const char *, statement, statements) {
    if (check->is_anchored && is_scaffolding(statement))
      continue;
    size_t distance = text_distance(wanted, first_word(arena, statement, " "));
    // Among statements with a different opcode, the first is the likeliest.
    if (!text_equal(opcode, first_word(arena, statement, ". ")))
      distance = SIZE_MAX - 1;
    if (*statement && distance < least) {
      nearest = statement;
      least = distance;
    }
  }
  return nearest;
}

static void add_details(Arena *arena, TestFailure *failure, Strings lines,
                        const char *having) {
  VEC_EACH(const char *, line, lines) {
    if (strstr(line, having) && failure->details.count < MOST_DETAILS)
      VEC_PUSH(arena, &failure->details, line);
  }
}

static void read_mismatch(Arena *arena, TestFailure *failure, Strings lines,
                          Complaint complaint) {
  failure->cause = text_format(arena, "the PTX for '%s' is not as expected",
                               failure->test.variant->mnemonic);
  if (!complaint.check) {
    add_details(arena, failure, lines, "error: CHECK");
    return;
  }
  VEC_PUSH(arena, &failure->details,
           text_format(arena, "expected: %.*s", LONGEST_DETAIL,
                       complaint.check->pattern));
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
  const char *nearest = nearest_statement(
      arena, dumped_statements(arena, lines, complaint.function->name),
      complaint.check);
  if (nearest)
    VEC_PUSH(arena, &failure->details,
             text_format(arena, "nearest: %.*s;", LONGEST_DETAIL, nearest));
}

// A spelling such as `.u64` that states the width of a pointer into a space is
// printed only where the pointer has that width.
static void advise_on_width(Arena *arena, TestFailure *failure) {
  const char *mnemonic = failure->test.variant->mnemonic;
  if (!text_ends_with(mnemonic, "32") && !text_ends_with(mnemonic, "64"))
    return;
  const Shape *shape = &failure->test.variant->shape;
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    const Type *type = part->operand ? &part->operand->type : NULL;
    if (type && type->space && !type->address_bits) {
      VEC_PUSH(arena, &failure->details,
               text_format(arena,
                           "if the last modifier is the width of '%s', make it "
                           "a variable and write `%s in <size>`",
                           part->operand->name, type_name(arena, type)));
      return;
    }
  }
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
  const char *run = last_run(output);
  Complaint complaint = find_complaint(arena, file, path, run);
  TestFailure failure = {.test = case_of(arena, file, complaint.function)};
  Strings lines = printed_lines(arena, run);
  if (strstr(run, "--check-prefix=REFUSED")) {
    failure.is_about_availability = true;
    failure.cause =
        text_format(arena, "'%s' is not refused with %s",
                    failure.test.variant->mnemonic, pair_in(arena, run));
  } else if (has_line(lines, "LLVM ERROR: ") ||
             has_line(lines, "not supported")) {
    failure.is_about_availability = true;
    failure.cause =
        text_format(arena, "a call is refused with %s", pair_in(arena, run));
    add_details(arena, &failure, lines, "LLVM ERROR: ");
    add_details(arena, &failure, lines, "in function ");
  } else if (has_line(lines, "Ptx assembly aborted") ||
             has_line(lines, "ptxas fatal")) {
    failure.is_from_ptxas = true;
    failure.cause = "ptxas refuses the PTX";
    add_details(arena, &failure, lines, "ptxas");
  } else if (has_line(lines, "error: CHECK")) {
    read_mismatch(arena, &failure, lines, complaint);
    advise_on_width(arena, &failure);
  } else {
    failure.cause = "a command fails";
    add_details(arena, &failure, lines, "");
  }
  return failure;
}
