"""The instructions of the PTX manual by chapter, and how many variants the specs have of each."""

import re
from collections import defaultdict
from typing import NamedTuple


class Chapter(NamedTuple):
    title: str
    names: str
    # Several chapters have an `add`. A mnemonic belongs to the one whose pattern it matches.
    types: str = ""


def numbered(pattern: str, count: int) -> str:
    return " ".join(pattern.format(number) for number in range(count))


MIXED = r"\.f32\.b?f16$"
HALF = r"\.b?f16(x2)?($|\.)"

THROUGH_9_2 = [
    Chapter(
        "Integer arithmetic",
        """add sub mul mad mul24 mad24 sad div rem abs neg min max popc clz bfind fns brev bfe bfi
        szext bmsk dp4a dp2a""",
        r"\.[bsu]\d+(x\d)?$",
    ),
    Chapter("Extended precision", "add.cc addc sub.cc subc mad.cc madc"),
    Chapter(
        "Floating point",
        """testp copysign add sub mul fma mad div abs neg min max rcp rcp.approx.ftz.f64 sqrt rsqrt
        rsqrt.approx.ftz.f64 sin cos lg2 ex2 tanh""",
        r"\.f(32|64)(x2)?$",
    ),
    Chapter("Half precision", "add sub mul fma neg abs min max tanh ex2", rf"(?<!\.f32){HALF}"),
    Chapter("Mixed precision", "add sub fma", MIXED),
    Chapter("Comparison and selection", "set setp selp slct", rf"^(?!.*{HALF})"),
    Chapter("Half-precision comparison", "set setp", HALF),
    Chapter("Logic and shifts", "and or xor not cnot lop3 shf shl shr"),
    Chapter(
        "Data movement and conversion",
        """mov shfl shfl.sync prmt ld ld.global.nc ldu st st.async st.bulk multimem.ld_reduce
        multimem.st multimem.red prefetch prefetchu applypriority discard createpolicy isspacep
        cvta cvt cvt.pack mapa getctarank cp.async cp.async.commit_group cp.async.wait_group
        cp.async.wait_all cp.async.bulk cp.reduce.async.bulk cp.async.bulk.prefetch
        multimem.cp.async.bulk multimem.cp.reduce.async.bulk cp.async.bulk.tensor
        cp.reduce.async.bulk.tensor cp.async.bulk.prefetch.tensor cp.async.bulk.commit_group
        cp.async.bulk.wait_group tensormap.replace""",
    ),
    Chapter("Textures", "tex tld4 txq istypep"),
    Chapter("Surfaces", "suld sust sured suq"),
    Chapter("Control flow", "bra brx.idx call ret exit"),
    Chapter(
        "Synchronisation and communication",
        """bar barrier bar.warp.sync barrier.cluster membar fence atom red red.async vote vote.sync
        match.sync activemask redux.sync griddepcontrol elect.sync mbarrier.init mbarrier.inval
        mbarrier.expect_tx mbarrier.complete_tx mbarrier.arrive mbarrier.arrive_drop
        cp.async.mbarrier.arrive mbarrier.test_wait mbarrier.try_wait mbarrier.pending_count
        tensormap.cp_fenceproxy clusterlaunchcontrol.try_cancel
        clusterlaunchcontrol.query_cancel""",
    ),
    Chapter(
        "Warp matrix instructions",
        "wmma.load wmma.store wmma.mma mma mma.sp ldmatrix stmatrix movmatrix",
    ),
    Chapter(
        "Warpgroup matrix instructions",
        "wgmma.mma_async wgmma.mma_async.sp wgmma.fence wgmma.commit_group wgmma.wait_group",
    ),
    Chapter(
        "Fifth-generation tensor cores",
        """tcgen05.alloc tcgen05.dealloc tcgen05.relinquish_alloc_permit tcgen05.ld tcgen05.st
        tcgen05.wait tcgen05.cp tcgen05.shift tcgen05.mma tcgen05.mma.sp tcgen05.mma.ws
        tcgen05.mma.ws.sp tcgen05.fence tcgen05.commit""",
    ),
    Chapter("Stack", "stacksave stackrestore alloca"),
    Chapter(
        "Video",
        """vadd vsub vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vavrg2 vabsdiff2 vmin2
        vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4""",
    ),
    Chapter("Miscellaneous", "brkpt nanosleep pmevent trap setmaxnreg"),
    Chapter(
        "Special registers",
        f"""%tid %ntid %laneid %warpid %nwarpid %ctaid %nctaid %smid %nsmid %gridid
        %is_explicit_cluster %clusterid %nclusterid %cluster_ctaid %cluster_nctaid %cluster_ctarank
        %cluster_nctarank %lanemask_eq %lanemask_le %lanemask_lt %lanemask_ge %lanemask_gt %clock
        %clock_hi %clock64 {numbered("%pm{}", 8)} {numbered("%pm{}_64", 8)}
        {numbered("%envreg{}", 32)} %globaltimer %globaltimer_lo %globaltimer_hi
        %reserved_smem_offset_begin %reserved_smem_offset_end %reserved_smem_offset_cap
        {numbered("%reserved_smem_offset_{}", 2)} %total_smem_size %aggr_smem_size
        %dynamic_smem_size %current_graph_exec""",
    ),
]
LATER = [
    Chapter(
        "New in PTX 9.3",
        """clmad mbarrier.check_layout multimem.st.async multimem.red.async fabric.try_get
        fabric.try_put fabric.try_red fabric.try_pullred fabric.wait fabric.submit""",
    ),
    Chapter(
        "New in PTX 9.4",
        """applypriority.async.bulk applypriority.async.bulk.tensor spcompress spdecompress
        %perctamemoryoffset %perctamemorysize""",
    ),
]
CHAPTERS = THROUGH_9_2 + LATER


def is_named(mnemonic: str, name: str) -> bool:
    """Whether the name's words occur in order: `match.any.sync.b32` is a `match.sync`."""
    # `in` consumes the generator, so each word is looked for after the one before it.
    words = (word.split("::")[0] for word in mnemonic.split("."))
    return all(word in words for word in name.split("."))


def count_variants(rows: list[dict]) -> dict[tuple[str, str], int]:
    """Counts the variants from `list --json`, keyed by chapter title and instruction name."""
    entries = defaultdict(list)
    for chapter in CHAPTERS:
        for name in chapter.names.split():
            entries[name.split(".")[0]].append((chapter, name))
    counts = {(chapter.title, name): 0 for same in entries.values() for chapter, name in same}
    for row in rows:
        register = re.search(r"%\w+", row["syntax"])
        spelling = register[0] if register else row["mnemonic"]
        fitting = [
            (chapter.title, name)
            for chapter, name in entries[spelling.split(".")[0]]
            if is_named(spelling, name) and re.search(chapter.types, spelling)
        ]
        # The longest name wins: `cp.async.bulk` does not count as `cp.async`.
        if fitting:
            counts[max(fitting, key=lambda entry: entry[1].count("."))] += 1
    return counts


def markdown_table(rows: list[dict]) -> str:
    counts = count_variants(rows)
    lines = ["| Chapter | Instructions, with their variants | Missing |", "|---|---|---|"]
    for chapter in CHAPTERS:
        names = [(name, counts[chapter.title, name]) for name in chapter.names.split()]
        present = ", ".join(f"`{name}` {count}" for name, count in names if count)
        absent = ", ".join(f"`{name}`" for name, count in names if not count)
        lines.append(f"| {chapter.title} | {present or 'none'} | {absent or 'none'} |")
    return "\n".join(lines) + "\n"
