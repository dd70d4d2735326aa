// Chooses a target and a PTX version for each wrapper. The choice depends on
// that wrapper alone, so that its verdict does not depend on which other
// wrappers are checked.
#include "base/text.h"
#include "verify/cc/cc.h"

// Larger batches save little, and would leave cores idle.
enum { BATCH_SIZE = 600 };

bool is_usable_on(const Isa *isa, const Variant *variant,
                  const Target *target) {
  PtxVersion end = variant->availability->ends[target->index];
  return variant->availability->min_versions[target->index] &&
         (!end || end > isa_current_version(isa));
}

// Returns the newest suitable PTX version, or 0 if there is none. The newest is
// used because converting a pointer may need a later version than the
// instruction does.
static PtxVersion version_for(const Compiler *compiler, const Wrapper *wrapper,
                              const Target *target) {
  const Isa *isa = &compiler->verification->model->isa;
  PtxVersion ends[] = {wrapper->availability->ends[target->index],
                       target->successor ? target->successor->first_ptx : 0};
  PtxVersion ptx = compiler->newest_ptx;
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    if (ends[i] && ends[i] <= ptx)
      ptx = isa_version_before(isa, ends[i]);
  bool will_do = ptx >= compiler->oldest_ptx &&
                 availability_allows(wrapper->availability, target, ptx) &&
                 is_usable_on(isa, wrapper->variant, target);
  return will_do ? ptx : 0;
}

// An `a` target has the most instructions, especially if it belongs to a
// family, so a few of them serve nearly all wrappers. The other targets follow,
// newest first.
static Targets targets_by_preference(const Compiler *compiler) {
  Arena *arena = compiler->verification->arena;
  Targets best = {0}, others = {0};
  VEC_EACH(const Target *, target, compiler->verification->model->isa.targets) {
    const char *arch = compiler->assembler->archs[target->index];
    if (!compiler->knows[target->index] || !arch)
      continue;
    bool is_best = target->kind == TARGET_ARCH &&
                   target->covered_by.count > 0 &&
                   text_equal(arch, target->name);
    VEC_PUSH(arena, is_best ? &best : &others, target);
  }
  while (others.count > 0)
    VEC_PUSH(arena, &best, others.items[--others.count]);
  return best;
}

static void add_to_batch(Arena *arena, WrapperBatches *batches,
                         WrapperBatch wanted, const Wrapper *wrapper) {
  uint32_t i = 0;
  while (i < batches->count && (batches->items[i].target != wanted.target ||
                                batches->items[i].ptx != wanted.ptx ||
                                batches->items[i].wrappers.count == BATCH_SIZE))
    i++;
  if (i == batches->count)
    VEC_PUSH(arena, batches, wanted);
  VEC_PUSH(arena, &batches->items[i].wrappers, wrapper);
}

WrapperBatches plan_batches(const Compiler *compiler, ReportRow *row,
                            Wrappers wrappers) {
  Targets targets = targets_by_preference(compiler);
  WrapperBatches batches = {0};
  VEC_EACH(const Wrapper *, wrapper, wrappers) {
    WrapperBatch wanted = {0};
    for (uint32_t i = 0; i < targets.count && !wanted.ptx; i++)
      wanted = (WrapperBatch){
          .target = targets.items[i],
          .ptx = version_for(compiler, wrapper, targets.items[i])};
    if (!wanted.ptx) {
      row_out_of_reach(row, 1, "%s", wrapper->availability->summary);
      continue;
    }
    add_to_batch(row->arena, &batches, wanted, wrapper);
    strings_add(row->arena, &row->items, wanted.target->name);
  }
  return batches;
}
