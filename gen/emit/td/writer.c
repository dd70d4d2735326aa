// Collects a section's definitions, and prints them in loops and `let` blocks.
#include "emit/td/writer.h"

#include "base/text.h"
#include "emit/td/fold.h"

#include <inttypes.h>

// More loops than this are written without further indentation, to save
// columns.
enum { MAX_NESTED_LOOPS = 3 };

Writer writer_open(Emission *emission, const Spec *spec, const char *suffix) {
  return (Writer){
      .arena = emission->arena,
      .emission = emission,
      .out = emit_file(emission, spec, "//", "td/%s.%s", spec->name, suffix),
      .text = {.arena = emission->arena}};
}

const char *writer_new_name(Writer *writer, const char *stem) {
  const Map *taken = writer->emission->taken_names;
  const char *name = stem;
  for (unsigned number = 2;
       strings_contain(writer->names, name) || (taken && map_get(taken, name));
       number++)
    name = text_format(writer->arena, "%s%u", stem, number);
  VEC_PUSH(writer->arena, &writer->names, name);
  return name;
}

void write_comment(Writer *writer, const char *comment) {
  buffer_putc(writer->out, '\n');
  buffer_wrap(writer->out, "// ", "// ", comment);
}

void writer_begin_section(Writer *writer, const char *heading) {
  writer->heading = heading;
}

// Returns the variable as the PTX manual would write it, considering only the
// form's variants. Returns NULL if its values are not modifiers.
static const char *manual_notation(Arena *arena, const Form *form,
                                   uint32_t variable) {
  Strings values = {0};
  bool may_be_absent = false;
  VEC_EACH(const Variant *, variant, form->variants) {
    const char *value = variant->values[variable];
    may_be_absent |= !value;
    if (value && *value != '.')
      return NULL;
    if (value && values.count < 2)
      strings_add(arena, &values, value);
  }
  if (values.count == 0)
    return may_be_absent ? "" : NULL;
  const char *text =
      values.count == 1
          ? values.items[0]
          : text_format(arena, ".<%s>", form->variables.items[variable].name);
  return may_be_absent ? text_format(arena, "{%s}", text) : text;
}

const char *form_heading(const Writer *writer, const Form *form) {
  Arena *arena = writer->arena;
  const char *heading = form->pattern;
  VEC_EACH(Variable, variable, form->variables) {
    const char *text = writer->emission->is_for_tree
                           ? manual_notation(arena, form, variable_index)
                           : NULL;
    if (!text)
      continue;
    const char *hole = text_format(arena, ".<%s?>", variable.name);
    if (!strstr(heading, hole))
      hole = text_format(arena, ".<%s>", variable.name);
    heading = text_replace(arena, heading, hole, text);
  }
  return heading;
}

// A long spelling breaks before a dot, as it may in a spec.
static void write_heading(Writer *writer) {
  const char *prefix = "// ";
  buffer_putc(writer->out, '\n');
  for (const char *at = writer->heading; *at;) {
    size_t size = strlen(at), room = LINE_WIDTH - strlen(prefix);
    for (size_t cut = room; size > room && cut > 0; cut--)
      if (at[cut] == ' ' || (at[cut] == '.' && !strchr(" {", at[cut - 1])))
        size = cut;
    buffer_line(writer->out, "%s%.*s", prefix, (int)size, at);
    at += size + (at[size] == ' ');
  }
  writer->heading = NULL;
  writer->wants_gap = false;
}

static void begin_statement(Writer *writer) {
  if (writer->heading)
    write_heading(writer);
  if (writer->wants_gap)
    buffer_putc(writer->out, '\n');
  writer->wants_gap = true;
}

static void write_opener(Writer *writer, size_t indent, const char *keyword,
                         const char *head, bool has_brace) {
  layout_statement(writer->out, indent,
                   text_format(writer->arena, "%s " ALIGN "%s" CLOSE " in%s",
                               keyword, head, has_brace ? " {" : ""));
}

static void write_body(Writer *writer, size_t indent, const char *body) {
  for (const char *next; (next = strchr(body, *NEXT)); body = next + 1)
    layout_statement(writer->out, indent,
                     text_copy(writer->arena, body, (size_t)(next - body)));
  const char *field = strchr(body, *FIELD);
  if (!field) {
    layout_statement(writer->out, indent, body);
    return;
  }
  layout_statement(
      writer->out, indent,
      text_format(writer->arena, "%.*s {", (int)(field - body), body));
  layout_statement(writer->out, indent + INDENT, field + 1);
  layout_statement(writer->out, indent, "}");
}

