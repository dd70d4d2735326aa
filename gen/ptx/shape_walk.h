// The state that the two halves of the operand matcher share. match_operands.c
// follows a shape, and match_values.c judges each register and constant in it.
#ifndef PTXSPEC_PTX_SHAPE_WALK_H
#define PTXSPEC_PTX_SHAPE_WALK_H

#include "ptx/constants.h"
#include "ptx/match.h"

#define QUOTED "'%.60s'"

typedef struct ShapeWalk {
  Arena *arena;
  const MnemonicMatch *named;
  const PtxScope *scope; // It may be NULL.
  bool is_strict;
  // Most walks are over a variant that does not fit while another does, so the
  // first round spends no time on reasons.
  bool gives_reasons;
  PtxTokens tokens;
  uint32_t at;
  bool is_in_braces, is_in_address;
  bool has_handle;  // The variant reaches a texture or a surface.
  int element_bits; // Of the registers so far in these braces, or 0.
  Fit fit;
  const char *reason;
  uint32_t fault_at;
  uint32_t faults; // The wrong values.
  // The tokens that the shape has to the letter. With it, `%clock` chooses the
  // variant that names that register over one that takes any.
  uint32_t exact;
  bool has_assumed; // It took an unknown constant for a certain one.
  // If special registers stand for inputs, these are the variant that reads the
  // last of them, and where all of them exist. Otherwise both are NULL.
  const Variant *special;
  const Availability *special_availability;
  PlaceholderUses uses;
} ShapeWalk;

// At the end, it is a mark with no text.
static inline PtxToken peek(const ShapeWalk *walk) {
  return walk->at < walk->tokens.count
             ? walk->tokens.items[walk->at]
             : (PtxToken){.kind = PTX_MARK, .text = ""};
}

static inline bool take_mark(ShapeWalk *walk, char mark) {
  PtxToken next = peek(walk);
  bool is_there = next.kind == PTX_MARK && *next.text == mark;
  walk->at += is_there;
  return is_there;
}

// What the next token is declared as, or NULL.
static inline const PtxName *next_declared(const ShapeWalk *walk) {
  return walk->scope && ptx_is_name(peek(walk))
             ? ptx_look_up(walk->scope, peek(walk).text)
             : NULL;
}

// Ends the walk at the next token, and so returns false.
PRINTF_LIKE(2, 3) bool expected(ShapeWalk *walk, const char *format, ...);
// Notes a fault at a token, and lets the walk go on.
PRINTF_LIKE(3, 4)
void wrong_value(ShapeWalk *walk, uint32_t at, const char *format, ...);

// Takes nothing unless a constant comes next.
PtxConstant take_constant(ShapeWalk *walk);
// The constant that was just taken, from its first token on.
const char *constant_text(const ShapeWalk *walk, uint32_t start);
// Returns false, and takes nothing, if no constant comes next.
bool take_constant_in(ShapeWalk *walk, const Operand *operand,
                      const IntegerSet *values);

// Returns false if the tokens have another shape, which ends the walk.
bool match_shape(ShapeWalk *walk, const Shape *shape);
// Matches one register, or the constant or variable that stands in its place.
bool match_value(ShapeWalk *walk, const Shape *shape);
// Holds the declared name at a token against the operand, or its elements.
void check_name(ShapeWalk *walk, uint32_t at, const PtxName *name,
                const Operand *operand);

#endif
