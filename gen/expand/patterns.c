// Writes a form's syntax and an intrinsic's name as text again, with holes.
#include "expand/plan.h"

#include "base/text.h"

static void write_hole(Buffer *out, const Expr *hole) {
  buffer_printf(out, "<%s%s%s%s>", hole->text, hole->column ? "." : "",
                hole->column ? hole->column : "", hole->is_optional ? "?" : "");
}

static void write_template(Buffer *out, const Template *text) {
  VEC_EACH(TemplatePiece, piece, text->pieces) {
    if (piece.hole)
      write_hole(out, piece.hole);
    else
      buffer_puts(out, piece.text);
  }
}

const char *template_pattern(Arena *arena, const Template *text) {
  Buffer out = {.arena = arena};
  write_template(&out, text);
  return buffer_text(&out);
}

static Shape pattern_shape(Arena *arena, const ShapeNode *node) {
  Shape group = {.kind = node->kind,
                 .text = node->text ? template_pattern(arena, node->text)
                                    : node->name.text,
                 .suffix = node->suffix ? template_pattern(arena, node->suffix)
                                        : NULL};
  VEC_EACH(const ShapeNode *, part, node->parts) {
    Shape shape = pattern_shape(arena, part);
    if (node->kind == SHAPE_PAIR && part->vanishes && group.parts.count > 0) {
      Shape *last = &VEC_LAST(group.parts);
      last->suffix =
          text_format(arena, "%s[|%s%s]", last->suffix ? last->suffix : "",
                      shape.text, shape.suffix ? shape.suffix : "");
    } else {
      VEC_PUSH(arena, &group.parts, shape);
    }
  }
  if (node->is_padded)
    VEC_PUSH(arena, &group.parts,
             (Shape){.kind = SHAPE_LITERAL, .text = "..."});
  return group;
}

const char *syntax_pattern(Arena *arena, const Statement *syntax) {
  Buffer out = {.arena = arena};
  Shape shape = pattern_shape(arena, syntax->shape);
  write_instruction(&(ShapeWriter){.out = &out},
                    template_pattern(arena, syntax->text), &shape);
  return buffer_text(&out);
}
