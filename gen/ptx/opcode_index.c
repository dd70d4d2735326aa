#include "ptx/opcode_index.h"

#include "base/text.h"
#include "model/mnemonic.h"

// A sum ignores the order of the words. Those that may be options are left out.
static uint64_t hash_words(const Opcode *opcode, const char *mnemonic) {
  uint64_t sum = 0;
  MNEMONIC_EACH_WORD(word, mnemonic) {
    if (map_get_bytes(&opcode->option_words, word, mnemonic_word_size(word)))
      continue;
    uint64_t hash = 0;
    for (const char *c = word; *c && *c != '.'; c++) {
      hash = (hash + (unsigned char)*c) * UINT64_C(0x9E3779B97F4A7C15);
      hash ^= hash >> 32;
    }
    sum += hash;
  }
  return sum;
}

static void add_to_list(Map *lists, const void *key, size_t size,
                        const Variant *variant) {
  Variants *list = map_get_bytes(lists, key, size);
  if (!list) {
    list = NEW(lists->arena, Variants);
    map_add_bytes(lists, text_copy(lists->arena, key, size), size, list);
  }
  VEC_PUSH(lists->arena, list, variant);
}

static void add_option_words(Opcode *opcode, const OptionTable *table) {
  VEC_EACH(ModifierOption, option, table->list) {
    MNEMONIC_EACH_WORD(word, option.modifier + 1) {
      map_add_bytes(&opcode->option_words, word, mnemonic_word_size(word),
                    word);
    }
  }
}

static void add_repeated_words(Opcode *opcode, const char *mnemonic) {
  MNEMONIC_EACH_WORD(word, mnemonic) {
    MNEMONIC_EACH_WORD(later, mnemonic_next_word(word)) {
      if (mnemonic_words_equal(word, later))
        map_add_bytes(&opcode->repeated_words, word, mnemonic_word_size(word),
                      word);
    }
  }
}

static void index_opcode(Arena *arena, Opcode *opcode) {
  opcode->is_indexed = true;
  opcode->option_words = opcode->repeated_words = opcode->groups =
      (Map){.arena = arena};
  const OptionTable *last = NULL;
  VEC_EACH(const Variant *, variant, opcode->variants) {
    if (variant->options && variant->options != last)
      add_option_words(opcode, variant->options);
    last = variant->options;
    add_repeated_words(opcode, variant->mnemonic);
  }
  VEC_EACH(const Variant *, variant, opcode->variants) {
    uint64_t hash = hash_words(opcode, variant->mnemonic);
    add_to_list(&opcode->groups, &hash, sizeof hash, variant);
  }
}

Variants opcode_candidates(Arena *arena, Opcode *opcode, const char *mnemonic) {
  if (!opcode->is_indexed)
    index_opcode(arena, opcode);
  uint64_t hash = hash_words(opcode, mnemonic);
  const Variants *group = map_get_bytes(&opcode->groups, &hash, sizeof hash);
  return group ? *group : (Variants){0};
}

Opcode *opcode_of(const PtxMatcher *matcher, const char *mnemonic) {
  return map_get_bytes(&matcher->opcodes, mnemonic,
                       mnemonic_word_size(mnemonic));
}

// If all that the variant does is copy a special register, returns that
// register's name. Otherwise returns NULL.
static const char *special_register_of(const Variant *variant) {
  const Shape *parts = variant->shape.parts.items;
  return variant->shape.parts.count == 2 && parts[0].kind == SHAPE_OPERAND &&
                 parts[0].operand->type.kind == TYPE_REGISTER &&
                 is_special_register(&parts[1])
             ? parts[1].text
             : NULL;
}

PtxMatcher *ptx_matcher(Arena *arena, const Model *model, MatchStyle style) {
  PtxMatcher *matcher = NEW(arena, PtxMatcher);
  *matcher = (PtxMatcher){.arena = arena,
                          .model = model,
                          .style = style,
                          .opcodes.arena = arena,
                          .special_registers.arena = arena,
                          .matches.arena = arena};
  VEC_EACH(const Variant *, variant, model->variants) {
    Opcode *opcode = opcode_of(matcher, variant->mnemonic);
    if (!opcode) {
      const char *name = text_copy(arena, variant->mnemonic,
                                   mnemonic_word_size(variant->mnemonic));
      opcode = NEW(arena, Opcode);
      map_add(&matcher->opcodes, name, opcode);
      VEC_PUSH(arena, &matcher->opcode_names, name);
    }
    VEC_PUSH(arena, &opcode->variants, variant);
    const char *special = special_register_of(variant);
    if (special)
      add_to_list(&matcher->special_registers, special, strlen(special),
                  variant);
  }
  return matcher;
}

bool ptx_knows_opcode(const PtxMatcher *matcher, const char *mnemonic) {
  return opcode_of(matcher, mnemonic) != NULL;
}
