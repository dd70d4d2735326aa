// Gathers the bindings whose `selected` differs from their availability in the
// same way, and describes each such difference.
#include "query/disagreements.h"

#include "base/text.h"
#include "emit/docs/markup.h"
#include "emit/docs/names.h"
#include "lower/ir.h"

typedef struct Disagreement {
  const Binding *first;
  Strings intrinsics; // Without their prefix.
  size_t variant_count;
  bool is_partial; // Some variants of these intrinsics are not concerned.
} Disagreement;

typedef VEC(Disagreement) Disagreements;

static bool differ_alike(const Binding *a, const Binding *b) {
  return a->selected == b->selected &&
         a->variant->availability == b->variant->availability &&
         text_same(a->selected_because, b->selected_because);
}

static Disagreement *disagreement_of(Arena *arena, Disagreements *all,
                                     const Binding *binding) {
  VEC_EACH_REF(Disagreement *, known, *all) {
    if (differ_alike(known->first, binding))
      return known;
  }
  VEC_PUSH(arena, all, (Disagreement){.first = binding});
  return &VEC_LAST(*all);
}

static void add_binding(Arena *arena, Disagreements *all,
                        const Binding *binding) {
  Disagreement *found = disagreement_of(arena, all, binding);
  const char *name = short_name(binding->intrinsic->name);
  found->variant_count++;
  if (found->intrinsics.count > 0 && VEC_LAST(found->intrinsics) == name)
    return;
  VEC_PUSH(arena, &found->intrinsics, name);
  VEC_EACH(const Binding *, sibling, binding->intrinsic->bindings) {
    found->is_partial |= !differ_alike(sibling, binding);
  }
}

static const char *direction(const Isa *isa, const Binding *binding) {
  const Availability *legal = binding->variant->availability;
  const Availability *both = availability_and(isa, legal, binding->selected);
  if (both == legal)
    return "laxer";
  return both == binding->selected ? "stricter" : "both laxer and stricter";
}

static const char *describe(Arena *arena, const Isa *isa,
                            const Disagreement *disagreement) {
  const Binding *first = disagreement->first;
  Strings names = names_as_products(arena, disagreement->intrinsics);
  VEC_EACH_REF(const char **, name, names) { *name = prose_code(arena, *name); }
  const char *example =
      disagreement->is_partial
          ? text_format(arena, ", %s %s",
                        disagreement->variant_count > 1 ? "such as" : "namely",
                        prose_code(arena, first->variant->mnemonic))
          : "";
  return text_format(
      arena, "%s (%zu variant%s%s): llc is %s. It wants %s, and ptxas %s. %s",
      text_join(arena, names, ", "), disagreement->variant_count,
      plural(disagreement->variant_count), example, direction(isa, first),
      prose_code(arena, first->selected->requirement),
      prose_code(arena, first->variant->availability->requirement),
      prose_of_doc(arena,
                   first->selected_because ? first->selected_because : ""));
}

void write_disagreements(Buffer *out, const Model *model) {
  Arena *arena = out->arena;
  Buffer sections = {.arena = arena};
  Markup markup = {.out = &sections,
                   .arena = arena,
                   .is_markdown = true,
                   .section_level = 2};
  size_t differing = 0;
  size_t total = 0;
  VEC_EACH(const Spec *, spec, model->specs) {
    Disagreements all = {0};
    VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
      total += intrinsic->bindings.count;
      VEC_EACH(const Binding *, binding, intrinsic->bindings) {
        if (binding->selected != binding->variant->availability)
          add_binding(arena, &all, binding);
      }
    }
    Strings items = {0};
    VEC_EACH_REF(const Disagreement *, disagreement, all) {
      differing += disagreement->variant_count;
      VEC_PUSH(arena, &items, describe(arena, &model->isa, disagreement));
    }
    if (items.count > 0)
      markup_heading(&markup, HEADING_SECTION, spec->name);
    markup_bullets(&markup, items);
  }
  buffer_line(out,
              "They disagree on %zu of %zu binding%s of a variant to an "
              "intrinsic.",
              differing, total, plural(total));
  buffer_puts(out, buffer_text(&sections));
}
