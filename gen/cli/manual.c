// Writes the man page from the commands' descriptions,
// so that it cannot fall behind --help.
#include "cli/command.h"

#include "base/text.h"

// Writes roff that prints `text` as it is.
static void write_roff(Buffer *out, const char *text) {
  buffer_puts(out, "\\&");
  for (; *text; text++) {
    if (*text == '\\')
      buffer_puts(out, "\\e");
    else if (*text == '-')
      buffer_puts(out, "\\-");
    else if (*text == '\'')
      buffer_puts(out, "\\(aq");
    else if (*text == '\n')
      buffer_puts(out, "\n\\&");
    else
      buffer_putc(out, *text);
  }
  buffer_putc(out, '\n');
}

static void write_man_entry(Buffer *out, const char *term, const char *text) {
  buffer_puts(out, ".TP\n.B ");
  write_roff(out, term);
  write_roff(out, text);
}

static void write_man_command(Buffer *out, const Command *command) {
  buffer_line(out, ".SS ptxspec %s [OPTION...] %s", command->name,
              command->operands);
  write_roff(out, command->summary);
  write_roff(out, command->description);
  for (const Option *option = command->options; option->name; option++)
    write_man_entry(out, option_term(out->arena, option),
                    option_help(out->arena, option));
  buffer_line(out, ".PP\nExample:\n.IP\n.EX");
  write_roff(out, command->example);
  buffer_line(out, ".EE");
}

void write_man_page(Buffer *out) {
  buffer_line(out, ".TH PTXSPEC 1 \"\" \"ptxspec " PTXSPEC_VERSION "\"");
  buffer_line(out, ".SH NAME\nptxspec \\- generate and prove PTX intrinsics");
  buffer_line(out, ".SH SYNOPSIS\n.B ptxspec\nCOMMAND [OPTION...] [SPEC...]");
  buffer_line(out, ".SH DESCRIPTION");
  write_roff(out, program_summary);
  write_roff(out, spec_help);
  buffer_line(out, ".SH COMMANDS");
  for (const Command *const *command = commands; *command; command++)
    write_man_command(out, *command);
  buffer_line(out, ".SH EXIT STATUS");
  write_man_entry(out, "0", "Success.");
  write_man_entry(out, "1",
                  "An error in a spec, a failed check, an audit's finding or a "
                  "failed look-up.");
  write_man_entry(out, "2",
                  "Wrong usage, or a tool or file that cannot be used.");
  buffer_line(out, ".SH ENVIRONMENT");
  write_man_entry(out, "NO_COLOR", "Turns colour off.");
  buffer_line(out, ".SH SEE ALSO");
  write_roff(out, "The manual in share/doc/ptxspec and the built-in specs in "
                  "share/ptxspec/specs, under the installation's prefix.");
}
