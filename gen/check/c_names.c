// Makes sure that each variant has a C name of its own. Enumerators and
// TableGen records are that name in capitals, so case is ignored.
#include "check/check.h"

#include "base/text.h"
#include "check/clashes.h"

static void report_namesake(Diagnostics *diagnostics, const Variant *variant,
                            const Variant *namesake) {
  // check_clashes reports those that ptxas cannot tell apart.
  if (variants_are_spelled_alike(variant, namesake))
    return;
  if (text_equal(variant->syntax, namesake->syntax)) {
    report_duplicate_spelling(diagnostics, variant, namesake);
    return;
  }
  Diagnostic *error =
      report_error(diagnostics, variant->form->syntax_span, "duplicate-c-name",
                   "'%s' gives the C name '%s', as another variant does",
                   variant->syntax, variant->c_name);
  note_other_variant(error, variant, namesake);
  add_note(error, NO_SPAN, "'wrapper \"name\";' gives it another");
}

// `c_names` maps each upper-case C name to its variant.
static void check_option_wrappers(Diagnostics *diagnostics, const Model *model,
                                  const Map *c_names) {
  VEC_EACH(const Variant *, variant, model->variants) {
    if (!variant->options || !variant->has_wrapper)
      continue;
    Arena *arena = c_names->arena;
    const char *name = text_concat(arena, variant->c_name, WITH_OPTIONS);
    const Variant *other = map_get(c_names, text_upper(arena, name));
    if (!other || !text_equal(other->c_name, name))
      continue;
    Diagnostic *error =
        report_error(diagnostics, other->form->syntax_span, "duplicate-c-name",
                     "'%s' gives the C name '%s', which is taken",
                     other->syntax, other->c_name);
    add_note(error, variant->form->syntax_span,
             "by the wrapper that gives options to '%s'", variant->syntax);
    add_note(error, NO_SPAN, "'wrapper \"name\";' gives it another");
  }
}

// Users never call a variant that has no wrapper, so its name may be changed.
static void rename_if_taken(Arena *arena, Map *c_names, Variant *variant) {
  const char *name = variant->c_name;
  for (uint32_t number = 2;
       map_add(c_names, text_upper(c_names->arena, name), variant); number++)
    name = text_format(arena, "%s_%u", variant->c_name, number);
  variant->c_name = name;
}

void settle_c_names(Diagnostics *diagnostics, const Model *model) {
  Arena passing = {0};
  Map c_names = {.arena = &passing};
  Variants unwrapped = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    if (!variant->has_wrapper) {
      VEC_PUSH(&passing, &unwrapped, variant);
      continue;
    }
    const Variant *namesake =
        map_add(&c_names, text_upper(&passing, variant->c_name), variant);
    if (namesake)
      report_namesake(diagnostics, variant, namesake);
  }
  check_option_wrappers(diagnostics, model, &c_names);
  // Casting away const is safe: no other check reads a C name.
  VEC_EACH(const Variant *, variant, unwrapped) {
    rename_if_taken(diagnostics->arena, &c_names, (Variant *)variant);
  }
  arena_release(&passing);
}
