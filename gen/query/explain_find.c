// Works out what kind of name was typed, and finds its variants.
#include "query/explain.h"

#include "base/text.h"
#include "emit/upstream/upstream.h"
#include "ptx/nearest.h"
#include "query/explain_ptx.h"

#include <strings.h>

#define BLANKS " \t\r\n"

typedef enum NameKind {
  NAME_INTRINSIC,
  NAME_RECORD,
  NAME_BUILTIN,
  NAME_WRAPPER,
  NAME_PTX
} NameKind;

// What each kind of name starts with, and what separates its words. The empty
// prefix fits any name, so it comes last.
static const struct {
  const char *prefix, *noun;
  char separator;
} name_kinds[] = {
    [NAME_INTRINSIC] = {INTRINSIC_PREFIX, "intrinsic", '.'},
    [NAME_RECORD] = {RECORD_PREFIX, "intrinsic's record", '_'},
    [NAME_BUILTIN] = {BUILTIN_PREFIX, "builtin", '_'},
    [NAME_WRAPPER] = {WRAPPER_PREFIX, "wrapper", '_'},
    [NAME_PTX] = {"", "instruction", '.'},
};

typedef struct Query {
  NameKind kind;
  const char *name;
  PastedPtx pasted; // Only for NAME_PTX, whose `name` is the first mnemonic.
} Query;

static size_t name_size(const char *text) {
  size_t size = 0;
  while (is_word_char(text[size]) || text[size] == '.' || text[size] == ':' ||
         (unsigned char)text[size] >= 0x80)
    size++;
  return size;
}

static NameKind kind_of_name(const char *name) {
  NameKind kind = 0;
  while (strncasecmp(name, name_kinds[kind].prefix,
                     strlen(name_kinds[kind].prefix)) != 0)
    kind++;
  return kind;
}

// In a pasted call or declaration, the query is the first name that has a known
// prefix. PTX is recognised before that, since a register may have such a name.
static Query read_query(Arena *arena, const char *typed) {
  PastedPtx pasted = explain_read_ptx(arena, typed);
  Query ptx = {NAME_PTX, "", pasted};
  if (pasted.instructions.count > 0)
    ptx.name = pasted.instructions.items[0].mnemonic;
  const char *start = typed + strspn(typed, BLANKS "\"'`@");
  if (text_starts_with(start, "nvvm."))
    return read_query(arena, text_concat(arena, "llvm.", start));
  if (pasted.is_asm || (strchr(ptx.name, '.') && !strchr(typed, '=') &&
                        kind_of_name(ptx.name) == NAME_PTX))
    return ptx;
  for (const char *at = start; *at; at += name_size(at) ? name_size(at) : 1) {
    if (kind_of_name(at) != NAME_PTX)
      return (Query){.kind = kind_of_name(at),
                     .name = text_copy(arena, at, name_size(at))};
  }
  return ptx;
}

// Returns the model's variants, and then the stand-ins of its declared
// intrinsics.
static Variants all_entries(Arena *arena, const Model *model) {
  Variants entries = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    VEC_PUSH(arena, &entries, variant);
  }
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      const Variant *variant = binding->variant;
      if (variant->form->declared_because &&
          binding == variant->bindings.items[0])
        VEC_PUSH(arena, &entries, variant);
    }
  }
  return entries;
}

// Adds the variant's names of one kind. It adds none for NAME_PTX, since the
// matcher looks those up.
static void add_names(Arena *arena, Strings *names, const Variant *variant,
                      NameKind kind) {
  if (kind == NAME_WRAPPER && variant->has_wrapper)
    VEC_PUSH(arena, names, variant->c_name);
  if (kind == NAME_WRAPPER && variant->has_wrapper && variant->options)
    VEC_PUSH(arena, names, text_concat(arena, variant->c_name, WITH_OPTIONS));
  VEC_EACH(const Binding *, binding, variant->bindings) {
    const Intrinsic *intrinsic = binding->intrinsic;
    if (kind == NAME_RECORD)
      VEC_PUSH(arena, names, intrinsic->record);
    if (kind == NAME_BUILTIN && intrinsic->builtin)
      VEC_PUSH(arena, names, intrinsic->builtin);
    if (kind == NAME_INTRINSIC) {
      VEC_PUSH(arena, names, intrinsic->name);
      VEC_PUSH(arena, names, ir_callee(arena, binding));
    }
  }
}

static Lookup find_by_name(Arena *arena, Variants entries, Query query) {
  Lookup lookup = {0};
  Strings names = {0};
  VEC_EACH(const Variant *, variant, entries) {
    names.count = 0;
    add_names(arena, &names, variant, query.kind);
    VEC_EACH(const char *, name, names) {
      if (query.kind == NAME_WRAPPER ? strcasecmp(name, query.name) == 0
                                     : text_equal(name, query.name)) {
        VEC_PUSH(arena, &lookup.variants, variant);
        break;
      }
    }
  }
  return lookup;
}

static bool had_name(Arena *arena, const Binding *binding, const char *name) {
  VEC_EACH(const char *, old_name, binding->intrinsic->old_names) {
    if (text_equal(name, old_name) ||
        text_equal(name, old_callee(arena, old_name, binding)))
      return true;
  }
  return false;
}

