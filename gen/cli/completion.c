// Writes the bash completion script from the commands' descriptions, so that it
// cannot fall behind --help.
#include "base/text.h"
#include "cli/command.h"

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
