// `ptxspec list`: reads the filters, and prints the variants that pass them.
#include "query/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "compile/compile.h"

// Returns the prefixes that a matching name can start with. A pattern with no
// wildcard may match anywhere in a name, so it gives none.
static Strings pattern_beginnings(Arena *arena, const char *pattern) {
  static const char *const prefixes[] = {"", WRAPPER_PREFIX, INTRINSIC_PREFIX};
  Strings beginnings = {0};
  if (!pattern || !strpbrk(pattern, "*?["))
    return beginnings;
  const char *head = text_copy(arena, pattern, strcspn(pattern, "*?[\\"));
  for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
    if (text_starts_with(head, prefixes[i]))
      VEC_PUSH(arena, &beginnings, head + strlen(prefixes[i]));
    else if (text_starts_with(prefixes[i], head))
      VEC_PUSH(arena, &beginnings, "");
  }
  return beginnings;
}

static ExitStatus run(Invocation *invocation) {
  ListFilter filter = {.name = option_value(invocation, "name")};
  const Model *model =
      compile_for_lookup(invocation->diagnostics, invocation->operands,
                         (FormFilter){.beginnings = pattern_beginnings(
                                          invocation->arena, filter.name)});
  if (!model) {
    advise_on_stray_word(invocation, "to list by name, use --name");
    return STATUS_FAULT;
  }
  if (!option_target(invocation, &model->isa, &filter.target) ||
      !option_ptx(invocation, &model->isa, &filter.ptx))
    return STATUS_UNUSABLE;
  Listing listing = list_select(invocation->arena, model, filter);
  if (option_value(invocation, "json"))
    list_write_json(stdout, &model->isa, listing);
  else
    list_write_text(&invocation->out, listing.variants);
  return STATUS_DONE;
}

static const Option options[] = {
    {"json", 0, NULL, "Print all that is known of each variant, as JSON."},
    {"target", 0, "TARGET", "Only variants that are legal on this target."},
    {"ptx", 0, "VERSION", "Only variants that are legal in this PTX version."},
    {"name", 0, "GLOB",
     "Only variants whose PTX, intrinsic or C name matches."},
    {0}};

const Command list_command = {
    .name = "list",
    .operands = "[SPEC...]",
    .summary = "Print the variants.",
    .description = "Prints each variant's PTX and what it requires, in source "
                   "order. All the "
                   "filters must match. A GLOB with a wildcard must match a "
                   "whole name; one "
                   "without may match any part of it.",
    .example = "ptxspec list --name 'fence.proxy.*' --ptx 8.0\n"
               "ptxspec list --json specs/fence.ptxspec",
    .options = options,
    .run = run,
};
