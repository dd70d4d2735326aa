#include "syntax/loader.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/input_limits.h"
#include "base/text.h"
#include "syntax/parse.h"

#include <errno.h>
#include <strings.h>

#define BUILTIN_FOLDER "specs/"

static const Unit *load_include(Loader *loader, const Unit *from, Word name,
                                unsigned depth);

static Arena *arena_of(const Loader *loader) {
  return loader->diagnostics->arena;
}

// The comparison ignores case, since some systems save the extension in
// capitals.
static bool has_spec_extension(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, SPEC_EXTENSION) == 0;
}

static void report_unreadable(Loader *loader, const char *path) {
  report_unusable(loader->diagnostics, "unreadable-file",
                  "cannot read '%s': %s", path, strerror(errno));
}

static void parse_unit(Loader *loader, Unit *unit, const char *bytes,
                       size_t size, unsigned depth) {
  const Source *source =
      decode_source(loader->diagnostics, unit->path, bytes, size);
  if (!source)
    return;
  unit->file = parse_source(loader->diagnostics, source);
  unit->is_loading = true;
  Map seen = {.arena = arena_of(loader)};
  VEC_EACH(Word, name, unit->file->includes) {
    if (loader->diagnostics->is_past_limit)
      break;
    const Unit *included = load_include(loader, unit, name, depth + 1);
    if (included && included->is_loading) {
      report_error(loader->diagnostics, name.span, "include-cycle",
                   "'%s' includes itself, through this line", included->path);
      included = NULL;
    }
    if (included && included->file &&
        !map_add_bytes(&seen, (const void *)&included->file, sizeof(FileNode *),
                       included))
      VEC_PUSH(arena_of(loader), &unit->includes,
               (Include){included, name.span});
    if (!included || !included->file || included->lacks_include)
      unit->lacks_include = true;
  }
  unit->is_loading = false;
}

// Returns the unit known by `key`; `is_new` tells whether it is yet to be read.
static Unit *find_unit(Loader *loader, const char *key, const char *path,
                       bool *is_new) {
  loader->units.arena = arena_of(loader);
  Unit *unit = map_get(&loader->units, key);
  *is_new = !unit;
  if (!unit) {
    unit = NEW(arena_of(loader), Unit);
    unit->path = path;
    map_add(&loader->units, key, unit);
  }
  return unit;
}

static Unit *load_file(Loader *loader, const char *path, unsigned depth) {
  Arena *arena = arena_of(loader);
  const char *resolved = path_resolve(arena, path);
  bool is_new = false;
  Unit *unit = find_unit(loader, resolved ? resolved : path, path, &is_new);
  if (!is_new)
    return unit;
  unit->is_on_disk = true;
  size_t size = 0;
  const char *bytes = read_file_start(arena, path, MAX_FILE_BYTES + 1, &size);
  if (!bytes) {
    report_unreadable(loader, path);
    return unit;
  }
  VEC_PUSH(arena, &loader->files_read, path);
  parse_unit(loader, unit, bytes, size, depth);
  // A failed save can leave an empty file, and its outputs would otherwise be
  // removed with no explanation.
  if (size == 0 && unit->file)
    report_warning(loader->diagnostics, ((Span){unit->file->source, 0, 0}),
                   "empty-file", "this file is empty");
  return unit;
}

static const Unit *load_embedded(Loader *loader, const EmbeddedFile *file,
                                 unsigned depth) {
  bool is_new = false;
  const char *key = text_format(arena_of(loader), "built-in:%s", file->path);
  Unit *unit = find_unit(loader, key, file->path, &is_new);
  if (is_new)
    parse_unit(loader, unit, file->text, file->size, depth);
  return unit;
}

static const EmbeddedFile *builtin_spec(Arena *arena, const char *file_name) {
  return embedded_file(text_format(arena, BUILTIN_FOLDER "%s", file_name));
}

static Strings builtin_spec_names(Arena *arena) {
  Strings names = {0};
  for (const EmbeddedFile *file = embedded_files; file->path; file++)
    if (text_starts_with(file->path, BUILTIN_FOLDER))
      VEC_PUSH(arena, &names, path_name(file->path));
  return names;
}

static const Unit *load_include(Loader *loader, const Unit *from, Word name,
                                unsigned depth) {
  Arena *arena = arena_of(loader);
  if (depth > MAX_INCLUDE_DEPTH) {
    report_error(loader->diagnostics, name.span, LIMIT_NAME,
                 "includes are nested deeper than the limit of %d",
                 MAX_INCLUDE_DEPTH);
    return NULL;
  }
  const char *beside =
      path_join(arena, path_folder(arena, from->path), name.text);
  if (from->is_on_disk && is_file(beside))
    return load_file(loader, beside, depth);
  const EmbeddedFile *builtin = builtin_spec(arena, name.text);
  if (builtin)
    return load_embedded(loader, builtin, depth);
  Diagnostic *error = report_error(
      loader->diagnostics, name.span, "missing-include",
      "no file '%s' beside this one or among the built-in specs", name.text);
  if (error)
    add_suggestion(error,
                   text_ends_with(name.text, SPEC_EXTENSION)
                       ? name.text
                       : text_format(arena, "%s" SPEC_EXTENSION, name.text),
                   builtin_spec_names(arena));
  return NULL;
}

static void add_spec(Loader *loader, const Unit *unit) {
  if (unit->file)
    VEC_PUSH(arena_of(loader), &loader->specs, unit);
}

// An include may have reached the file first, through a link of another name.
static void load_spec_file(Loader *loader, const char *path) {
  Unit *unit = load_file(loader, path, 0);
  unit->path = path;
  add_spec(loader, unit);
}

static void load_folder(Loader *loader, const char *folder) {
  Strings names;
  if (!list_folder(arena_of(loader), folder, &names)) {
    report_unreadable(loader, folder);
    return;
  }
  bool has_spec = false;
  VEC_EACH(const char *, name, names) {
    // Editors keep their locks and backups under hidden names.
    if (name[0] == '.' || !has_spec_extension(name))
      continue;
    has_spec = true;
    load_spec_file(loader, path_join(arena_of(loader), folder, name));
  }
  if (!has_spec)
    report_unusable(loader->diagnostics, "not-a-spec",
                    "the folder '%s' has no " SPEC_EXTENSION " file", folder);
}

void load_path(Loader *loader, const char *path) {
  if (is_folder(path))
    load_folder(loader, path);
  else if (has_spec_extension(path))
    load_spec_file(loader, path);
  else
    report_unusable(loader->diagnostics, "not-a-spec",
                    "'%s' is neither a " SPEC_EXTENSION " file nor a folder",
                    path);
}

void load_builtin_specs(Loader *loader) {
  Strings names = builtin_spec_names(arena_of(loader));
  VEC_EACH(const char *, name, names) {
    add_spec(loader,
             load_embedded(loader, builtin_spec(arena_of(loader), name), 0));
  }
}

void load_text(Loader *loader, const char *path, const char *text,
               size_t size) {
  bool is_new = false;
  Unit *unit = find_unit(loader, path, path, &is_new);
  parse_unit(loader, unit, text, size, 0);
  add_spec(loader, unit);
}

const Unit *load_always_visible(Loader *loader, const char *file_name) {
  VEC_EACH(const Unit *, unit, loader->specs) {
    if (text_equal(path_name(unit->path), file_name))
      return unit;
  }
  return load_builtin(loader, file_name);
}

const Unit *load_builtin(Loader *loader, const char *file_name) {
  return load_embedded(loader, builtin_spec(arena_of(loader), file_name), 0);
}
