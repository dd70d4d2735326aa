// Fills a definition's slots with their own values.
#include "emit/td/definition.h"

#include "base/text.h"

void slot_write(Buffer *out, Slot slot) {
  bool is_string = slot.kind == SLOT_STRING || slot.kind == SLOT_CAPITALS;
  if (slot.kind == SLOT_TRUTH && !text_equal(slot.value, "0"))
    buffer_putc(out, '-');
  if (is_string)
    buffer_putc(out, '"');
  buffer_puts(out, slot.value);
  if (is_string)
    buffer_putc(out, '"');
}

TdStatement statement_of_definition(Arena *arena,
                                    const Definition *definition) {
  Buffer body = {.arena = arena};
  const Slot *slot = definition->slots;
  for (const char *at = definition->text; *at;) {
    size_t plain = strcspn(at, SLOT);
    buffer_append(&body, at, plain);
    at += plain;
    if (*at) {
      slot_write(&body, *slot++);
      at++;
    }
  }
  return (TdStatement){.let = definition->let,
                       .loops = definition->loops,
                       .body = buffer_text(&body)};
}
