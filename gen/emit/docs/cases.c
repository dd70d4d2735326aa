// Turns per-variant outcomes into sentences, each with its condition.
#include "emit/docs/entry.h"

#include "base/text.h"

const char *case_sentence(Arena *arena, Cases cases, Case it,
                          const char *sentence) {
  if (it.condition)
    return text_format(arena, "With %s: %s", it.condition, sentence);
  return cases.count > 1 ? text_concat(arena, "In some variants: ", sentence)
                         : sentence;
}

Strings case_sentences(const Entry *entry, const char *const *outcomes) {
  Strings sentences = {0};
  Cases cases = cases_of(&entry->axes, outcomes);
  VEC_EACH(Case, it, cases) {
    if (*it.outcome)
      VEC_PUSH(entry->arena, &sentences,
               case_sentence(entry->arena, cases, it, it.outcome));
  }
  return sentences;
}

void write_case_sentences(const Entry *entry, const char *const *outcomes) {
  Strings sentences = case_sentences(entry, outcomes);
  VEC_EACH(const char *, sentence, sentences) {
    markup_paragraphs(entry->markup, sentence);
  }
}
