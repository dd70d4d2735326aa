// Gathers the bindings whose `selected` differs from their availability in the
// same way, and describes each such difference. Then it does so for the
// variants that ptxas accepts where the manual does not promise them.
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
         !a->variant->accepted_because == !b->variant->accepted_because &&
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

static const char *products_text(Arena *arena, Strings names) {
  return text_join(arena, names_as_code(arena, names), ", ");
}

static const char *describe(Arena *arena, const Isa *isa,
                            const Disagreement *disagreement) {
  const Binding *first = disagreement->first;
  const char *example =
      disagreement->is_partial
          ? text_format(arena, ", %s %s",
                        disagreement->variant_count > 1 ? "such as" : "namely",
                        prose_code(arena, first->variant->mnemonic))
          : "";
  return text_format(
      arena, "%s (%zu variant%s%s): llc is %s. It wants %s, and %s %s. %s",
      products_text(arena, disagreement->intrinsics),
      disagreement->variant_count, plural(disagreement->variant_count), example,
      direction(isa, first), prose_code(arena, first->selected->summary),
      first->variant->accepted_because ? "the manual" : "ptxas",
      prose_code(arena, first->variant->availability->summary),
      prose_of_doc(arena,
                   first->selected_because ? first->selected_because : ""));
}

// The variants of one form that ptxas accepts on the same targets and for the
// same reason.
typedef struct Leniency {
  const Variant *first;
  Strings mnemonics;
  size_t variant_count;
} Leniency;

typedef VEC(Leniency) Leniencies;

static Leniency *leniency_of(Arena *arena, Leniencies *all,
                             const Variant *variant) {
  VEC_EACH_REF(Leniency *, known, *all) {
    const Variant *first = known->first;
    if (first->accepted == variant->accepted &&
        first->availability == variant->availability &&
        text_equal(first->accepted_because, variant->accepted_because))
      return known;
  }
  VEC_PUSH(arena, all, (Leniency){.first = variant});
  return &VEC_LAST(*all);
}

static void add_leniencies(Arena *arena, Strings *items, const Form *form) {
  Leniencies all = {0};
  VEC_EACH(const Variant *, variant, form->variants) {
    if (!variant->accepted_because)
      continue;
    Leniency *leniency = leniency_of(arena, &all, variant);
    strings_add(arena, &leniency->mnemonics, variant->mnemonic);
    leniency->variant_count++;
  }
  VEC_EACH(Leniency, it, all) {
    VEC_PUSH(
        arena, items,
        text_format(
            arena,
            "%s (%zu variant%s of %s): ptxas wants %s, and the manual %s. %s",
            products_text(arena, it.mnemonics), it.variant_count,
            plural(it.variant_count), prose_code(arena, form->name),
            prose_code(arena, it.first->accepted->summary),
            prose_code(arena, it.first->availability->summary),
            prose_of_doc(arena, it.first->accepted_because)));
  }
}

static void write_leniencies(const Markup *markup, const Model *model) {
  Strings items = {0};
  VEC_EACH(const Spec *, spec, model->specs) {
    VEC_EACH(const Form *, form, spec->forms) {
      add_leniencies(markup->arena, &items, form);
    }
  }
  if (items.count > 0)
    markup_heading(markup, HEADING_SECTION,
                   "Where ptxas accepts more than the manual");
  markup_bullets(markup, items);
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
      if (intrinsic_is_only_declared(intrinsic))
        continue;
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
  write_leniencies(&markup, model);
  buffer_line(out,
              "They disagree on %zu of %zu binding%s of a variant to an "
              "intrinsic.",
              differing, total, plural(total));
  buffer_puts(out, buffer_text(&sections));
}
