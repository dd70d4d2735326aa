#include "emit/c/assembly.h"

#include "base/text.h"
#include "emit/c/c_text.h"
#include "emit/c/support.h"

// Each kept constant doubles the number of asm statements. A constant in any
// later operand is still checked, but is passed in a register.
enum { MOST_KEPT_CONSTANTS = 2 };

// An input that the asm takes as an immediate when its argument is a constant.
typedef struct KeptConstant {
  uint32_t input;
  const char *variable;
} KeptConstant;

typedef struct Assembly {
  Arena *arena;
  const Signature *signature;
  InlineAsm statement;
  Strings c_before, c_after; // Statements around the asm.
  Strings outputs, inputs;   // The asm's operand lists.
  VEC(KeptConstant) kept;
} Assembly;

#define ADD(assembly, list, ...)                                               \
  VEC_PUSH((assembly)->arena, &(assembly)->list,                               \
           text_concat((assembly)->arena, __VA_ARGS__))

const char *body_variable(Arena *arena, const Signature *signature,
                          const char *name) {
  return signature->is_macro ? text_concat(arena, "ptx_", name, "_") : name;
}

// The C expression for a piece's value, or for its array.
static const char *place_of(const Assembly *assembly, Piece piece) {
  const Signature *signature = assembly->signature;
  if (piece.operand == signature->returned)
    return body_variable(assembly->arena, signature, signature->returned_name);
  const CParameter *parameter = signature->parameters.items;
  while (parameter->operand != piece.operand)
    parameter++;
  // Each half is a parameter of its own.
  parameter += parameter->length == 0 ? piece.index : 0;
  const char *variable =
      body_variable(assembly->arena, signature, parameter->name);
  return operand_is_output(piece.operand) && parameter->length == 0
             ? text_concat(assembly->arena, "*", variable)
             : variable;
}

// A value that the asm cannot take as C holds it, with the C expressions that
// convert it. Each has a `$` in the place of what it converts.
typedef struct Conversion {
  const char *register_type, *to_register, *from_register;
} Conversion;

// An output goes through a variable of the register's type.
static const char *converted_value(Assembly *assembly, const AsmOperand *bound,
                                   const char *place, Conversion conversion) {
  Arena *arena = assembly->arena;
  const Operand *operand = bound->piece.operand;
  const char *loaded = text_replace(arena, conversion.to_register, "$", place);
  if (!operand_is_output(operand))
    return loaded;
  const char *raw = text_concat(
      arena, "ptxspec_",
      bound->scratch ? bound->scratch
                     : text_format(arena, "a%u", assembly->outputs.count));
  if (operand_is_input(operand))
    ADD(assembly, c_before, conversion.register_type, " ", raw, " = ", loaded,
        ";");
  else
    ADD(assembly, c_before, conversion.register_type, " ", raw, ";");
  ADD(assembly, c_after, place, " = ",
      text_replace(arena, conversion.from_register, "$", raw), ";");
  return raw;
}

static const char *cast_to(Arena *arena, const char *type, const char *value) {
  return text_concat(arena, "(", type, ")", value);
}

static const char *register_value(Assembly *assembly, const AsmOperand *bound,
                                  const char *place) {
  Arena *arena = assembly->arena;
  const Type *type = &bound->piece.operand->type;
  switch (staging_of(type, MEDIUM_INLINE_ASM)) {
  case STAGING_PREDICATE:
    return converted_value(assembly, bound, place,
                           (Conversion){"uint32_t", "(uint32_t)$", "$ != 0"});
  case STAGING_CARRIED: {
    const char *carrier = type->scalar->carrier->c_type;
    return converted_value(
        assembly, bound, place,
        (Conversion){carrier, cast_to(arena, carrier, "$"),
                     cast_to(arena, type->scalar->c_type, "$")});
  }
  case STAGING_HALVES:
  case STAGING_NONE:
    break;
  }
  return place;
}

