// The `header` output: a spec's device wrappers, each behind the guard of its
// availability.
#include "base/text.h"
#include "emit/c/c_text.h"
#include "emit/c/include_guard.h"
#include "emit/c/includes.h"
#include "emit/c/signature.h"
#include "emit/c/support.h"
#include "emit/c/wrapper.h"
#include "emit/emitters.h"

static const char *clause_test(Arena *arena, Clause clause) {
  return text_format(arena, "(PTXSPEC_PTX >= %d && %s)", clause.ptx,
                     clause.target ? target_macro(arena, clause.target) : "1");
}

// Returns the preprocessor conditions under which a withdrawn instruction is
// unavailable.
static Strings loss_tests(Arena *arena, const Isa *isa,
                          const NamedRequirement *requirement) {
  Strings tests = {0};
  VEC_EACH(LostTargets, targets, requirement->lost) {
    strings_add(arena, &tests,
                targets.is_alone ? exact_target_test(arena, targets.target)
                                 : target_macro(arena, targets.target));
  }
  const Availability *withdrawn = requirement->availability->withdrawn;
  for (uint32_t i = 0; withdrawn && i < withdrawn->clauses.count; i++) {
    Clause clause = withdrawn->clauses.items[i];
    if (clause.ptx > isa_current_version(isa))
      strings_add(arena, &tests,
                  text_format(arena, "(PTXSPEC_OLDEST_PTX >= %d && %s)",
                              clause.ptx, target_macro(arena, clause.target)));
  }
  return tests;
}

// Writes the `#if` that is true where the wrappers may be used.
static void write_condition(Buffer *out, const Isa *isa,
                            const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  Strings required = {0}, lost = loss_tests(arena, isa, requirement);
  VEC_EACH(Clause, clause, requirement->availability->clauses) {
    strings_add(arena, &required, clause_test(arena, clause));
  }
  if (lost.count == 0) {
    c_directive(out, "#if PTXSPEC_HOST_PASS || ", required, "");
    return;
  }
  c_directive(out, "#if PTXSPEC_HOST_PASS || ((", required, ") && \\");
  c_directive(out, "    !(", lost, "))");
}

// Another header may have defined the same guard.
static void write_guard(Buffer *out, const Isa *isa,
                        const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  const char *name = requirement->upper_name;
  buffer_line(out, "\n#ifndef PTXSPEC_MEETS_%s", name);
  write_condition(out, isa, requirement);
  buffer_line(out, "#define PTXSPEC_MEETS_%s 1\n#else", name);
  buffer_line(out, "#define PTXSPEC_MEETS_%s 0", name);

  Buffer why = {.arena = arena};
  buffer_printf(&why, "#define PTXSPEC_WHY_%s\n  ", name);
  c_long_string(
      &why, text_format(arena, "needs %s", requirement->availability->prose),
      MACRO_WIDTH);
  c_macro(out, buffer_text(&why));
  buffer_line(out, "PTXSPEC_REFUSAL(%s)\n#endif\n#endif", name);
}

// A later run into the same folder may have had fewer targets, and #if would
// take a macro that it did not define for false.
static void write_target_check(Buffer *out,
                               const NamedRequirements *requirements) {
  Arena *arena = out->arena;
  Strings tests = {0};
  VEC_EACH(const NamedRequirement *, requirement, requirements->list) {
    VEC_EACH(Clause, clause, requirement->availability->clauses) {
      if (clause.target)
        strings_add(arena, &tests,
                    text_format(arena, "!defined(%s)",
                                target_macro(arena, clause.target)));
    }
  }
  if (tests.count == 0)
    return;
  c_directive(out, "#if ", tests, "");
  buffer_puts(out, "#error \"" DEVICE_SUPPORT " is from a run that lacked a "
                   "target of this header\"\n#endif\n");
}

// Defines the argument list macros for wrappers that have more parameters than
// the support header provides for.
static void write_longer_lists(Buffer *out, Variants variants) {
  uint32_t longest = 0;
  VEC_EACH(const Variant *, variant, variants) {
    // No operand gives more than two parameters, and options give one.
    if (variant->operands.count * 2 < LONGEST_LIST)
      continue;
    uint32_t count = signature_of(out->arena, variant).parameters.count + 1;
    longest = count > longest ? count : longest;
  }
  write_list_macros(out, LONGEST_LIST + 1, longest);
}

// Counts the wrappers that each conditional doc of the form applies to. The
// keys are the docs' addresses.
static Map count_doc_uses(Arena *arena, const Form *form) {
  Map uses = {.arena = arena};
  VEC_EACH_REF(const Doc *const *, doc, form->docs) {
    if ((*doc)->is_conditional)
      map_add_bytes(&uses, (const void *)doc, sizeof(void *),
                    NEW(arena, size_t));
  }
  VEC_EACH(const Variant *, variant, form->variants) {
    VEC_EACH(const Doc *, doc, variant->docs) {
      size_t *count = map_get_bytes(&uses, (const void *)&doc, sizeof(void *));
      if (count && variant->has_wrapper)
        ++*count;
    }
  }
  return uses;
}

