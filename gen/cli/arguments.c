// Parses a command line into options and operands.
#include "base/text.h"
#include "cli/command.h"
#include <getopt.h>

// getopt_long returns this plus the option's index.
enum { FIRST_OPTION = 256 };

static void report_unknown_option(Invocation *invocation, const char *word) {
  Arena *arena = invocation->arena;
  Strings known = {0};
  VEC_PUSH(arena, &known, "--help");
  for (const Option *each = invocation->command->options; each->name; each++)
    VEC_PUSH(arena, &known, text_format(arena, "--%s", each->name));
  const char *typed = text_copy(arena, word, strcspn(word, "="));
  if (strings_contain(known, typed))
    usage_error(invocation, "%s takes no value", typed);
  else
    add_suggestion(usage_error(invocation, "no option '%s'", typed), typed,
                   known);
}

// Takes the next option or operand. False after an error.
static bool take_word(Invocation *invocation, int code, const char *word) {
  if (code == 1) {
    VEC_PUSH(invocation->arena, &invocation->operands, optarg);
    return true;
  }
  const Option *options = invocation->command->options;
  int wanted = code == ':' ? optopt : code;
  for (int i = 0; options[i].name; i++) {
    if (wanted != FIRST_OPTION + i && wanted != options[i].letter)
      continue;
    // An abbreviation would break as soon as a later release adds an option.
    size_t typed = strcspn(word, "=");
    if (word[1] == '-' && typed != strlen("--") + strlen(options[i].name))
      break;
    if (code == ':' || (options[i].value && !*optarg)) {
      usage_error(invocation, "--%s needs a %s", options[i].name,
                  options[i].value);
      return false;
    }
    if (invocation->values[i] && options[i].value)
      report(invocation->diagnostics, SEVERITY_WARNING, NO_SPAN,
             "repeated-option", "only the last --%s counts, so '%s' is ignored",
             options[i].name, invocation->values[i]);
    invocation->values[i] = options[i].value ? optarg : "";
    return true;
  }
  report_unknown_option(invocation, word);
  return false;
}

bool parse_arguments(Invocation *invocation, int argc, char **argv,
                     bool *wants_help) {
  Arena *arena = invocation->arena;
  VEC(struct option) table = {0};
  Buffer letters = {.arena = arena};
  buffer_puts(&letters, "-:h");
  for (const Option *each = invocation->command->options; each->name; each++) {
    int code = FIRST_OPTION + (int)table.count;
    VEC_PUSH(arena, &table,
             (struct option){each->name,
                             each->value ? required_argument : no_argument,
                             NULL, code});
    if (each->letter)
      buffer_printf(&letters, "%c%s", each->letter, each->value ? ":" : "");
  }
  invocation->values = NEW_ARRAY(arena, const char *, table.count);
  VEC_PUSH(arena, &table, (struct option){"help", no_argument, NULL, 'h'});
  VEC_PUSH(arena, &table, (struct option){0});
  for (;;) {
    const char *word = argv[optind];
    int code = getopt_long(argc, argv, letters.data, table.items, NULL);
    if (code == -1)
      break;
    if (code == 'h')
      return *wants_help = true;
    if (!take_word(invocation, code, word))
      return false;
  }
  for (; optind < argc; optind++)
    VEC_PUSH(arena, &invocation->operands, argv[optind]);
  return true;
}
