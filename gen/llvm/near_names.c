// Three kinds of misspelling are recognized: different separators or case, two
// words that are swapped, and a word that is mistyped into a meaningless one.
#include "llvm/near_names.h"

#include "base/text.h"

#include <ctype.h>

static bool is_separator(char c) { return c == '.' || c == '_' || c == ':'; }

static bool have_same_letters(const char *a, const char *b) {
  for (;; a++, b++) {
    while (is_separator(*a))
      a++;
    while (is_separator(*b))
      b++;
    if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
      return *a == *b;
  }
}

static bool has_word(const char *text, const char *word) {
  for (const char *at = text; *word && (at = strstr(at, word)); at++) {
    char next = at[strlen(word)];
    if ((at == text || is_separator(at[-1])) && (!next || is_separator(next)))
      return true;
  }
  return false;
}

// Whether the word occurs in one of the intrinsic's instructions, or in the
// name of any LLVM intrinsic.
static bool is_known_word(const Records *records, const Intrinsic *intrinsic,
                          const char *word) {
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (!binding->variant->form->declared_because &&
        has_word(binding->variant->mnemonic, word))
      return true;
  }
  VEC_EACH(const Record *, record, records->list) {
    if (has_word(record->name, word))
      return true;
  }
  return false;
}

static bool differ_only_in_digits(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, "0123456789");
    b += strspn(b, "0123456789");
    if (!*a || *a != *b)
      return *a == *b;
  }
}

// Instructions often exist with two types or layouts in both orders, so a swap
// counts only if the new name departs from the order in the mnemonic.
static const Record *with_words_swapped(Arena *arena, const Records *records,
                                        const Intrinsic *intrinsic) {
  const char *mnemonic = intrinsic->bindings.items[0]->variant->mnemonic;
  Strings words = text_split(arena, intrinsic->name, '.');
  for (uint32_t i = 0; i + 1 < words.count; i++) {
    const char *first = words.items[i], *second = words.items[i + 1];
    words.items[i] = second;
    words.items[i + 1] = first;
    const Record *record = records_find(records, text_join(arena, words, "."));
    words.items[i] = first;
    words.items[i + 1] = second;
    if (record && !strstr(mnemonic, text_format(arena, "%s.%s", first, second)))
      return record;
  }
  return NULL;
}

// Finds the existing intrinsic whose name has a similar word in place of the
// `size` bytes at `word`.
static const Record *with_word_mended(Arena *arena, const Records *records,
                                      const char *name, const char *word,
                                      size_t size) {
  enum { LONG_WORD = 8 };
  size_t before = (size_t)(word - name), after = strlen(word + size);
  const char *typed = text_copy(arena, word, size);
  VEC_EACH(const Record *, record, records->list) {
    size_t length = strlen(record->name);
    if (length <= before + after || strncmp(record->name, name, before) != 0 ||
        !text_ends_with(record->name, word + size))
      continue;
    const char *other =
        text_copy(arena, record->name + before, length - before - after);
    if (text_distance(typed, other) <= (size < LONG_WORD ? 1 : 2) &&
        !differ_only_in_digits(typed, other))
      return record;
  }
  return NULL;
}

const Record *records_near(Arena *arena, const Records *records,
                           const Intrinsic *intrinsic) {
  const char *name = intrinsic->name;
  VEC_EACH(const Record *, record, records->list) {
    if (have_same_letters(name + strlen(INTRINSIC_PREFIX),
                          record->name + strlen(INTRINSIC_PREFIX)))
      return record;
  }
  const Record *near = with_words_swapped(arena, records, intrinsic);
  for (const char *word = name + strlen(INTRINSIC_PREFIX); !near && *word;) {
    size_t size = strcspn(word, "._");
    if (!is_known_word(records, intrinsic, text_copy(arena, word, size)))
      near = with_word_mended(arena, records, name, word, size);
    word += size + (word[size] != '\0');
  }
  return near;
}
