// One attempt to match a variant's operands. match_operands.c starts a walk for
// each variant, match_shape.c follows the shape, and match_values.c judges each
// register and constant in it.
#ifndef PTXSPEC_PTX_SHAPE_WALK_H
#define PTXSPEC_PTX_SHAPE_WALK_H

#include "ptx/constants.h"
#include "ptx/match.h"

// Quotes a token in a message. A token may be of any length.
#define QUOTED "'%.60s'"

typedef struct ShapeWalk {
  Arena *arena;
  const MnemonicMatch *by_mnemonic;
  const PtxScope *scope; // It may be NULL.
  bool is_strict;
  // Most walks are over a variant that does not fit while another does, so the
  // first round spends no time on reasons.
  bool gives_reasons;
  PtxTokens tokens;
  uint32_t at;
  bool is_in_braces, is_in_address;
  bool has_handle;  // The variant reaches a texture or a surface.
  int element_bits; // The width of the last register in these braces, or 0.
  Fit fit;
  const char *reason;
  uint32_t fault_at;
  uint32_t faults; // How many values are wrong.
  // How many tokens the shape spells out literally. The variant with the most
  // wins, so `%clock` chooses the one that names that register over one that
  // takes any.
  uint32_t exact;
  bool has_assumed; // An unknown constant was assumed to have a legal value.
  // If special registers stand for inputs, these are the variant that reads the
  // last of them, and where all of them exist. Otherwise both are NULL.
  const Variant *special;
  const Availability *special_availability;
  PlaceholderUses uses;
} ShapeWalk;

// Returns the next token, or at the end a mark with no text.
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

// Returns the declaration of the next token, or NULL.
static inline const PtxName *next_declared(const ShapeWalk *walk) {
  return walk->scope && ptx_is_name(peek(walk))
             ? ptx_look_up(walk->scope, peek(walk).text)
             : NULL;
}

// Ends the walk with the reason "expected ..., not <next token>". It always
// returns false.
PRINTF_LIKE(2, 3) bool expected(ShapeWalk *walk, const char *format, ...);
// Notes a fault at a token, and lets the walk go on.
PRINTF_LIKE(3, 4)
void wrong_value(ShapeWalk *walk, uint32_t at, const char *format, ...);

// Takes nothing unless a constant comes next.
PtxConstant take_constant(ShapeWalk *walk);
// Returns the text of the constant that was just taken, for a reason. `start`
// is the index of its first token.
const char *constant_text(const ShapeWalk *walk, uint32_t start);
// Returns false, and takes nothing, if no constant comes next.
bool take_constant_in(ShapeWalk *walk, const Operand *operand,
                      const IntegerSet *values);

// Returns false if the tokens have another shape, which ends the walk.
bool match_shape(ShapeWalk *walk, const Shape *shape);
// Matches one register, or the constant or variable that stands in its place.
bool match_value(ShapeWalk *walk, const Shape *shape);
// Checks that the declared name at token `at` suits the operand, or the
// elements of a vector operand.
void check_name(ShapeWalk *walk, uint32_t at, const PtxName *name,
                const Operand *operand);

#endif
