// Warns when regenerating takes away a name that other code may use. The old
// names are read from the old host tables, headers and docs. C is read by its
// tokens, since a formatter may have reformatted it.
#include "write/changes.h"

#include "base/text.h"

#define SPACING " \t\r\n\\"

typedef struct Names {
  Arena *arena;
  Map known;
  Strings found; // Those that were not known.
} Names;

static void note_name(Names *names, const char *start, size_t size) {
  if (map_get_bytes(&names->known, start, size))
    return;
  const char *name = text_copy(names->arena, start, size);
  map_add(&names->known, name, name);
  VEC_PUSH(names->arena, &names->found, name);
}

static void find_builtins(Names *names, const char *text, size_t size) {
  for (const char *at = text; at < text + size; at += word_chars_at(at) + 1)
    if (text_starts_with(at, BUILTIN_PREFIX))
      note_name(names, at, word_chars_at(at));
}

// Reads adjacent string literals as one, and returns what follows them.
static const char *read_string(const char *at, Buffer *text) {
  while (*at == '"') {
    for (at++; *at && *at != '"'; at++) {
      at += *at == '\\' && at[1];
      buffer_putc(text, *at);
    }
    at += *at == '"';
    at += strspn(at, SPACING);
  }
  return at;
}

// A field of a table holds a wrapper, some intrinsics, or other text.
static void find_in_field(Names *names, const char *field) {
  if (!text_starts_with(field, INTRINSIC_PREFIX) &&
      !(text_starts_with(field, WRAPPER_PREFIX) &&
        !field[word_chars_at(field)]))
    return;
  Strings words = text_split(names->arena, field, ' ');
  VEC_EACH(const char *, word, words) { note_name(names, word, strlen(word)); }
}

// A header has wrappers as calls. A table has names as strings, and builtins in
// a comment. The comments of a header quote docs, which may name anything.
static void find_in_c(Names *names, const char *at, bool is_table) {
  Buffer field = {.arena = names->arena};
  while (*at) {
    size_t size = word_chars_at(at);
    if (text_starts_with(at, "//")) {
      size = strcspn(at, "\n");
      if (is_table)
        find_builtins(names, at, size);
    } else if (*at == '"') {
      buffer_truncate(&field, 0);
      size = (size_t)(read_string(at, &field) - at);
      if (is_table)
        find_in_field(names, buffer_text(&field));
    } else if (text_starts_with(at, WRAPPER_PREFIX) &&
               at[size + strspn(at + size, SPACING)] == '(') {
      note_name(names, at, size);
    }
    at += size ? size : 1;
  }
}

// The first release of ptxspec named builtins nowhere but in this paragraph of
// the docs.
static void find_in_docs(Names *names, const char *text) {
  for (; (text = strstr(text, "\nClang has the builtin")); text++) {
    const char *end = strstr(text, ".\n");
    find_builtins(names, text, end ? (size_t)(end - text) : 0);
  }
}

static void find_names(Names *names, OutputKind kind, const char *text) {
  if (kind == OUTPUT_DOCS)
    find_in_docs(names, text);
  else if (kind == OUTPUT_HEADER || kind == OUTPUT_TABLE)
    find_in_c(names, text, kind == OUTPUT_TABLE);
}

static void learn_names(Names *names, const Model *model) {
  VEC_EACH(const Variant *, variant, model->variants) {
    if (variant->has_wrapper)
      map_add(&names->known, variant->c_name, variant);
  }
  VEC_EACH(const Intrinsic *, intrinsic, model->intrinsics) {
    map_add(&names->known, intrinsic->name, intrinsic);
    if (intrinsic->builtin)
      map_add(&names->known, intrinsic->builtin, intrinsic);
    VEC_EACH(const char *, name, intrinsic->old_names) {
      map_add(&names->known, name, intrinsic);
    }
  }
}

static Strings vanished_names(const Emission *emission, Changes changes) {
  Names names = {.arena = emission->arena, .known = {.arena = emission->arena}};
  bool replaces_any = false;
  VEC_EACH(Change, change, changes) { replaces_any |= change.old_text != NULL; }
  if (replaces_any)
    learn_names(&names, emission->model);
  // A name that still appears in the new files has not vanished, even if the
  // model does not list it.
  VEC_EACH(Change, change, changes) {
    if (change.file && change.old_text)
      find_names(&names, change.file->kind, buffer_text(&change.file->text));
  }
  names.found.count = 0;
  VEC_EACH(Change, change, changes) {
    if (change.old_text && change.old_banner.spec_name)
      find_names(&names, change.old_banner.kind, change.old_text);
  }
  return names.found;
}

void warn_of_vanished_names(const Emission *emission, Changes changes) {
  enum { MOST_WARNINGS = 20 };
  Strings names = vanished_names(emission, changes);
  VEC_EACH(const char *, name, names) {
    bool is_intrinsic = text_starts_with(name, INTRINSIC_PREFIX);
    const char *what =
        text_starts_with(name, BUILTIN_PREFIX) ? "builtin" : "wrapper";
    Diagnostic *warning =
        report(emission->diagnostics, SEVERITY_WARNING, NO_SPAN,
               "vanished-name", "the old output had the %s '%s', which is gone",
               is_intrinsic ? "intrinsic" : what, name);
    if (is_intrinsic)
      add_note(warning, NO_SPAN,
               "if it has a new name, give that one: renamed \"%s\";",
               name + strlen(INTRINSIC_PREFIX));
    uint32_t left = names.count - name_index - 1;
    if (name_index + 1 == MOST_WARNINGS && left > 0) {
      add_note(warning, NO_SPAN, "so %s %u more", left == 1 ? "is" : "are",
               left);
      break;
    }
  }
}
