// Folds dotted names into globs, for titles, and into products, for lists.
#include "emit/docs/names.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/text.h"
#include "emit/docs/markup.h"

enum { MOST_BRACED_WORDS = 24 };

// The words that a group of names share: by position from the start, by
// position from the end, and at any position. An entry is NULL where the names
// differ.
typedef struct Glob {
  Strings from_start, from_end, anywhere;
  uint32_t shortest, longest;
} Glob;

static void glob_add(Glob *glob, Strings words) {
  glob->shortest = words.count < glob->shortest ? words.count : glob->shortest;
  glob->longest = words.count > glob->longest ? words.count : glob->longest;
  for (uint32_t at = 0; at < glob->shortest; at++) {
    const char **first = &glob->from_start.items[at];
    const char **last = &glob->from_end.items[glob->from_end.count - 1 - at];
    if (!text_same(*first, words.items[at]))
      *first = NULL;
    if (!text_same(*last, words.items[words.count - 1 - at]))
      *last = NULL;
  }
  VEC_EACH_REF(const char **, word, glob->anywhere) {
    if (*word && !strings_contain(words, *word))
      *word = NULL;
  }
}

// Narrows "a.*" to "a.*b*", if every name has a `b` after its start.
static void add_inner_word(Buffer *text, const Glob *glob, uint32_t start) {
  Strings shared_start = {.items = glob->from_start.items, .count = start};
  VEC_EACH(const char *, word, glob->anywhere) {
    if (word && !strings_contain(shared_start, word)) {
      buffer_printf(text, "%s*", word);
      return;
    }
  }
}

// The shared start, and then the rest of the shortest name's words.
static const char *glob_text(Arena *arena, const Glob *glob) {
  Buffer text = {.arena = arena};
  uint32_t at = 0;
  for (; at < glob->shortest && glob->from_start.items[at]; at++)
    buffer_printf(&text, "%s%s", at ? "." : "", glob->from_start.items[at]);
  uint32_t start = at;
  const char **rest =
      glob->from_end.items + (glob->from_end.count - glob->shortest);
  if (glob->longest > glob->shortest && (at == glob->shortest || rest[at]))
    buffer_putc(&text, '*');
  for (; at < glob->shortest; at++)
    if (rest[at] || !text_ends_with(buffer_text(&text), "*"))
      buffer_printf(&text, ".%s", rest[at] ? rest[at] : "*");
  if (strchr(buffer_text(&text), '*') == buffer_text(&text) + text.size - 1)
    add_inner_word(&text, glob, start);
  return buffer_text(&text);
}

Strings names_as_globs(Arena *arena, Strings names) {
  Map by_first_word = {.arena = arena};
  VEC(Glob *) globs = {0};
  VEC_EACH(const char *, name, names) {
    Strings words = text_split(arena, name, '.');
    Glob *glob = map_get(&by_first_word, words.items[0]);
    if (!glob) {
      glob = NEW(arena, Glob);
      *glob = (Glob){words, text_split(arena, name, '.'),
                     text_split(arena, name, '.'), words.count, 0};
      map_add(&by_first_word, words.items[0], glob);
      VEC_PUSH(arena, &globs, glob);
    }
    glob_add(glob, words);
  }
  Strings texts = {0};
  VEC_EACH(const Glob *, glob, globs) {
    VEC_PUSH(arena, &texts, glob_text(arena, glob));
  }
  return texts;
}

// Names that differ in one word alone.
typedef struct Product {
  const char *before, *after;
  Strings words;
} Product;

static const char *product_text(Arena *arena, const Product *product) {
  bool is_choice = product->words.count > 1;
  return text_format(arena, "%s%s%s%s%s", product->before, is_choice ? "{" : "",
                     text_join(arena, product->words, ","),
                     is_choice ? "}" : "", product->after);
}

// The start of a name's word, counted from 0; NULL if it has too few.
static const char *word_at(const char *name, uint32_t position) {
  for (; name && position > 0; position--) {
    name = strchr(name, '.');
    name = name ? name + 1 : NULL;
  }
  return name;
}

static Strings merge_word(Arena *arena, Strings names, uint32_t position) {
  Map by_rest = {.arena = arena};
  VEC(Product *) products = {0};
  Buffer rest = {.arena = arena};
  VEC_EACH(const char *, name, names) {
    const char *word = word_at(name, position);
    word = word ? word : name + strlen(name);
    size_t before = (size_t)(word - name), size = strcspn(word, ".");
    buffer_truncate(&rest, 0);
    buffer_append(&rest, name, before);
    buffer_putc(&rest, '*');
    buffer_puts(&rest, word + size);
    Product *product = map_get(&by_rest, rest.data);
    if (!product) {
      product = NEW(arena, Product);
      *product = (Product){text_copy(arena, name, before), word + size, {0}};
      map_add(&by_rest, text_copy(arena, rest.data, rest.size), product);
      VEC_PUSH(arena, &products, product);
    }
    VEC_PUSH(arena, &product->words, text_copy(arena, word, size));
  }
  Strings merged = {0};
  VEC_EACH(const Product *, product, products) {
    VEC_PUSH(arena, &merged, product_text(arena, product));
  }
  return merged;
}

static const char *cut_long_lists(Arena *arena, const char *product) {
  Strings parts = text_split(arena, product, '.');
  VEC_EACH_REF(const char **, part, parts) {
    Strings words = text_split(arena, *part, ',');
    if (words.count > MOST_BRACED_WORDS)
      *part = text_format(arena, "%s,%s,...,%s", words.items[0], words.items[1],
                          VEC_LAST(words));
  }
  return text_join(arena, parts, ".");
}

Strings names_as_products(Arena *arena, Strings names) {
  uint32_t last = 0;
  VEC_EACH(const char *, name, names) {
    while (word_at(name, last + 1))
      last++;
  }
  for (uint32_t position = last + 1; position-- > 0;)
    names = merge_word(arena, names, position);
  VEC_EACH_REF(const char **, product, names) {
    *product = cut_long_lists(arena, *product);
  }
  return names;
}

Strings names_as_code(Arena *arena, Strings names) {
  Strings products = names_as_products(arena, names);
  VEC_EACH_REF(const char **, product, products) {
    *product = prose_code(arena, *product);
  }
  return products;
}
