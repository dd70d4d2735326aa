#include "patch/family.h"

#include "base/text.h"

static bool ends_word(const char *name, size_t at) {
  return at > 0 && (name[at] == '_' || name[at] == '\0');
}

static void add_spec_name(FamilySearch *family, const char *name) {
  // A file that builds names by pasting mentions only their prefixes.
  for (size_t at = strlen(name); at > 0; at--)
    if (name[at] == '\0' || name[at - 1] == '_')
      map_add_bytes(&family->in_spec, name, at, name);
  size_t size = strcspn(name, "_");
  size_t *count = map_get_bytes(&family->first_words, name, size);
  if (!count) {
    count = NEW(family->arena, size_t);
    map_add_bytes(&family->first_words, name, size, count);
  }
  ++*count;
}

FamilySearch family_of(Arena *arena, const Spec *spec, Intrinsics added) {
  Map empty = {.arena = arena};
  FamilySearch family = {arena, empty, empty, empty, {0}};
  VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
    add_spec_name(&family, intrinsic->record + strlen(RECORD_PREFIX));
  }
  VEC_EACH(const Intrinsic *, intrinsic, added) {
    const char *name = intrinsic->record + strlen(RECORD_PREFIX);
    for (size_t at = strlen(name); at > 0; at--)
      if (ends_word(name, at))
        map_add_bytes(&family.prefixes, name, at, intrinsic);
  }
  return family;
}

static bool is_nearer(Mention a, Mention b) {
  if (a.is_in_spec != b.is_in_spec)
    return a.is_in_spec;
  if (a.shared_words != b.shared_words)
    return a.shared_words > b.shared_words;
  if (a.namesakes != b.namesakes)
    return a.namesakes > b.namesakes;
  return a.offset > b.offset;
}

void family_consider(FamilySearch *family, const char *name, size_t offset) {
  const size_t *namesakes =
      map_get_bytes(&family->first_words, name, strcspn(name, "_"));
  Mention mention = {.is_in_spec = map_get(&family->in_spec, name) != NULL,
                     .namesakes = namesakes ? *namesakes : 0,
                     .offset = offset};
  for (size_t at = strlen(name); at > 0; at--)
    mention.shared_words +=
        ends_word(name, at) && map_get_bytes(&family->prefixes, name, at);
  if (is_nearer(mention, family->nearest))
    family->nearest = mention;
}

void family_search(FamilySearch *family, const char *text, const char *prefix) {
  for (const char *at = strstr(text, prefix); at; at = strstr(at + 1, prefix)) {
    const char *name = at + strlen(prefix);
    size_t size = 0;
    while (is_word_char(name[size]))
      size++;
    family_consider(family, text_copy(family->arena, name, size),
                    (size_t)(at - text));
  }
}