static const char *address_value(Assembly *assembly, const AsmOperand *bound,
                                 const char *place) {
  Arena *arena = assembly->arena;
  const Operand *operand = bound->piece.operand;
  const Space *space = operand->type.space;
  if (operand->type.points_to && operand_is_input(operand))
    ADD(assembly, c_before,
        space_function(arena, "expect", operand->type.points_to), "(", place,
        ");");
  if (!space || !space->cvta)
    return place;
  int bits = type_address_bits(&operand->type);
  Conversion conversion = {
      text_format(arena, "uint%d_t", bits),
      text_concat(arena, space_function(arena, "to", space), "($)"),
      text_concat(arena, space_function(arena, "from", space), "($)")};
  if (bits != space->address_bits)
    conversion.to_register =
        cast_to(arena, conversion.register_type, conversion.to_register);
  return converted_value(assembly, bound, place, conversion);
}

// Returns the C expression that the asm binds for the piece, with any
// conversion from its C type.
static const char *bound_value(Assembly *assembly, const AsmOperand *bound) {
  Piece piece = bound->piece;
  const Type *type = &piece.operand->type;
  const char *place = place_of(assembly, piece);
  switch (piece.kind) {
  case PIECE_IMMEDIATE:
    return place;
  case PIECE_ADDRESS:
    return address_value(assembly, bound, place);
  case PIECE_PART:
    return type->length > 0
               ? text_format(assembly->arena, "%s[%u]", place, piece.index)
               : place;
  case PIECE_REGISTER:
  case PIECE_SYMBOL:
  case PIECE_SCRATCH:
    break;
  }
  return register_value(assembly, bound, place);
}

// Adds the operand to the asm's operand list, with the next elements of its
// vector if a macro can take them too. Returns how many it listed.
static uint32_t list_operands(Assembly *assembly, const AsmOperand *bound) {
  Piece piece = bound->piece;
  uint32_t length = piece.operand->type.length;
  uint32_t count = length > 0 ? LONGEST_RUN : 1;
  while (length > 0 && count > length - piece.index)
    count /= 2;
  bool is_run = count >= SHORTEST_RUN;
  const char *item =
      is_run ? text_format(assembly->arena, "PTXSPEC_EACH_%u(\"%s\", %s, %u)",
                           count, bound->constraint, place_of(assembly, piece),
                           piece.index)
             : text_concat(assembly->arena, "\"", bound->constraint, "\"(",
                           bound_value(assembly, bound), ")");
  Strings *list =
      operand_is_output(piece.operand) ? &assembly->outputs : &assembly->inputs;
  if (assembly->signature->is_macro &&
      operand_keeps_constant(assembly->signature->variant, piece.operand) &&
      assembly->kept.count < MOST_KEPT_CONSTANTS)
    VEC_PUSH(assembly->arena, &assembly->kept,
             (KeptConstant){list->count, place_of(assembly, piece)});
  VEC_PUSH(assembly->arena, list, item);
  return is_run ? count : 1;
}

static void bind_operands(Assembly *assembly) {
  const Signature *signature = assembly->signature;
  if (signature->returned)
    ADD(assembly, c_before,
        c_declaration(assembly->arena, signature->return_type,
                      body_variable(assembly->arena, signature,
                                    signature->returned_name)),
        ";");
  for (uint32_t i = 0; i < assembly->statement.operands.count;)
    i += list_operands(assembly, &assembly->statement.operands.items[i]);
}

// One of the lists after an asm's text, with the colons that lead to it.
typedef struct Section {
  const char *colons;
  Strings items;
} Section;

typedef VEC(Section) Sections;

static Sections sections_of(const Assembly *assembly) {
  Strings clobbers = {0};
  if (assembly->statement.clobbers_memory)
    VEC_PUSH(assembly->arena, &clobbers, "\"memory\"");
  const Strings lists[] = {assembly->outputs, assembly->inputs, clobbers};
  static const char *const colons[] = {":", "::", ":::"};
  Sections sections = {0};
  for (size_t i = 0, skipped = 0; i < COUNT_OF(lists); i++) {
    if (lists[i].count > 0)
      VEC_PUSH(assembly->arena, &sections,
               (Section){colons[skipped], lists[i]});
    skipped = lists[i].count > 0 ? 0 : skipped + 1;
  }
  return sections;
}

