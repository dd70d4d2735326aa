#include "emit/c/include_guard.h"

#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>

static void open_guard(Buffer *out, const char *name, const Buffer *body) {
  const char *guard = text_format(out->arena, "PTXSPEC_%s_%08" PRIX32, name,
                                  hash_bytes(body->data, body->size));
  buffer_line(out, "#ifndef %s\n#define %s", guard, guard);
}

static void close_guard(Buffer *out, const Buffer *body) {
  buffer_putc(out, '\n');
  buffer_append(out, buffer_text(body), body->size);
  buffer_puts(out, "\n#endif\n");
}

void write_once(Buffer *out, const char *name, const Buffer *body) {
  open_guard(out, name, body);
  close_guard(out, body);
}

void write_exclusively(Buffer *out, const char *name,
                       const char *first_release_guard, const char *what,
                       const Buffer *body) {
  open_guard(out, name, body);
  buffer_printf(out, "#if defined(PTXSPEC_SEEN_%s)", name);
  if (first_release_guard)
    buffer_printf(out, " || \\\n    defined(%s)", first_release_guard);
  buffer_line(out, "\n#error \"another run of ptxspec wrote a different %s\"",
              what);
  buffer_line(out, "#endif\n#define PTXSPEC_SEEN_%s", name);
  close_guard(out, body);
}

void write_spec_body(Buffer *out, const char *kind, const char *identifier,
                     const Buffer *body) {
  Arena *arena = out->arena;
  const char *name =
      text_upper(arena, text_format(arena, "%s_%s", kind, identifier));
  write_exclusively(out, name, text_format(arena, "PTXSPEC_%s_H", name),
                    text_format(arena, "%s for %s", kind, identifier), body);
}
