// Writes the man page and the bash completion from the commands' descriptions,
// so that neither can fall behind --help.
#include "cli/command.h"

#include "base/text.h"

// One line of roff that prints `text` as it is.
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
  write_man_entry(out, "0", "Done.");
  write_man_entry(out, "1",
                  "A fault in a spec, a failed check, an audit's finding or a "
                  "failed look-up.");
  write_man_entry(out, "2",
                  "Wrong usage, or a tool or file that cannot be used.");
  buffer_line(out, ".SH ENVIRONMENT");
  write_man_entry(out, "NO_COLOR", "Turns colour off.");
  buffer_line(out, ".SH SEE ALSO");
  write_roff(out, "The manual in share/doc/ptxspec and the built-in specs in "
                  "share/ptxspec/specs, under the installation's prefix.");
}

static const char *spaced(Arena *arena, Strings words) {
  return text_join(arena, words, " ");
}

static void write_command_cases(Buffer *out, const Command *command) {
  Arena *arena = out->arena;
  Strings flags = {0};
  Strings valued = {0};
  for (const Option *option = command->options; option->name; option++) {
    const char *flag = text_format(arena, "--%s", option->name);
    VEC_PUSH(arena, &flags, flag);
    if (option->value)
      VEC_PUSH(arena, &valued, flag);
    if (option->value && option->letter)
      VEC_PUSH(arena, &valued, text_format(arena, "-%c", option->letter));
  }
  buffer_line(out, "  %s)\n    flags='%s'\n    valued='%s' ;;", command->name,
              spaced(arena, flags), spaced(arena, valued));
}

void write_bash_completion(Buffer *out) {
  Arena *arena = out->arena;
  Strings names = {0};
  buffer_line(out, "# shellcheck shell=bash\n_ptxspec() {\n"
                   "  local word=$2 previous=$3 flags='' valued='' words\n"
                   "  case ${COMP_WORDS[1]} in");
  for (const Command *const *command = commands; *command; command++) {
    VEC_PUSH(arena, &names, (*command)->name);
    write_command_cases(out, *command);
  }
  Strings kinds = output_kind_names(arena);
  Strings releases = release_names(arena);
  buffer_line(out,
              "  esac\n"
              "  if ((COMP_CWORD == 1)); then\n"
              "    words=(-W '%s --help --version')\n"
              "  elif [[ $previous == --emit ]]; then\n"
              "    words=(-P \"${word%%\"${word##*,}\"}\" -W '%s')\n"
              "    word=${word##*,}\n"
              "  elif [[ $previous == --llvm ]]; then\n"
              "    words=(-W '%s')\n"
              "  elif [[ \" $valued \" == *\" $previous \"* ]]; then\n"
              "    words=(-f)\n"
              "  elif [[ $word == -* ]]; then\n"
              "    words=(-W \"$flags --help\")\n"
              "  else\n"
              "    words=(-o plusdirs -f -X '!*" SPEC_EXTENSION "')\n"
              "  fi\n"
              "  mapfile -t COMPREPLY < <(compgen \"${words[@]}\" -- "
              "\"$word\")\n"
              "}\n"
              "complete -o filenames -F _ptxspec ptxspec",
              spaced(arena, names), spaced(arena, kinds),
              spaced(arena, releases));
}
