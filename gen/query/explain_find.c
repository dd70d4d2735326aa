// Works out what kind of name was typed, and finds its variants.
#include "query/explain_match.h"

#include "base/text.h"
#include "emit/upstream/upstream.h"

#include <strings.h>

#define BLANKS " \t\r\n"

// The namespaces of names: what each starts with, and what ends its words.
typedef enum NameKind {
  NAME_INTRINSIC,
  NAME_RECORD,
  NAME_BUILTIN,
  NAME_WRAPPER,
  NAME_PTX
} NameKind;

static const struct {
  const char *prefix, *noun;
  char separator;
} name_kinds[] = {
    [NAME_INTRINSIC] = {INTRINSIC_PREFIX, "intrinsic", '.'},
    [NAME_RECORD] = {"int_nvvm_", "intrinsic's record", '_'},
    [NAME_BUILTIN] = {"__nvvm_", "builtin", '_'},
    [NAME_WRAPPER] = {"ptx_", "wrapper", '_'},
    [NAME_PTX] = {"", "instruction", '.'},
};

typedef struct Query {
  NameKind kind;
  const char *name;
  const char *rest; // What was typed after the name.
} Query;

static size_t name_size(const char *text) {
  size_t size = 0;
  while (is_word_char(text[size]) || text[size] == '.' || text[size] == ':' ||
         (unsigned char)text[size] >= 0x80)
    size++;
  return size;
}

// Skips an asm statement's start, its quote, a block's brace and a guard such
// as
// `@!p`.
static const char *skip_to_mnemonic(const char *text) {
  const char *quote = strchr(text, '"');
  const char *keyword = text + strspn(text, BLANKS "_");
  if (quote && text_starts_with(keyword, "asm"))
    text = quote;
  text += strspn(text, BLANKS "\"'`{");
  const char *after_word = text + strcspn(text, BLANKS);
  if (*text == '@' && after_word[strspn(after_word, BLANKS)])
    return after_word + strspn(after_word, BLANKS);
  return text + (*text == '@');
}

static Query query_at(Arena *arena, NameKind kind, const char *start) {
  size_t size = name_size(start);
  return (Query){kind, text_copy(arena, start, size), start + size};
}

// Of the names in a call or a declaration, the first of a known kind counts.
static Query read_query(Arena *arena, const char *typed) {
  const char *start = skip_to_mnemonic(typed);
  Query ptx = query_at(arena, NAME_PTX, start);
  if (text_starts_with(ptx.name, "nvvm."))
    return query_at(arena, NAME_INTRINSIC,
                    text_format(arena, "llvm.%s", start));
  for (const char *at = start; *at; at += name_size(at) ? name_size(at) : 1) {
    for (NameKind kind = 0; kind < NAME_PTX; kind++) {
      const char *prefix = name_kinds[kind].prefix;
      if (strncasecmp(at, prefix, strlen(prefix)) == 0)
        return query_at(arena, kind, at);
    }
    if (strchr(ptx.name, '.') && !strchr(ptx.rest, '='))
      break; // The rest is its operands.
  }
  return ptx;
}

// The variant's names of one kind. An intrinsic has several.
static void add_names(Arena *arena, Strings *names, const Variant *variant,
                      NameKind kind) {
  if (kind == NAME_PTX || kind == NAME_WRAPPER) {
    VEC_PUSH(arena, names,
             kind == NAME_PTX ? variant->mnemonic : variant->c_name);
    return;
  }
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

static Lookup find_by_name(Arena *arena, const Model *model, Query query) {
  Lookup lookup = {0};
  Strings names = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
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

static Lookup find_by_ir_or_form(Arena *arena, const Model *model,
                                 const char *typed) {
  typed += strspn(typed, BLANKS);
  size_t size = strlen(typed);
  while (size > 0 && strchr(BLANKS, typed[size - 1]))
    size--;
  const char *text = text_copy(arena, typed, size);
  Lookup lookup = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    if (text_same(variant->ir, text) || text_equal(variant->form->name, text))
      VEC_PUSH(arena, &lookup.variants, variant);
  }
  return lookup;
}

static void report_not_found(Diagnostics *diagnostics, const Model *model,
                             Query query, const char *typed) {
  Arena *arena = diagnostics->arena;
  Diagnostic *error =
      report(diagnostics, SEVERITY_ERROR, NO_SPAN, "not-found",
             "the specs have no %s '%.200s'", name_kinds[query.kind].noun,
             *query.name ? query.name : typed);
  const char *prefix = name_kinds[query.kind].prefix;
  Strings names = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    add_names(arena, &names, variant, query.kind);
  }
  VEC_EACH_REF(const char **, name, names) { *name += strlen(prefix); }
  Strings nearest = explain_nearest(arena, query.name + strlen(prefix), names,
                                    name_kinds[query.kind].separator);
  VEC_EACH(const char *, name, nearest) {
    add_note(error, NO_SPAN, "did you mean '%s%s'?", prefix, name);
  }
  if (nearest.count == 0)
    add_note(error, NO_SPAN,
             "`ptxspec list --name TEXT` finds a part of a name");
}

Strings explain_beginnings(Arena *arena, const char *typed) {
  Query query = read_query(arena, typed);
  Strings beginnings = {0};
  VEC_PUSH(arena, &beginnings,
           query.name + strlen(name_kinds[query.kind].prefix));
  // Plain IR is matched as a whole.
  VEC_PUSH(arena, &beginnings, typed + strspn(typed, BLANKS));
  return beginnings;
}

Lookup explain_find(Diagnostics *diagnostics, const Model *model,
                    const char *typed) {
  Arena *arena = diagnostics->arena;
  Query query = read_query(arena, typed);
  Lookup lookup = query.kind == NAME_PTX
                      ? explain_find_ptx(arena, model, query.name, query.rest)
                      : find_by_name(arena, model, query);
  if (lookup.variants.count == 0)
    lookup = find_by_old_name(arena, model, query);
  if (lookup.variants.count == 0)
    lookup = find_by_ir_or_form(arena, model, typed);
  if (lookup.variants.count == 0)
    report_not_found(diagnostics, model, query, typed);
  return lookup;
}
