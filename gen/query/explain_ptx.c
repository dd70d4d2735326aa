// Matches a line of PTX: by its mnemonic, with the modifiers in any order, and
// then by the shape of its operands.
#include "query/explain_match.h"

#include "base/text.h"

#include <ctype.h>

// The opcode, the state spaces in their order, which tells a source from a
// destination, and then the other modifiers, sorted.
static const char *unordered_key(Arena *arena, const Isa *isa,
                                 const char *mnemonic) {
  Strings words = text_split(arena, mnemonic, '.'), fixed = {0}, loose = {0};
  VEC_EACH(const char *, word, words) {
    if (word_index == 0 || isa_space(isa, text_format(arena, ".%s", word)))
      VEC_PUSH(arena, &fixed, word);
    else
      VEC_PUSH(arena, &loose, word);
  }
  strings_sort(loose);
  return text_format(arena, "%s %s", text_join(arena, fixed, "."),
                     text_join(arena, loose, "."));
}

static Variants find_reordered(Arena *arena, const Model *model,
                               const char *mnemonic) {
  const char *key = unordered_key(arena, &model->isa, mnemonic);
  Variants found = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    if (strlen(variant->mnemonic) == strlen(mnemonic) &&
        text_equal(key, unordered_key(arena, &model->isa, variant->mnemonic)))
      VEC_PUSH(arena, &found, variant);
  }
  return found;
}

// Splits at the commas and bars outside brackets and braces, and drops blanks.
static Strings split_operands(Arena *arena, const char *text) {
  Strings operands = {0};
  Buffer operand = {.arena = arena};
  for (int depth = 0; *text && *text != ';'; text++) {
    depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    if (depth == 0 && (*text == ',' || *text == '|')) {
      VEC_PUSH(arena, &operands, buffer_text(&operand));
      operand = (Buffer){.arena = arena};
    } else if (!isspace((unsigned char)*text)) {
      buffer_putc(&operand, *text);
    }
  }
  if (operand.size > 0)
    VEC_PUSH(arena, &operands, operand.data);
  return operands;
}

static bool leaf_fits(const Shape *leaf, const char *typed) {
  if (leaf->kind == SHAPE_ADDRESS || *typed == '[')
    return leaf->kind == SHAPE_ADDRESS && *typed == '[';
  if (!leaf->operand)
    return text_equal(leaf->text, typed);
  return text_equal(leaf->operand->name, typed) ||
         (!text_equal(typed, "_") &&
          (leaf->operand->type.length > 0) == (*typed == '{'));
}

static bool shape_fits(const Shape *shape, Strings typed, uint32_t *used) {
  if (shape->kind != SHAPE_LIST && shape->kind != SHAPE_PAIR)
    return *used < typed.count && leaf_fits(shape, typed.items[(*used)++]);
  VEC_EACH_REF(const Shape *, part, shape->parts) {
    if (!shape_fits(part, typed, used))
      return false;
  }
  return true;
}

static bool operands_fit(const Variant *variant, Strings typed) {
  uint32_t used = 0;
  return shape_fits(&variant->shape, typed, &used) && used == typed.count;
}

static void narrow_by_operands(Arena *arena, Lookup *lookup,
                               const char *operands) {
  Strings typed = split_operands(arena, operands);
  Variants fitting = {0};
  VEC_EACH(const Variant *, variant, lookup->variants) {
    if (operands_fit(variant, typed))
      VEC_PUSH(arena, &fitting, variant);
  }
  if (fitting.count > 0)
    lookup->variants = fitting;
  else
    VEC_PUSH(arena, &lookup->remarks,
             "The operands that you gave fit no variant of this instruction.");
}

Lookup explain_find_ptx(Arena *arena, const Model *model, const char *mnemonic,
                        const char *operands) {
  Lookup lookup = {0};
  VEC_EACH(const Variant *, variant, model->variants) {
    if (text_equal(variant->mnemonic, mnemonic))
      VEC_PUSH(arena, &lookup.variants, variant);
  }
  if (lookup.variants.count == 0) {
    lookup.variants = find_reordered(arena, model, mnemonic);
    VEC_PUSH(arena, &lookup.remarks,
             "The spec has these modifiers in another order.");
  }
  // A closing quote or a comment ends them.
  operands = text_copy(arena, operands, strcspn(operands, "\"'`/"));
  if (operands[strspn(operands, " \t\r\n")])
    narrow_by_operands(arena, &lookup, operands);
  return lookup;
}
