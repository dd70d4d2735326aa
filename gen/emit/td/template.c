// Guesses a slot's template from the definitions that differ from one sample in
// one dimension, and then tries it on all of them.
#include "emit/td/template.h"

#include "base/text.h"

#include <stdlib.h>

static const char *value_at(const LoopProduct *product, uint32_t definition,
                            uint32_t slot) {
  return product->definitions.items[definition]->slots[slot].value;
}

// The longest value has every optional part, so it shows where each goes.
static uint32_t choose_sample(const LoopProduct *product, uint32_t slot) {
  uint32_t sample = 0;
  size_t longest = 0;
  for (uint32_t i = 0; i < product->definitions.count; i++) {
    size_t size = strlen(value_at(product, i, slot));
    if (size > longest) {
      sample = i;
      longest = size;
    }
  }
  return sample;
}

// Returns the slot's values as one dimension varies while the others keep the
// sample's values.
static Strings values_along(const LoopProduct *product, uint32_t slot,
                            uint32_t sample, uint32_t along) {
  LoopDimension dimension = product->dimensions.items[along];
  Strings values = {NEW_ARRAY(product->arena, const char *, dimension.count),
                    dimension.count, dimension.count};
  for (uint32_t i = 0; i < product->definitions.count; i++) {
    bool is_in_line = true;
    VEC_EACH(LoopDimension, other, product->dimensions) {
      is_in_line =
          other_index == along || other.codes[i] == other.codes[sample];
      if (!is_in_line)
        break;
    }
    if (is_in_line)
      values.items[dimension.codes[i]] = value_at(product, i, slot);
  }
  return values;
}

static bool is_separator(char c) { return c && strchr("._:, ;", c); }

// A word starts with the separators before it.
static bool starts_word(const char *text, size_t at) {
  return at == 0 || !text[at] ||
         (is_separator(text[at]) && !is_separator(text[at - 1]));
}

// The size of the whole words that all the values start with.
static size_t common_start(Strings values) {
  size_t common = 0;
  for (size_t size = 0;; size++) {
    bool is_boundary = true, goes_on = true;
    VEC_EACH(const char *, value, values) {
      is_boundary &= starts_word(value, size);
      goes_on &= value[size] && value[size] == values.items[0][size];
    }
    common = is_boundary ? size : common;
    if (!goes_on)
      return common;
  }
}

// Likewise for the words that they all end with, ignoring the first `start`
// bytes.
static size_t common_end(Strings values, size_t start) {
  size_t common = 0, first_size = strlen(values.items[0]);
  for (size_t size = 1;; size++) {
    bool is_boundary = true;
    VEC_EACH(const char *, value, values) {
      size_t value_size = strlen(value);
      if (value_size < start + size ||
          value[value_size - size] != values.items[0][first_size - size])
        return common;
      is_boundary &= starts_word(value, value_size - size);
    }
    common = is_boundary ? size : common;
  }
}

// A separator stays inside the hole only if it disappears when the word is
// absent.
static size_t skip_separators(Strings values, size_t start, size_t end) {
  for (;; start++) {
    VEC_EACH(const char *, value, values) {
      if (strlen(value) <= start + end + 1 || !is_separator(value[start]) ||
          value[start] != values.items[0][start])
        return start;
    }
  }
}

static bool are_all_equal(Strings values) {
  VEC_EACH(const char *, value, values) {
    if (!text_equal(value, values.items[0]))
      return false;
  }
  return true;
}

static Hole hole_of(Arena *arena, Strings values, const char *sample,
                    bool is_number) {
  size_t start = is_number ? 0 : common_start(values);
  size_t end = is_number ? 0 : common_end(values, start);
  start = skip_separators(values, start, end);
  VEC_EACH_REF(const char **, value, values) {
    *value = text_copy(arena, *value + start, strlen(*value) - start - end);
  }
  return (Hole){0, start, strlen(sample) - end, values.items};
}

static int compare_holes(const void *left, const void *right) {
  const Hole *a = left, *b = right;
  if (a->begin != b->begin)
    return a->begin < b->begin ? -1 : 1;
  return a->dimension < b->dimension ? -1 : 1;
}

static bool template_gives(const LoopProduct *product,
                           const SlotTemplate *template, uint32_t definition,
                           const char *value) {
  size_t done = 0;
  VEC_EACH(Hole, hole, template->holes) {
    const char *part = hole.column[product->dimensions.items[hole.dimension]
                                       .codes[definition]];
    if (hole.begin < done ||
        strncmp(value, template->sample + done, hole.begin - done) != 0 ||
        !text_starts_with(value + (hole.begin - done), part))
      return false;
    value += hole.begin - done + strlen(part);
    done = hole.end;
  }
  return text_equal(value, template->sample + done);
}

bool template_of_slot(const LoopProduct *product, uint32_t slot,
                      SlotTemplate *template) {
  uint32_t sample = choose_sample(product, slot);
  bool is_number =
      slot_is_number(product->definitions.items[0]->slots[slot].kind);
  *template = (SlotTemplate){.sample = value_at(product, sample, slot)};
  for (uint32_t along = 0; along < product->dimensions.count; along++) {
    Strings values = values_along(product, slot, sample, along);
    if (are_all_equal(values))
      continue;
    Hole hole = hole_of(product->arena, values, template->sample, is_number);
    hole.dimension = along;
    VEC_PUSH(product->arena, &template->holes, hole);
  }
  if (template->holes.count > 1)
    qsort(template->holes.items, template->holes.count, sizeof(Hole),
          compare_holes);
  for (uint32_t i = 0; i < product->definitions.count; i++)
    if (!template_gives(product, template, i, value_at(product, i, slot)))
      return false;
  return true;
}