static void write_statement(Writer *writer, size_t indent,
                            const TdStatement *statement) {
  size_t inner = indent;
  VEC_EACH(const char *, loop, statement->loops) {
    bool nests = statement->loops.count <= MAX_NESTED_LOOPS ||
                 loop_index + 1 == statement->loops.count;
    write_opener(writer, inner, "foreach", loop, nests);
    inner += nests ? INDENT : 0;
  }
  VEC_EACH(const char *, defvar, statement->defvars) {
    layout_statement(writer->out, inner,
                     text_format(writer->arena, "defvar %s;", defvar));
  }
  write_body(writer, inner, statement->body);
  while (inner > indent) {
    inner -= INDENT;
    layout_statement(writer->out, inner, "}");
  }
}

// All the statements must have the same `let`.
static void write_block(Writer *writer, const TdStatement *statements,
                        size_t count) {
  bool has_let = *statements->let;
  bool has_braces = has_let && (count > 1 || statements->loops.count > 0 ||
                                strchr(statements->body, *NEXT));
  if (has_let) {
    begin_statement(writer);
    write_opener(writer, 0, "let", statements->let, has_braces);
    writer->wants_gap = false;
  }
  for (size_t i = 0; i < count; i++) {
    begin_statement(writer);
    write_statement(writer, has_braces ? INDENT : 0, &statements[i]);
  }
  if (has_braces)
    buffer_puts(writer->out, "}\n");
}

void writer_end_section(Writer *writer) {
  Map by_let = {.arena = writer->arena};
  VEC(TdStatements *) blocks = {0};
  VEC_EACH(TdStatement, statement, writer->statements) {
    TdStatements *block = map_get(&by_let, statement.let);
    if (!block) {
      block = NEW(writer->arena, TdStatements);
      map_add(&by_let, statement.let, block);
      VEC_PUSH(writer->arena, &blocks, block);
    }
    VEC_PUSH(writer->arena, block, statement);
  }
  VEC_EACH(const TdStatements *, block, blocks) {
    write_block(writer, block->items, block->count);
  }
  writer->statements.count = 0;
}

static void add_slot(Writer *writer, Slot slot) {
  if (writer->emission->is_flat) {
    slot_write(&writer->text, slot);
    return;
  }
  put(writer, SLOT);
  VEC_PUSH(writer->arena, &writer->slots, slot);
}

void put_slot(Writer *writer, SlotKind kind, const char *value) {
  add_slot(writer, (Slot){kind, value, NULL});
}

void put_number(Writer *writer, SlotKind kind, int64_t value,
                const char *hint) {
  add_slot(writer,
           (Slot){kind, text_format(writer->arena, "%" PRId64, value), hint});
}

void writer_end_definition(Writer *writer, const char *let,
                           const Variant *variant) {
  Arena *arena = writer->arena;
  if (writer->emission->is_flat) {
    write_block(writer, &(TdStatement){.let = let, .body = writer->text.data},
                1);
  } else {
    Slot *slots = NEW_ARRAY(arena, Slot, writer->slots.count);
    memcpy(slots, writer->slots.items, writer->slots.count * sizeof *slots);
    Definition *definition = NEW(arena, Definition);
    *definition = (Definition){
        let,           text_copy(arena, writer->text.data, writer->text.size),
        slots,         writer->slots.count,
        writer->loops, variant};
    VEC_PUSH(arena, &writer->group, definition);
  }
  writer_drop_definition(writer);
}

void writer_drop_definition(Writer *writer) {
  buffer_truncate(&writer->text, 0);
  writer->slots.count = 0;
  writer->loops = (Strings){0};
}

void writer_end_group(Writer *writer) {
  fold_definitions(writer->arena, writer->group, &writer->statements);
  writer->group.count = 0;
}

Diagnostic *report_inexpressible(Emission *emission, const Intrinsic *intrinsic,
                                 Span span, const char *format, ...) {
  Buffer what = {.arena = emission->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&what, format, arguments);
  va_end(arguments);
  if (emission->inexpressible)
    map_add(emission->current_kind == OUTPUT_ISEL
                ? &emission->inexpressible->patterns
                : &emission->inexpressible->declarations,
            intrinsic->name, intrinsic);
  return report_error(emission->diagnostics, span, "cannot-say",
                      "the TableGen of LLVM %s cannot express %s",
                      emission->llvm->name, buffer_text(&what));
}
