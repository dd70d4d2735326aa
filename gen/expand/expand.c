// Drives expansion. Every form is planned before any is expanded, so that an
// oversized compilation is rejected before any variant is built.
#include "expand/expand.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/utf8.h"
#include "expand/intrinsics.h"
#include "expand/relevance.h"

// A spec's stem is copied unescaped into paths, comments and #includes.
static bool is_safe_stem(const char *stem) {
  enum { LONGEST_STEM = 100, FIRST_LETTER = 0xC0, PUNCTUATION = 0x2000 };
  size_t size = strlen(stem);
  for (size_t at = 0; at < size;) {
    uint32_t c = 0;
    size_t length = utf8_decode(stem + at, size - at, &c);
    bool is_letter = c < 0x80 ? is_word_char(stem[at])
                              : c >= FIRST_LETTER && c >> 8 != PUNCTUATION >> 8;
    if (length == 0 || !(is_letter || (at > 0 && strchr(" -.+", stem[at]))))
      return false;
    at += length;
  }
  return size > 0 && size <= LONGEST_STEM;
}

// Letters outside ASCII are spelled as "u00e9", so that their stems differ.
static const char *stem_identifier(Arena *arena, const char *stem) {
  Buffer ascii = {.arena = arena};
  for (size_t at = 0, size = strlen(stem); at < size;) {
    uint32_t c = 0;
    size_t length = utf8_decode(stem + at, size - at, &c);
    buffer_printf(&ascii, length > 1 ? "u%04x" : "%c", c);
    at += length ? length : 1;
  }
  return text_identifier(arena, buffer_text(&ascii));
}

static Spec *start_spec(Expander *expander, const Unit *unit, Map *stems) {
  Arena *arena = expander->arena;
  const char *file_name = path_name(unit->path);
  const FileNode *file = unit->file;
  Span start = {file->source, 0, 0};
  Spec *spec = NEW(arena, Spec);
  spec->source = file->source;
  spec->section = spec->name =
      text_copy(arena, file_name, strlen(file_name) - strlen(SPEC_EXTENSION));
  spec->identifier = stem_identifier(arena, spec->name);
  if (!is_safe_stem(spec->name)) {
    report_error(expander->diagnostics, start, "invalid-name",
                 "a spec's file name starts with a letter, a digit or '_', and "
                 "has at most 100 bytes of those, spaces, '-', '.' and '+'");
    return NULL;
  }
  const Spec *other = map_add(stems, text_upper(arena, spec->identifier), spec);
  if (other) {
    add_note(report_error(expander->diagnostics, start, "duplicate-stem",
                          "two specs would give outputs named '%s'",
                          spec->name),
             (Span){other->source, 0, 0}, "the other is this file");
    return NULL;
  }
  VEC_EACH(Word, section, file->sections) {
    spec->section = section.text;
    if (section_index > 0)
      add_note(report_error(expander->diagnostics, section.span,
                            "duplicate-statement", "a file has one 'section'"),
               file->sections.items[0].span, "the first is here");
    else if (!*section.text || strchr(section.text, '\n'))
      report_error(expander->diagnostics, section.span, "invalid-text",
                   "a section is one line of text");
  }
  return spec;
}

static void link_statements(Plan *plan) {
  Statements statements = plan->node->statements;
  for (uint32_t i = statements.count; i-- > 0;) {
    Statement *statement = statements.items[i];
    statement->next_of_kind = plan->first_of_kind[statement->kind];
    plan->first_of_kind[statement->kind] = statement;
  }
}

static void find_syntax(Plan *plan) {
  VEC_EACH(const Statement *, statement, plan->node->statements) {
    if (statement->kind != STATEMENT_SYNTAX &&
        statement->kind != STATEMENT_DECLARED)
      continue;
    if (plan->syntax)
      add_note(plan_error(plan, statement->span, "duplicate-statement",
                          "a form has one 'syntax' or 'declared'"),
               plan->syntax->span, "the first is here");
    plan->syntax = statement;
  }
  if (!plan->syntax)
    plan_error(plan, plan->form->span, "no-syntax",
               "the form '%s' has no 'syntax'", plan->form->name);
  else if (plan->syntax->kind == STATEMENT_DECLARED && !plan->is_broken)
    plan->syntax = declared_syntax(plan, plan->syntax);
}

static Plan *plan_form(Expander *expander, const Scope *scope, const Spec *spec,
                       const FormNode *node) {
  Plan *plan = NEW(expander->arena, Plan);
  *plan = (Plan){.expander = expander,
                 .scope = scope,
                 .node = node,
                 .form = NEW(expander->arena, Form),
                 .is_broken = node->is_broken};
  *plan->form =
      (Form){.name = node->name.text, .spec = spec, .span = node->name.span};
  link_statements(plan);
  if (!plan->is_broken)
    find_syntax(plan);
  if (plan->is_broken)
    return plan;
  plan_variables(plan);
  // Past the limit, every further variable would seem unknown.
  if (expander->diagnostics->is_past_limit)
    return plan;
  plan_dimensions(plan);
  if (!expander->diagnostics->is_past_limit)
    resolve_statements(plan);
  if (!plan->is_broken && plan->option_variables)
    plan_options(plan);
  return plan;
}

