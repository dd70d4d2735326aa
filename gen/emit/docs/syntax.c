// The "Syntax" part of an entry: declare lines, and the PTX where no table will
// show it.
#include "emit/docs/entry.h"

#include "base/text.h"
#include "emit/docs/names.h"
#include "lower/ir.h"

// The first binding of each callee, up to one more than an entry lists.
static Bindings first_callees(const Entry *entry) {
  Bindings firsts = {0};
  Map seen = {.arena = entry->arena};
  VEC_EACH(const Binding *, binding, entry->bindings) {
    if (!map_add(&seen, ir_callee(entry->arena, binding), binding))
      VEC_PUSH(entry->arena, &firsts, binding);
    if (firsts.count > MOST_ENTRY_ROWS)
      break;
  }
  return firsts;
}

static const char *declare_line(const Entry *entry, const Binding *binding) {
  Arena *arena = entry->arena;
  const char *line = ir_declaration(arena, binding);
  VEC_EACH_REF(const Parameter *, it, binding->intrinsic->parameters) {
    if (!entry->placement.is_in_tree || it->type.kind != TYPE_IMMEDIATE)
      continue;
    bool is_last = it_index + 1 == binding->intrinsic->parameters.count;
    const char *name =
        text_format(arena, " %%%s%s", it->name, is_last ? ")" : ",");
    line = text_replace(arena, line, name, text_concat(arena, " immarg", name));
  }
  return line;
}

static void write_declares(const Entry *entry, Bindings bindings) {
  Buffer lines = {.arena = entry->arena};
  VEC_EACH(const Binding *, binding, bindings) {
    buffer_line(&lines, "%s", declare_line(entry, binding));
  }
  markup_code(entry->markup, "llvm", buffer_text(&lines));
}

static void write_name_products(const Entry *entry) {
  Arena *arena = entry->arena;
  Strings names = {0};
  VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
    VEC_PUSH(arena, &names, intrinsic->name);
  }
  Strings products = names_as_products(arena, names);
  Buffer lines = {.arena = arena};
  VEC_EACH(const char *, product, products) {
    if (product_index == 2 * MOST_ENTRY_ROWS) {
      buffer_line(&lines, "...");
      break;
    }
    buffer_line(&lines, "%s", product);
  }
  markup_paragraphs(
      entry->markup,
      names.count == 1
          ? "There is one intrinsic, which is overloaded:"
          : text_format(arena, "There are %u intrinsics:", names.count));
  markup_code(entry->markup, "text", lines.data);
  markup_paragraphs(entry->markup, "For example:");
}

// Breaks a long pattern before a dot or after a space, as a spec may.
static void fill_pattern(Buffer *lines, const char *pattern) {
  enum { WIDTH = LINE_WIDTH - 2, INDENT = 4 };
  size_t column = 0;
  while (*pattern) {
    size_t size = 1;
    for (bool in_hole = false; pattern[size]; size++) {
      char last = pattern[size - 1];
      in_hole = last == '<' || (in_hole && last != '>');
      if (!in_hole && (pattern[size] == '.' || pattern[size] == ' '))
        break;
    }
    if (column > INDENT && column + size > WIDTH) {
      buffer_putc(lines, '\n');
      buffer_repeat(lines, ' ', column = INDENT);
      size -= *pattern == ' ';
      pattern += *pattern == ' ';
    }
    buffer_append(lines, pattern, size);
    pattern += size;
    column += size;
  }
  buffer_putc(lines, '\n');
}

void write_pattern(const Entry *entry) {
  Buffer lines = {.arena = entry->arena};
  fill_pattern(&lines, entry->form->pattern);
  markup_code(entry->markup, "text", lines.data);
}

static void write_spellings(const Entry *entry) {
  Buffer lines = {.arena = entry->arena};
  VEC_EACH(const Variant *, variant, entry->shown) {
    buffer_line(&lines, "%s", variant->syntax);
  }
  markup_code(entry->markup, "text", lines.data);
}

// Drops the bindings whose declare lines are too long to read, but keeps at
// least one.
static Bindings readable_lines(Arena *arena, Bindings bindings) {
  enum { MOST_VALUES = 48 };
  Bindings readable = {0};
  VEC_EACH(const Binding *, binding, bindings) {
    const Intrinsic *intrinsic = binding->intrinsic;
    if (intrinsic->results.count + intrinsic->parameters.count <= MOST_VALUES)
      VEC_PUSH(arena, &readable, binding);
  }
  if (readable.count == 0 && bindings.count > 0)
    VEC_PUSH(arena, &readable, bindings.items[0]);
  return readable;
}

void write_syntax(const Entry *entry) {
  Bindings declared = first_callees(entry);
  if (declared.count > MOST_ENTRY_ROWS ||
      readable_lines(entry->arena, declared).count < declared.count) {
    write_name_products(entry);
    declared = readable_lines(entry->arena, entry_examples(entry));
  }
  if (declared.count > 0)
    write_declares(entry, declared);
  if (entry->form->declared_because)
    return;
  if (entry_is_large(entry)) {
    if (declared.count > 0)
      markup_paragraphs(entry->markup, "In PTX:");
    write_pattern(entry);
    write_values(entry);
  } else if (declared.count == 0) {
    write_spellings(entry);
  }
}