static Lookup find_by_old_name(Arena *arena, const Model *model, Query query) {
  Lookup lookup = {0};
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      if (had_name(arena, binding, query.name))
        VEC_PUSH(arena, &lookup.variants, binding->variant);
    }
    if (lookup.variants.count == 0)
      continue;
    VEC_PUSH(arena, &lookup.remarks,
             text_format(arena, "%s is an old name of %s.", query.name,
                         intrinsic->name));
    break;
  }
  return lookup;
}

static Lookup find_by_ir_or_form(Arena *arena, Variants entries,
                                 const char *typed) {
  typed += strspn(typed, BLANKS);
  size_t size = strlen(typed);
  while (size > 0 && strchr(BLANKS, typed[size - 1]))
    size--;
  const char *text =
      text_replace(arena, text_copy(arena, typed, size), "\n", IR_SEPARATOR);
  Lookup lookup = {0};
  VEC_EACH(const Variant *, variant, entries) {
    if (text_same(variant->ir, text) || text_equal(variant->form->name, text))
      VEC_PUSH(arena, &lookup.variants, variant);
  }
  return lookup;
}

void explain_suggest(Diagnostic *diagnostic, const char *prefix,
                     Strings nearest) {
  VEC_EACH(const char *, name, nearest) {
    add_note(diagnostic, NO_SPAN, "did you mean '%s%s'?", prefix, name);
  }
  if (nearest.count == 0)
    add_note(diagnostic, NO_SPAN,
             "`ptxspec list --name TEXT` finds a part of a name");
}

static Strings nearest_to(Arena *arena, const PtxMatcher *matcher,
                          Variants entries, Query query) {
  if (query.kind == NAME_PTX)
    return ptx_nearest_mnemonics(arena, matcher, query.name);
  size_t prefix_size = strlen(name_kinds[query.kind].prefix);
  Strings names = {0};
  VEC_EACH(const Variant *, variant, entries) {
    add_names(arena, &names, variant, query.kind);
  }
  VEC_EACH_REF(const char **, name, names) { *name += prefix_size; }
  return nearest_names(arena, query.name + prefix_size, names,
                       name_kinds[query.kind].separator);
}

// The PTX manual names an instruction by the start of its mnemonics. Returns
// false, and reports nothing, if `name` is not such a start.
static bool report_incomplete(Diagnostics *diagnostics, const Model *model,
                              const char *name) {
  Arena *arena = diagnostics->arena;
  const char *start =
      text_ends_with(name, ".") ? name : text_concat(arena, name, ".");
  Strings mnemonics = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    if (text_starts_with(variant->mnemonic, start))
      VEC_PUSH(arena, &mnemonics, variant->mnemonic);
  }
  if (mnemonics.count == 0)
    return false;
  Diagnostic *error = report(diagnostics, SEVERITY_ERROR, NO_SPAN, "not-found",
                             "'%s' is only the start of a mnemonic", name);
  explain_suggest(error, "", nearest_names(arena, name, mnemonics, '.'));
  add_note(error, NO_SPAN, "`ptxspec list --name '%s*'` lists them all", start);
  return true;
}

Strings explain_beginnings(Arena *arena, const char *typed) {
  Query query = read_query(arena, typed);
  Strings beginnings = {0};
  VEC_PUSH(arena, &beginnings,
           query.name + strlen(name_kinds[query.kind].prefix));
  VEC_EACH(PtxInstruction, instruction, query.pasted.instructions) {
    strings_add(arena, &beginnings, instruction.mnemonic);
  }
  // Plain IR is matched as a whole.
  VEC_PUSH(arena, &beginnings, typed + strspn(typed, BLANKS));
  return beginnings;
}

Lookups explain_find(Diagnostics *diagnostics, const Model *model,
                     const char *typed) {
  Arena *arena = diagnostics->arena;
  Query query = read_query(arena, typed);
  PtxMatcher *matcher = ptx_matcher(arena, model, MATCH_SKETCH);
  Lookups lookups = {0};
  if (explain_find_ptx(diagnostics, matcher, &query.pasted, &lookups))
    return lookups;
  Variants entries = all_entries(arena, model);
  Lookup lookup = find_by_name(arena, entries, query);
  if (lookup.variants.count == 0)
    lookup = find_by_old_name(arena, model, query);
  if (lookup.variants.count == 0)
    lookup = find_by_ir_or_form(arena, entries, typed);
  if (lookup.variants.count > 0) {
    VEC_PUSH(arena, &lookups, lookup);
    return lookups;
  }
  if (query.kind == NAME_PTX &&
      report_incomplete(diagnostics, model, query.name))
    return lookups;
  Diagnostic *error =
      report(diagnostics, SEVERITY_ERROR, NO_SPAN, "not-found",
             "the specs have no %s '%.200s'", name_kinds[query.kind].noun,
             *query.name ? query.name : typed);
  explain_suggest(error, name_kinds[query.kind].prefix,
                  nearest_to(arena, matcher, entries, query));
  return lookups;
}
