// Adds the lists one at a time, longest first, each by its highest-scoring
// alignment with the existing columns. A new column has a high cost, so a
// shorter list rarely needs one.
#include "draft/align.h"

#include "base/text.h"

enum { SAME_WORD = 12, FIRST_GAP = -5, NEW_COLUMN = -30 };

static bool has_digit(const char *word) { return strpbrk(word, "0123456789"); }

static int likeness(const char *a, const char *b) {
  if (text_equal(a, b))
    return SAME_WORD;
  size_t stem = strcspn(a, ":");
  bool share_stem = a[stem] && strncmp(a, b, stem + 1) == 0;
  return (share_stem ? 6 : 0) + (has_digit(a) == has_digit(b) ? 2 : 0) +
         (*a == *b) + (strlen(a) == strlen(b));
}

static int column_score(const WordColumn *column, const char *word) {
  int best = 0;
  VEC_EACH(const char *, value, column->values) {
    int score = likeness(value, word);
    best = score > best ? score : best;
  }
  return best;
}

typedef enum Step { STEP_PLACE, STEP_SKIP_COLUMN, STEP_ADD_COLUMN } Step;

// A cell of the dynamic programming table: the best way to align the remaining
// words with the remaining columns.
typedef struct Cell {
  int score;
  Step step;
} Cell;

static Cell *best_steps(Arena *arena, WordColumns columns, Strings words) {
  size_t width = columns.count + 1;
  Cell *table = NEW_ARRAY(arena, Cell, (words.count + 1) * width);
  for (size_t w = words.count + 1; w-- > 0;) {
    for (size_t c = width; c-- > 0;) {
      Cell *cell = &table[(w * width) + c];
      int skipped =
          c < columns.count
              ? cell[1].score + (columns.items[c].is_optional ? 0 : FIRST_GAP)
              : 0;
      *cell = (Cell){skipped, STEP_SKIP_COLUMN};
      if (w == words.count)
        continue;
      *cell = (Cell){cell[width].score + NEW_COLUMN, STEP_ADD_COLUMN};
      if (c == columns.count)
        continue;
      if (skipped >= cell->score)
        *cell = (Cell){skipped, STEP_SKIP_COLUMN};
      int placed = cell[width + 1].score +
                   column_score(&columns.items[c], words.items[w]);
      if (placed >= cell->score)
        *cell = (Cell){placed, STEP_PLACE};
    }
  }
  return table;
}

static WordColumns add_list(Arena *arena, WordColumns columns, Strings words,
                            uint32_t row, uint32_t row_count) {
  Arena passing = {0};
  const Cell *table = best_steps(&passing, columns, words);
  WordColumns merged = {0};
  for (size_t w = 0, c = 0; w < words.count || c < columns.count;) {
    Step step = table[(w * (columns.count + 1)) + c].step;
    WordColumn column =
        step == STEP_ADD_COLUMN
            ? (WordColumn){.words = NEW_ARRAY(arena, const char *, row_count)}
            : columns.items[c++];
    column.is_optional |= step == STEP_SKIP_COLUMN;
    if (step != STEP_SKIP_COLUMN) {
      column.words[row] = words.items[w++];
      strings_add(arena, &column.values, column.words[row]);
    }
    VEC_PUSH(arena, &merged, column);
  }
  arena_release(&passing);
  return merged;
}

WordColumns align_words(Arena *arena, Strings texts) {
  Strings *lists = NEW_ARRAY(arena, Strings, texts.count);
  uint32_t longest = 0;
  VEC_EACH(const char *, text, texts) {
    lists[text_index] = text_split(arena, text, '.');
    if (lists[text_index].count > longest)
      longest = lists[text_index].count;
  }
  WordColumns columns = {0};
  for (uint32_t length = longest; length > 0; length--)
    for (uint32_t row = 0; row < texts.count; row++)
      if (lists[row].count == length)
        columns = add_list(arena, columns, lists[row], row, texts.count);
  VEC_EACH_REF(WordColumn *, column, columns) {
    column->values = (Strings){0};
    for (uint32_t row = 0; row < texts.count; row++) {
      column->is_optional |= !column->words[row];
      if (column->words[row])
        strings_add(arena, &column->values, column->words[row]);
    }
  }
  return columns;
}
