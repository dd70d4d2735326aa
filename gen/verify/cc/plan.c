// Chooses one target for each wrapper, so that few compiler runs cover them
// all.
#include "base/text.h"
#include "verify/cc/cc.h"

// Larger batches save little, and would leave cores idle.
enum { BATCH_SIZE = 600 };

static bool can_build(const Compiler *compiler, const Variant *variant,
                      const Target *target) {
  PtxVersion floor = variant->availability->floors[target->index];
  return floor && compiler->knows[target->index] &&
         floor <= compiler->newest_ptx &&
         assembler_knows(compiler->assembler, target, floor);
}

// The target that takes the most; of several, the oldest that ptxas assembles
// under its own name. NULL if none takes any.
static const Target *best_target(const Compiler *compiler, Variants variants) {
  const Target *best = NULL;
  size_t best_score = 1;
  VEC_EACH(const Target *, target, compiler->verification->model->isa.targets) {
    size_t score =
        text_same(compiler->assembler->archs[target->index], target->name);
    VEC_EACH(const Variant *, variant, variants) {
      score += can_build(compiler, variant, target) ? 2 : 0;
    }
    if (score > best_score) {
      best = target;
      best_score = score;
    }
  }
  return best;
}

static void add_to_batch(const Compiler *compiler, Batches *batches,
                         const Target *target, const Variant *variant) {
  Arena *arena = compiler->verification->arena;
  if (batches->count == 0 || VEC_LAST(*batches).target != target ||
      VEC_LAST(*batches).variants.count == BATCH_SIZE)
    VEC_PUSH(arena, batches,
             (Batch){.target = target, .ptx = compiler->oldest_ptx});
  Batch *batch = &VEC_LAST(*batches);
  VEC_PUSH(arena, &batch->variants, variant);
  PtxVersion floor = variant->availability->floors[target->index];
  if (floor > batch->ptx)
    batch->ptx = floor;
}

Batches plan_batches(const Compiler *compiler, Row *row) {
  Batches batches = {0};
  Variants left = compiler->verification->variants;
  for (const Target *target; (target = best_target(compiler, left));) {
    Variants rest = {0};
    VEC_EACH(const Variant *, variant, left) {
      if (can_build(compiler, variant, target))
        add_to_batch(compiler, &batches, target, variant);
      else
        VEC_PUSH(row->arena, &rest, variant);
    }
    VEC_PUSH(row->arena, &row->items, target->name);
    left = rest;
  }
  VEC_EACH(const Variant *, variant, left) {
    row_out_of_reach(row, 1, "%s", variant->availability->requirement);
  }
  return batches;
}