// Returns false as soon as a limit is exceeded.
static bool plan_specs(Expander *expander, Units units, FormFilter filter,
                       Workload *workload) {
  Map stems = {.arena = expander->arena};
  VEC_EACH(const Unit *, unit, units) {
    const Spec *spec = start_spec(expander, unit, &stems);
    if (!spec)
      continue;
    VEC_PUSH(expander->arena, &expander->model->specs, spec);
    const Scope *scope = scope_of(expander, unit);
    Plans plans = {0};
    VEC_EACH(const FormNode *, node, unit->file->forms) {
      Plan *plan = plan_form(expander, scope, spec, node);
      if (expander->diagnostics->is_past_limit)
        return false;
      VEC_PUSH(expander->arena, &plans, plan);
    }
    add_relevant_plans(workload, plans, filter);
  }
  return true;
}

// Casting away const is safe: this file created the specs and rules, and they
// are const only for the model's readers.
static void add_form(Expander *expander, const Form *form) {
  Spec *spec = (Spec *)form->spec;
  VEC_PUSH(expander->arena, &spec->forms, form);
  VEC_EACH(const Variant *, variant, form->variants) {
    VEC_PUSH(expander->arena, &spec->variants, variant);
    VEC_PUSH(expander->arena, &expander->model->variants, variant);
  }
}

static void add_intrinsic(Expander *expander, const IntrinsicDraft *draft) {
  const Intrinsic *intrinsic = &draft->intrinsic;
  const Intrinsic *other =
      map_add(&expander->model->intrinsics_by_name, intrinsic->name, intrinsic);
  if (other && other->spec != intrinsic->spec) {
    add_note(report_error(expander->diagnostics, intrinsic->span,
                          "duplicate-intrinsic", "'%s' is bound in two files",
                          intrinsic->name),
             other->span, "the other is here");
    return;
  }
  if (!draft->is_settled)
    return;
  VEC_PUSH(expander->arena, &draft->rule->intrinsics, intrinsic);
  VEC_PUSH(expander->arena, &((Spec *)intrinsic->spec)->intrinsics, intrinsic);
  VEC_PUSH(expander->arena, &expander->model->intrinsics, intrinsic);
}

// The plans of one spec. No intrinsic spans two specs, so the specs can be
// expanded in parallel.
typedef struct SpecExpansion {
  Expander expander;
  Plans plans;
} SpecExpansion;

static void expand_spec(Expander *expander, Plans plans) {
  VEC_EACH(Plan *, plan, plans) {
    plan->expander = expander;
    if (!plan->is_broken)
      expand_form(plan);
    if (expander->diagnostics->is_past_limit)
      return;
  }
  VEC_EACH(IntrinsicDraft *, draft, expander->drafts) {
    draft->is_settled =
        settle_signature(expander, draft) && settle_block(expander, draft);
  }
}

static void expand_part(void *parts, size_t index, Diagnostics *diagnostics) {
  SpecExpansion *part = (SpecExpansion *)parts + index;
  Expander *expander = &part->expander;
  expander->diagnostics = diagnostics;
  expander->arena = diagnostics->arena;
  Arena passing = {0};
  expander->passing = &passing;
  expander->scratch = (Buffer){.arena = expander->passing};
  expander->drafts_by_name.arena = expander->passing;
  expand_spec(expander, part->plans);
  arena_release(&passing);
  expander->passing = NULL;
}

// Returns false if a limit is exceeded.
static bool expand_plans(Expander *expander, Plans plans) {
  VEC(SpecExpansion) parts = {0};
  VEC_EACH(Plan *, plan, plans) {
    if (plan_index == 0 ||
        plan->form->spec != plans.items[plan_index - 1]->form->spec)
      VEC_PUSH(expander->arena, &parts, (SpecExpansion){.expander = *expander});
    VEC_PUSH(expander->arena, &VEC_LAST(parts).plans, plan);
  }
  run_parts(expander->diagnostics, parts.count, core_count(), expand_part,
            parts.items);
  if (expander->diagnostics->is_past_limit)
    return false;
  VEC_EACH(const Plan *, plan, plans) { add_form(expander, plan->form); }
  VEC_EACH(SpecExpansion, part, parts) {
    VEC_EACH(const IntrinsicDraft *, draft, part.expander.drafts) {
      add_intrinsic(expander, draft);
    }
  }
  return true;
}

static bool read_always_visible(Expander *expander, Loader *loader) {
  const Unit *targets = load_always_visible(loader, "targets" SPEC_EXTENSION);
  const Unit *prelude = load_always_visible(loader, "prelude" SPEC_EXTENSION);
  if (!targets->file || !prelude->file ||
      !read_isa(expander, loader, targets, prelude))
    return false;
  expander->everywhere =
      availability_of_clause(&expander->model->isa, (Clause){0});
  make_always_visible(expander, targets);
  make_always_visible(expander, prelude);
  return true;
}

Model *expand_specs(Loader *loader, FormFilter filter, uint32_t max_product) {
  Arena *arena = loader->diagnostics->arena;
  Model *model = NEW(arena, Model);
  model->files_read = loader->files_read;
  Expander expander = {.arena = arena,
                       .diagnostics = loader->diagnostics,
                       .model = model,
                       .scopes = {.arena = arena},
                       .scratch = {.arena = arena}};
  if (loader->diagnostics->is_past_limit ||
      !read_always_visible(&expander, loader))
    return NULL;

  Workload workload = {.max_product = max_product};
  if (!plan_specs(&expander, loader->specs, filter, &workload) ||
      !check_workload(&workload))
    return NULL;
  model->intrinsics_by_name = (Map){.arena = arena};
  if (!expand_plans(&expander, workload.plans))
    return NULL;
  return model;
}
