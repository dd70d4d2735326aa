// Writes --help from the commands' descriptions.
#include "cli/command.h"

#include "base/text.h"

enum { COMMAND_COLUMN = 12, FLAG_COLUMN = 22 };

const char program_summary[] =
    "Turns specs of PTX instructions into LLVM intrinsics, C wrappers, docs "
    "and tests, and proves them with real tools.";

const char spec_help[] =
    "A SPEC is a .ptxspec file or a folder of them; with none, the built-in "
    "specs are used.";

// Writes `term` on the left, and wraps `text` into a column on the right.
static void write_entry(Buffer *out, const char *term, const char *text,
                        int column) {
  const char *indent = text_format(out->arena, "%*s", column, "");
  const char *first = text_format(out->arena, "  %-*s  ", column - 4, term);
  if (strlen(first) > strlen(indent)) {
    buffer_line(out, "  %s", term);
    first = indent;
  }
  buffer_wrap(out, first, indent, text);
}

void write_program_help(Buffer *out) {
  buffer_line(out, "usage: ptxspec COMMAND [OPTION...] [SPEC...]\n");
  buffer_wrap(out, "", "", program_summary);
  buffer_line(out, "\ncommands:");
  for (const Command *const *command = commands; *command; command++)
    write_entry(out, (*command)->name, (*command)->summary, COMMAND_COLUMN);
  buffer_line(out, "\nin place of a command:");
  write_entry(out, "--version", "Print the version.", FLAG_COLUMN);
  write_entry(out, "--man-page", "Print the man page's source.", FLAG_COLUMN);
  write_entry(out, "--bash-completion", "Print the completion script for bash.",
              FLAG_COLUMN);
  buffer_putc(out, '\n');
  buffer_wrap(out, "", "",
              text_format(out->arena,
                          "%s 'ptxspec COMMAND --help' gives a command's "
                          "options and an example.",
                          spec_help));
}

const char *option_term(Arena *arena, const Option *option) {
  return text_format(
      arena, "%s--%s%s%s",
      option->letter ? text_format(arena, "-%c, ", option->letter) : "",
      option->name, option->value ? " " : "",
      option->value ? option->value : "");
}

const char *option_help(Arena *arena, const Option *option) {
  Strings extras = {0};
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++)
    if (!emitters[kind].is_default)
      VEC_PUSH(arena, &extras, emitters[kind].name);
  return text_replace(
      arena, option->help, KINDS_HELP,
      text_format(arena, "%s. All but %s by default.",
                  text_join(arena, output_kind_names(arena), ", "),
                  text_series(arena, extras, "and")));
}

void write_command_help(Buffer *out, const Command *command) {
  buffer_line(out, "usage: ptxspec %s [OPTION...] %s\n", command->name,
              command->operands);
  buffer_wrap(out, "", "",
              text_format(out->arena, "%s\n\n%s\n\n%s", command->summary,
                          command->description,
                          strstr(command->operands, "SPEC") ? spec_help : ""));
  buffer_line(out, "\noptions:");
  for (const Option *option = command->options; option->name; option++)
    write_entry(out, option_term(out->arena, option),
                option_help(out->arena, option), FLAG_COLUMN);
  write_entry(out, "-h, --help", "Print this.", FLAG_COLUMN);
  buffer_line(out, "\nexample:");
  Strings lines = text_split(out->arena, command->example, '\n');
  VEC_EACH(const char *, line, lines) { buffer_line(out, "  %s", line); }
}
