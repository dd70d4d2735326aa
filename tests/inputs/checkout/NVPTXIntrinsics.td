// A stand-in for the back end's file, which no package has: a few families, in
// the shapes that a patch must not land inside.

// As upstream, a helper that fragments use is defined in this file.
class RegSeq<int count, string stem> {
  list<string> ret = !foreach(n, !range(count), stem # n);
}

let isConvergent = true in {
def STANDIN_BAR_WARP : BasicNVPTXInst<(outs), (ins B32:$mask), "bar.warp.sync",
                                      [(int_nvvm_bar_warp_sync i32:$mask)]>;
} // isConvergent

// Fences
foreach scope = ["cta", "sys"] in {
  def : BasicNVPTXInst<(outs), (ins), "membar." # scope,
                       [(!cast<Intrinsic>("int_nvvm_membar_" # scope))]>;
}

let hasSideEffects = true in {
  // Neither this } nor the one in the string closes the block.
  def STANDIN_FENCE : NVPTXInst<(outs), (ins), "{{ fence.sc.cluster; }}",
                                [(int_nvvm_fence_sc_cluster)]>;
  def STANDIN_AFTER_FENCE : NVPTXInst<(outs), (ins), "">;
} // hasSideEffects

// Copies
def STANDIN_COMMIT : BasicNVPTXInst<(outs), (ins), "cp.async.bulk.commit_group",
                                    [(int_nvvm_cp_async_bulk_commit_group)]>;

// Others
def STANDIN_EXIT : BasicNVPTXInst<(outs), (ins), "exit", [(int_nvvm_exit)]>;
