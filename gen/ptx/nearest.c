// Ranks names by how many of their words differ from those that were typed.
#include "ptx/nearest.h"

#include "base/text.h"

enum {
  TYPO_COST = 1,    // A word is misspelt.
  MISSING_COST = 2, // A word is left out, as a default often is.
  REPLACE_COST = 3, // One word stands in the place of another.
  EXTRA_COST = 4,   // A word is added.
  TOO_FAR = 1000,
  MOST_NEAREST = 5,
  MOST_TYPED_WORDS = 64,
  LONGEST_TYPED_NAME = 1000
};

bool is_typo_of(const char *typed, const char *word) {
  enum { SHORTEST_WORD = 3 };
  size_t size = strlen(word), typed_size = strlen(typed);
  return size >= SHORTEST_WORD && typed_size + 1 >= size &&
         typed_size <= size + 1 && text_distance(typed, word) <= 1;
}

// Pairs off the words that `match`, and returns how many pairs it made. It
// marks a typed word in `is_paired`, and sets its partner in `words` to NULL.
static size_t pair_words(Strings typed, bool *is_paired, Strings words,
                         bool (*match)(const char *, const char *)) {
  size_t pairs = 0;
  VEC_EACH(const char *, word, typed) {
    for (uint32_t at = 0; at < words.count && !is_paired[word_index]; at++) {
      if (words.items[at] && match(word, words.items[at])) {
        words.items[at] = NULL;
        is_paired[word_index] = true;
        pairs++;
      }
    }
  }
  return pairs;
}

static size_t distance(Strings typed, Strings words) {
  if (words.count == 0 || (!text_equal(typed.items[0], words.items[0]) &&
                           !is_typo_of(typed.items[0], words.items[0])))
    return TOO_FAR;
  bool is_paired[MOST_TYPED_WORDS] = {false};
  size_t equal = pair_words(typed, is_paired, words, text_equal);
  size_t typos = pair_words(typed, is_paired, words, is_typo_of);
  size_t fewer = typed.count < words.count ? typed.count : words.count;
  return typos * TYPO_COST + (fewer - equal - typos) * REPLACE_COST +
         (words.count - fewer) * MISSING_COST +
         (typed.count - fewer) * EXTRA_COST;
}

Strings nearest_names(Arena *arena, const char *typed, Strings names,
                      char separator) {
  Strings typed_words = text_split(arena, typed, separator), nearest = {0};
  if (typed_words.count == 0 || typed_words.count > MOST_TYPED_WORDS ||
      strlen(typed) > LONGEST_TYPED_NAME)
    return nearest;
  size_t *costs = NEW_ARRAY(arena, size_t, names.count);
  size_t best = TOO_FAR;
  VEC_EACH(const char *, name, names) {
    costs[name_index] =
        distance(typed_words, text_split(arena, name, separator));
    best = costs[name_index] < best ? costs[name_index] : best;
  }
  for (size_t cost = best; cost <= best + 1 && cost < TOO_FAR; cost++) {
    VEC_EACH(const char *, name, names) {
      if (costs[name_index] == cost && nearest.count < MOST_NEAREST)
        strings_add(arena, &nearest, name);
    }
  }
  return nearest;
}
