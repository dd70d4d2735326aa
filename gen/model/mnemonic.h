// The words of a mnemonic, which are its opcode and its modifiers: those of
// `ld.shared::cta.b32` are `ld`, `shared::cta` and `b32`. A word is passed as a
// pointer into the mnemonic, so it ends at a dot or a NUL.
#ifndef PTXSPEC_MODEL_MNEMONIC_H
#define PTXSPEC_MODEL_MNEMONIC_H

#include <stdbool.h>
#include <string.h>

static inline size_t mnemonic_word_size(const char *word) {
  return strcspn(word, ".");
}

// Returns NULL after the last word.
static inline const char *mnemonic_next_word(const char *word) {
  const char *dot = strchr(word, '.');
  return dot ? dot + 1 : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `word` is the name to declare.
#define MNEMONIC_EACH_WORD(word, mnemonic)                                     \
  for (const char *word = (mnemonic); word; word = mnemonic_next_word(word))
// NOLINTEND(bugprone-macro-parentheses)

static inline bool mnemonic_words_equal(const char *a, const char *b) {
  for (; *a == *b && *a && *a != '.'; a++)
    b++;
  return (!*a || *a == '.') && (!*b || *b == '.');
}

// `modifier` starts with a dot, and may have several words. The opcode counts
// as a modifier too, and `.x` also stands for `.x::y`.
static inline bool mnemonic_has_modifier(const char *mnemonic,
                                         const char *modifier) {
  size_t size = strlen(modifier + 1);
  for (const char *at = mnemonic; (at = strstr(at, modifier + 1)); at++)
    if ((at == mnemonic || at[-1] == '.') &&
        (at[size] == '.' || at[size] == ':' || at[size] == '\0'))
      return true;
  return false;
}

#endif
