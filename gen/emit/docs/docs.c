// The `docs` output: one section per spec, with one entry per form. An entry
// has a title, the syntax, an overview and the semantics.
#include "emit/docs/docs.h"

#include "base/text.h"
#include "emit/docs/entry.h"
#include "emit/docs/names.h"
#include "emit/emitters.h"
#include "lower/ir.h"

enum {
  UPSTREAM_SECTION_LEVEL = 3,
  MOST_TITLE_NAMES = 3,
  VARIANTS_A_SCRATCH = 256
};

static Entry entry_of(const Markup *markup, const Isa *isa, const Form *form) {
  Arena *arena = markup->arena;
  Variants variants = form_variants_or_stand_ins(arena, form);
  Entry entry = {.markup = markup,
                 .arena = arena,
                 .isa = isa,
                 .form = form,
                 .variants = variants,
                 .axes = axes_of(arena, variants, AXES_SPELLED)};
  Map seen = {.arena = arena};
  VEC_EACH(const Variant *, variant, variants) {
    if (!variant_is_shown(variant))
      continue;
    VEC_PUSH(arena, &entry.shown, variant);
    entry.has_ir |= variant->ir != NULL;
    entry.has_unbound |= variant->bindings.count == 0;
    VEC_EACH(const Binding *, binding, variant->bindings) {
      VEC_PUSH(arena, &entry.bindings, binding);
      if (!map_add(&seen, binding->intrinsic->name, binding))
        VEC_PUSH(arena, &entry.intrinsics, binding->intrinsic);
    }
  }
  return entry;
}

// An entry is titled after its intrinsics. It is titled after its PTX if it has
// none, or if it has plain IR and some variant has no intrinsic.
static const char *entry_title(const Entry *entry) {
  Arena *arena = entry->arena;
  bool is_by_ptx =
      entry->intrinsics.count == 0 || (entry->has_ir && entry->has_unbound);
  Strings names = {0};
  if (is_by_ptx) {
    VEC_EACH(const Variant *, variant, entry->variants) {
      VEC_PUSH(arena, &names, variant->mnemonic);
    }
  } else {
    VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
      VEC_PUSH(arena, &names, short_name(intrinsic->name));
    }
  }
  Strings globs = names_as_globs(arena, names), quoted = {0};
  VEC_EACH(const char *, glob, globs) {
    if (glob_index <= MOST_TITLE_NAMES)
      VEC_PUSH(arena, &quoted,
               glob_index == MOST_TITLE_NAMES
                   ? "others"
                   : text_format(arena, "'" CODE("%s%s") "'",
                                 is_by_ptx ? "" : INTRINSIC_PREFIX, glob));
  }
  return text_format(arena, "%s%s", text_series(arena, quoted, "and"),
                     is_by_ptx ? " in PTX" : "");
}

// A title that an earlier entry has gets the form's name too.
static void write_title(const Entry *entry, Map *titles) {
  const char *title = entry_title(entry);
  if (map_add(titles, text_copy(titles->arena, title, strlen(title)), titles))
    title =
        text_format(entry->arena, "%s (%s)", title,
                    text_replace(entry->arena, entry->form->name, "_", " "));
  markup_heading(entry->markup, HEADING_ENTRY, title);
}

// Whether the prose already mentions every code span of the condition.
static bool names_condition(Arena *arena, const char *prose,
                            const char *condition) {
  Strings pieces = text_split(arena, condition, *CODE_MARK);
  for (uint32_t at = 1; at < pieces.count; at += 2)
    if (!strstr(prose, prose_code(arena, pieces.items[at])))
      return false;
  return true;
}

static void write_conditional_doc(const Entry *entry, const Doc *doc) {
  static const char applies[] = "applies";
  Arena *arena = entry->arena;
  const char **outcomes = entry_outcomes(entry);
  VEC_EACH(const Variant *, variant, entry->variants) {
    outcomes[variant_index] = "does not";
    VEC_EACH(const Doc *, own, variant->docs) {
      if (own == doc)
        outcomes[variant_index] = applies;
    }
  }
  const char *prose = prose_of_doc(arena, doc->text);
  Cases cases = cases_of(&entry->axes, outcomes);
  VEC_EACH(Case, it, cases) {
    if (it.outcome != applies)
      continue;
    if (!it.condition || !names_condition(arena, prose, it.condition))
      prose = case_sentence(arena, cases, it, prose);
    markup_paragraphs(entry->markup, prose);
  }
}

static void write_entry(const Entry *entry, Map *titles) {
  write_title(entry, titles);
  markup_heading(entry->markup, HEADING_PART, "Syntax:");
  write_syntax(entry);
  markup_heading(entry->markup, HEADING_PART, "Overview:");
  VEC_EACH(const Doc *, doc, entry->form->docs) {
    if (doc->is_conditional)
      write_conditional_doc(entry, doc);
    else
      markup_paragraphs(entry->markup, prose_of_doc(entry->arena, doc->text));
  }
  write_mapping(entry);
  write_synonyms(entry);
  write_options(entry);
  markup_heading(entry->markup, HEADING_PART, "Semantics:");
  write_semantics(entry);
}

static void write_entries(Markup markup, const Isa *isa, const Spec *spec,
                          Placement placement) {
  Map titles = {.arena = markup.arena};
  Arena scratch = {0};
  markup.arena = &scratch;
  size_t variants_held = 0;
  VEC_EACH(const Form *, form, spec->forms) {
    if (form->variants.count == 0 && form->rules.count == 0)
      continue;
    Entry entry = entry_of(&markup, isa, form);
    entry.placement = placement;
    write_entry(&entry, &titles);
    variants_held += entry.variants.count;
    if (variants_held >= VARIANTS_A_SCRATCH) {
      arena_release(&scratch);
      variants_held = 0;
    }
  }
  arena_release(&scratch);
}

static Markup markup_for(Buffer *out, const LlvmRelease *llvm) {
  return (Markup){out, out->arena, llvm->has_markdown_docs,
                  UPSTREAM_SECTION_LEVEL};
}

void docs_write_section(Buffer *out, const LlvmRelease *llvm,
                        const Spec *spec) {
  Markup markup = markup_for(out, llvm);
  markup_heading(&markup, HEADING_SECTION, spec->section);
}

void docs_write_entries(Buffer *out, const Isa *isa, const LlvmRelease *llvm,
                        const Spec *spec, bool has_upgrade) {
  write_entries(markup_for(out, llvm), isa, spec,
                (Placement){.is_in_tree = true, .has_upgrade = has_upgrade});
}

const char *docs_path(Arena *arena, const LlvmRelease *llvm, const Spec *spec) {
  return text_format(arena, "%s/%s.%s", emitters[OUTPUT_DOCS].folder,
                     spec->name, llvm->has_markdown_docs ? "md" : "rst");
}

void emit_docs(Emission *emission, const Spec *spec) {
  const LlvmRelease *llvm = emission->llvm;
  Buffer *out = emit_file(emission, spec, llvm->has_markdown_docs ? "%" : "..",
                          "%s", docs_path(emission->arena, llvm, spec));
  Markup markup = markup_for(out, llvm);
  markup.section_level = 1; // MyST requires a document to start at level 1.
  markup_heading(&markup, HEADING_SECTION, spec->section);
  write_entries(markup, &emission->model->isa, spec, (Placement){0});
}