// Puts the sections on the template's line if they fit, or else together on the
// next line, or else on one line each.
static void write_sections(Buffer *out, Sections sections, size_t indent,
                           size_t width) {
  Buffer line = {.arena = out->arena};
  VEC_EACH(Section, section, sections) {
    buffer_concat(&line, " ", section.colons, " ",
                  text_join(out->arena, section.items, ", "));
  }
  // A compiler may take an asm with no colon for one that clobbers memory.
  buffer_puts(&line, sections.count > 0 ? ");" : " :);");
  if (sections.count == 0 || buffer_column(out) + line.size <= width) {
    buffer_puts(out, buffer_text(&line));
  } else if (indent + line.size - 1 <= width) {
    c_new_line(out, indent);
    buffer_puts(out, buffer_text(&line) + 1);
  } else {
    VEC_EACH(Section, section, sections) {
      c_new_line(out, indent);
      buffer_concat(out, section.colons, " ");
      buffer_list_within(out, section.items,
                         section_index + 1 == sections.count ? ");" : "",
                         buffer_column(out), width);
    }
  }
  buffer_putc(out, '\n');
}

static void write_statements(Buffer *out, Strings statements, size_t indent) {
  VEC_EACH(const char *, statement, statements) {
    buffer_repeat(out, ' ', indent);
    buffer_concat(out, statement, "\n");
  }
}

// The options go where the syntax has its first option.
static void write_template(Buffer *out, const Assembly *assembly,
                           Layout layout) {
  const Signature *signature = assembly->signature;
  const char *text = assembly->statement.text;
  const char *options =
      signature->takes_options ? "PTXSPEC_FIRST(__VA_ARGS__)" : NULL;
  size_t size = strlen(text) + 2 + (options ? strlen(options) + 4 : 0);
  if (buffer_column(out) + size > layout.width)
    c_new_line(out, layout.indent);
  if (options) {
    bool fits = buffer_column(out) + size <= layout.width;
    size_t head = assembly->statement.options_offset;
    c_long_string(out, text_copy(out->arena, text, head),
                  layout.width - strlen(options) - 1);
    buffer_printf(out, " %s%s", options, fits ? " " : "");
    if (!fits)
      c_new_line(out, layout.indent);
    text += head;
  }
  c_long_string(out, text, layout.width);
}

static void write_asm(Buffer *out, const Assembly *assembly, Layout layout) {
  buffer_repeat(out, ' ', layout.indent);
  buffer_puts(out, assembly->statement.has_side_effects ? "__asm__ volatile("
                                                        : "__asm__(");
  size_t indent = layout.indent + 4;
  write_template(out, assembly, (Layout){indent, layout.width});
  write_sections(out, sections_of(assembly), indent, layout.width);
}

// nvcc has no constraint for "a register or a constant", so each choice has an
// asm of its own. `next` is the first of the kept constants still to choose.
static void write_choices(Buffer *out, const Assembly *assembly, uint32_t next,
                          Layout layout) {
  if (next == assembly->kept.count) {
    write_asm(out, assembly, layout);
    return;
  }
  KeptConstant kept = assembly->kept.items[next];
  Layout inner = {layout.indent + 2, layout.width};
  const char **input = &assembly->inputs.items[kept.input];
  const char *in_register = *input;
  int indent = (int)layout.indent;
  buffer_line(out, "%*sif (%sis_constant)", indent, "", kept.variable);
  *input = text_format(out->arena, "\"n\"(%sconstant)", kept.variable);
  write_choices(out, assembly, next + 1, inner);
  buffer_line(out, "%*selse", indent, "");
  *input = in_register;
  write_choices(out, assembly, next + 1, inner);
}

void write_assembly(Buffer *out, const Signature *signature,
                    const InlineAsm *statement, Layout layout) {
  Assembly assembly = {
      .arena = out->arena, .signature = signature, .statement = *statement};
  bind_operands(&assembly);
  if (signature->variant->effects & EFFECT_NORETURN)
    VEC_PUSH(out->arena, &assembly.c_after, "__builtin_unreachable();");
  write_statements(out, assembly.c_before, layout.indent);
  write_choices(out, &assembly, 0, layout);
  write_statements(out, assembly.c_after, layout.indent);
}
