// Interprets the values of the options that several commands share.
#include "cli/command.h"

#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>

Diagnostic *usage_error(Invocation *invocation, const char *format, ...) {
  Buffer message = {.arena = invocation->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&message, format, arguments);
  va_end(arguments);
  const Command *command = invocation->command;
  return report_unusable(invocation->diagnostics, "usage",
                         "%s; see 'ptxspec %s%s--help'", buffer_text(&message),
                         command ? command->name : "", command ? " " : "");
}

Diagnostic *first_diagnostic(const Invocation *invocation, const char *name) {
  VEC_EACH(Diagnostic *, diagnostic, invocation->diagnostics->list) {
    if (text_equal(diagnostic->name, name))
      return diagnostic;
  }
  return NULL;
}

void advise_on_stray_word(Invocation *invocation, const char *advice) {
  add_note(first_diagnostic(invocation, "not-a-spec"), NO_SPAN, "%s", advice);
}

const char *option_value(const Invocation *invocation, const char *name) {
  const Option *options = invocation->command->options;
  for (size_t i = 0; options[i].name; i++)
    if (text_equal(options[i].name, name))
      return invocation->values[i];
  abort(); // The command asked for an option that it does not have.
}

// The index of `word` among the choices, or -1 after an error.
static int find_choice(Invocation *invocation, const char *name,
                       Strings choices, const char *word) {
  VEC_EACH(const char *, choice, choices) {
    if (text_equal(choice, word))
      return (int)choice_index;
  }
  add_suggestion(usage_error(invocation, "--%s takes %s, not '%s'", name,
                             text_series(invocation->arena, choices, "or"),
                             word),
                 word, choices);
  return -1;
}

bool option_choices(Invocation *invocation, const char *name, Strings choices,
                    unsigned *chosen) {
  const char *value = option_value(invocation, name);
  if (!value)
    return true;
  unsigned bits = 0;
  Strings words = text_split(invocation->arena, value, ',');
  VEC_EACH(const char *, word, words) {
    int index = find_choice(invocation, name, choices, word);
    if (index < 0)
      return false;
    bits |= 1U << index;
  }
  *chosen = bits;
  return true;
}

Strings output_kind_names(Arena *arena) {
  Strings names = {0};
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++)
    VEC_PUSH(arena, &names, emitters[kind].name);
  return names;
}

Strings release_names(Arena *arena) {
  Strings names = {0};
  for (const LlvmRelease *each = llvm_releases; each->name; each++)
    VEC_PUSH(arena, &names, each->name);
  return names;
}

bool option_output_kinds(Invocation *invocation, OutputKinds *kinds) {
  return option_choices(invocation, "emit",
                        output_kind_names(invocation->arena), kinds);
}

bool option_llvm_release(Invocation *invocation, const LlvmRelease **llvm) {
  const char *value = option_value(invocation, "llvm");
  if (!value)
    return true;
  int index =
      find_choice(invocation, "llvm", release_names(invocation->arena), value);
  if (index >= 0)
    *llvm = &llvm_releases[index];
  return index >= 0;
}

bool option_target(Invocation *invocation, const Isa *isa,
                   const Target **target) {
  const char *name = option_value(invocation, "target");
  if (!name)
    return true;
  *target = isa_target(isa, name);
  if (*target)
    return true;
  Strings names = {0};
  VEC_EACH(const Target *, known, isa->targets) {
    VEC_PUSH(invocation->arena, &names, known->name);
  }
  Diagnostic *error = usage_error(invocation, "no target is named '%s'", name);
  if (!add_suggestion(error, name, names) && names.count > 0)
    add_note(error, NO_SPAN, "the targets run from %s to %s",
             isa->targets.items[0]->name, VEC_LAST(isa->targets)->name);
  return false;
}

bool option_ptx(Invocation *invocation, const Isa *isa, PtxVersion *ptx) {
  const char *text = option_value(invocation, "ptx");
  if (!text)
    return true;
  *ptx = ptx_version_parse(text);
  if (isa_version(isa, *ptx))
    return true;
  add_note(usage_error(invocation, "'%s' is no PTX version", text), NO_SPAN,
           "the versions run from " PTX_FORMAT " to " PTX_FORMAT,
           PTX_PARTS(isa->versions.items[0].version),
           PTX_PARTS(VEC_LAST(isa->versions).version));
  return false;
}

bool option_tree(Invocation *invocation, TreeOptions *tree) {
  tree->root = option_value(invocation, "tree");
  tree->llvm_bin = option_value(invocation, "llvm-bin");
  if (!tree->root)
    usage_error(invocation, "--tree must name an llvm-project checkout");
  return tree->root != NULL;
}

ToolchainOptions option_tools(const Invocation *invocation) {
  return (ToolchainOptions){.ptxas = option_value(invocation, "ptxas"),
                            .llvm_bin = option_value(invocation, "llvm-bin"),
                            .program = invocation->program};
}

FILE *progress_stream(void) {
  bool can_draw = isatty(STDERR_FILENO) && !text_same(getenv("TERM"), "dumb");
  return can_draw ? stderr : NULL;
}
