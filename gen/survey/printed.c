#include "survey/printed.h"

#include "base/text.h"
#include "survey/modules.h"

#include <stdlib.h>

// Reads each `.reg .TYPE NAME` and `.reg .TYPE NAME<COUNT>`.
static void read_declarations(Printed *printed, PtxTokens tokens) {
  for (uint32_t at = 0; at + 2 < tokens.count; at++)
    if (text_equal(tokens.items[at].text, ".reg"))
      map_add(&printed->register_types, tokens.items[at + 2].text,
              tokens.items[at + 1].text);
}

// Returns false if the instruction is not a VALUE_MARK comment.
static bool read_mark(Arena *arena, Printed *printed, PtxInstruction mark) {
  bool is_result = text_equal(mark.mnemonic, MARK_OF_RESULT);
  if (mark.operands.count != 3 ||
      (!is_result && !text_equal(mark.mnemonic, MARK_OF_PARAMETER)))
    return false;
  const PtxToken *words = mark.operands.items;
  HeldValue *holding = NEW(arena, HeldValue);
  *holding = (HeldValue){is_result, (uint32_t)strtoul(words[0].text, NULL, 10),
                         (uint32_t)strtoul(words[1].text, NULL, 10)};
  map_add(&printed->held_values, words[2].text, holding);
  return true;
}

Printed read_printed(Arena *arena, const char *ptx) {
  Printed printed = {.held_values.arena = arena, .register_types.arena = arena};
  const char *open = strstr(ptx, "\n{\n");
  const char *close = open ? strstr(open, "\n}\n") : NULL;
  if (!close)
    return printed;
  open += strlen("\n{");
  const char *body = text_copy(arena, open, (size_t)(close + 1 - open));
  if (!strstr(ptx, "\n.extern") && !strstr(ptx, "symbol"))
    printed.body = body;
  const char *text = text_replace(arena, body, VALUE_MARK, "");
  read_declarations(&printed, ptx_tokenize(arena, text));
  PtxInstructions all = ptx_instructions(arena, text);
  VEC_EACH(PtxInstruction, instruction, all) {
    bool is_return = instruction_index + 1 == all.count &&
                     text_equal(instruction.mnemonic, "ret");
    if (!is_return && !read_mark(arena, &printed, instruction))
      VEC_PUSH(arena, &printed.instructions, instruction);
  }
  return printed;
}

const char *printed_register_type(const Printed *printed, const char *name) {
  const char *type = map_get(&printed->register_types, name);
  size_t size = strlen(name);
  while (size > 0 && strchr("0123456789", name[size - 1]))
    size--;
  return type ? type : map_get_bytes(&printed->register_types, name, size);
}

const PtxInstruction *printed_main_instruction(const Printed *printed) {
  const PtxInstruction *longest = NULL;
  VEC_EACH_REF(const PtxInstruction *, instruction, printed->instructions) {
    if (!longest || strlen(instruction->mnemonic) > strlen(longest->mnemonic))
      longest = instruction;
  }
  return longest;
}

const char *instruction_text(Arena *arena, const PtxInstruction *instruction) {
  Buffer out = {.arena = arena};
  buffer_puts(&out, instruction->mnemonic);
  VEC_EACH(PtxToken, token, instruction->operands) {
    if (token_index == 0 ||
        ptx_is_mark(instruction->operands, token_index - 1, ","))
      buffer_putc(&out, ' ');
    buffer_puts(&out, token.text);
  }
  buffer_putc(&out, ';');
  return buffer_text(&out);
}

bool spells_modifier(Arena *arena, const char *mnemonic, const char *modifier) {
  return strings_contain(text_split(arena, mnemonic, '.'), modifier + 1);
}