// A conditional doc is written once, above the first wrapper that has it.
static void write_variant_docs(Buffer *out, const Variant *variant,
                               const Map *uses) {
  VEC_EACH(const Doc *, doc, variant->docs) {
    size_t *count = map_get_bytes(uses, (const void *)&doc, sizeof(void *));
    if (!count || *count == 0)
      continue;
    c_comment(out, *count == 1 ? doc->text
                               : text_format(out->arena,
                                             "%s (Also for %zu more below.)",
                                             doc->text, *count - 1));
    *count = 0;
  }
}

// "eviction: .a or .b", for each of the variant's options.
static const char *options_text(Arena *arena, const OptionTable *table) {
  Strings groups = {0}, modifiers = {0};
  VEC_EACH(ModifierOption, option, table->list) {
    VEC_PUSH(arena, &modifiers, option.modifier);
    if (option_index + 1 < table->list.count &&
        table->list.items[option_index + 1].position == option.position)
      continue;
    VEC_PUSH(arena, &groups,
             text_format(arena, "%s: %s", option.name,
                         text_series(arena, modifiers, "or")));
    modifiers = (Strings){0};
  }
  return text_join(arena, groups, "; ");
}

// Each distinct list of options is written once per form. Later wrappers refer
// to it by number.
static void write_options(Buffer *out, const Variant *variant, Strings *lists) {
  const char *text = options_text(out->arena, variant->options);
  VEC_EACH(const char *, earlier, *lists) {
    if (text_equal(earlier, text)) {
      buffer_line(out, "// Options: list %u above.", earlier_index + 1);
      return;
    }
  }
  VEC_PUSH(out->arena, lists, text);
  c_comment(out, text_format(out->arena, "Options (list %u): %s.", lists->count,
                             text));
}

static Variants with_wrappers(Arena *arena, Variants variants) {
  Variants wrapped = {0};
  VEC_EACH(const Variant *, variant, variants) {
    if (variant->has_wrapper)
      VEC_PUSH(arena, &wrapped, variant);
  }
  return wrapped;
}

static void write_form(Buffer *out, const Form *form,
                       const NamedRequirements *requirements) {
  Variants variants = with_wrappers(out->arena, form->variants);
  if (variants.count == 0)
    return;
  buffer_puts(out, "\n//");
  buffer_repeat(out, '-', LINE_WIDTH - 2);
  buffer_putc(out, '\n');
  c_comment(out, form->pattern);
  VEC_EACH(const Doc *, doc, form->docs) {
    if (doc->is_conditional)
      continue;
    buffer_puts(out, "//\n");
    c_comment(out, doc->text);
  }
  Map uses = count_doc_uses(out->arena, form);
  Strings option_lists = {0};
  VEC_EACH(const Variant *, variant, variants) {
    buffer_putc(out, '\n');
    write_variant_docs(out, variant, &uses);
    if (variant->options)
      write_options(out, variant, &option_lists);
    // A wrapper's temporary text is freed at once, so its memory stays cached.
    Arena passing = {0};
    Buffer wrapper = {.arena = &passing};
    write_wrapper(&wrapper, variant, named_requirement(requirements, variant));
    buffer_append(out, wrapper.data, wrapper.size);
    arena_release(&passing);
  }
}

void emit_header(Emission *emission, const Spec *spec) {
  Buffer *out = emit_file(emission, spec, "//", "include/ptx/%s.h", spec->name);
  c_comment(out, text_format(emission->arena,
                             "%s: a device wrapper for each instruction.",
                             spec->section));
  Buffer body = {.arena = emission->arena};
  buffer_puts(&body, "#include \"" DEVICE_SUPPORT "\"\n");
  write_related_includes(&body, spec);
  buffer_puts(&body, "\n#if PTXSPEC_HAS_WRAPPERS\n");
  const Isa *isa = &emission->model->isa;
  Variants variants = with_wrappers(emission->arena, spec->variants);
  write_longer_lists(&body, variants);
  NamedRequirements requirements =
      name_requirements(emission->arena, isa, variants);
  write_target_check(&body, &requirements);
  VEC_EACH(const NamedRequirement *, requirement, requirements.list) {
    write_guard(&body, isa, requirement);
  }
  VEC_EACH(const Form *, form, spec->forms) {
    write_form(&body, form, &requirements);
  }
  buffer_puts(&body, "\n#endif // PTXSPEC_HAS_WRAPPERS\n");
  write_spec_body(out, "header", spec->identifier, &body);
}
