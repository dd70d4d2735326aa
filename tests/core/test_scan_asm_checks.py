"""The warnings of `scan` about an asm statement's `volatile`, clobbers and constraints."""

import re

import pytest

from support import ptxspec

WGMMA = "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {%0, %1}, %2, %2, 1, 1, 1, 0, 0;"
MMA = "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%2}, {%0, %1};"
VOLATILE, CLOBBER = "missing-volatile", "missing-clobber"
UNSET, WRITTEN = "write-only-operand", "written-input"

IN_C = [
    ('asm("popc.b32 %0, %1;" : "=r"(x) : "r"(y));', []),
    ('asm("mov.u32 %0, %%tid.x;" : "=r"(x));', []),
    ('asm("mov.u32 %0, %%clock;" : "=r"(x));', [VOLATILE]),
    ('asm("mov.b32 %0, %%clock;" : "=r"(x));', [VOLATILE]),
    ('asm MAYBE_VOLATILE("mov.u32 %0, %%clock;" : "=r"(x));', []),
    ('asm("activemask.b32 %0;" : "=r"(x));', [VOLATILE]),
    (f'asm("{MMA}" : "+d"(x), "+d"(y) : "d"(z));', []),
    ('asm("fence.sc.cta;");', [CLOBBER]),
    ('asm("fence.sc.cta;" ::: "memory");', []),
    ('asm("fence.sc.cta;" ::: CLOBBERS);', []),
    ('asm("cp.async.commit_group;");', []),
    ('asm("cp.async.wait_all;");', [CLOBBER]),
    ('asm("atom.add.u32 %0, [%1], 1;" : "=r"(x) : "l"(p));', [VOLATILE, CLOBBER]),
    ('asm("ld.global.b32 %0, [%1];" : "=r"(x) : "l"(p));', [CLOBBER]),
    ('asm("ld.global.nc.b32 %0, [%1];" : "=r"(x) : "l"(p));', []),
    ('asm("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%0}, [%1];" : "=r"(x) : "r"(p));', [VOLATILE]),
    ('asm("L: popc.b32 %0, %0; @p bra L;" : "+r"(x));', []),
    ('asm("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;" : "+r"(x), "+r"(y));', []),
    ('asm("add.cc.u32 %0, %0, 1;" : "+r"(x));', [VOLATILE]),
    ('asm("addc.u32 %0, %0, 0;" : "+r"(x));', [VOLATILE]),
    (f'asm volatile("{WGMMA}" : "+r"(x), "+r"(y) : "l"(d));', []),
    (f'asm volatile("{WGMMA}" : "+r"(x), "=r"(y) : "l"(d));', [UNSET]),
    ('asm("popc.b32 %0, %0;" : "=r"(x));', [UNSET]),
    ('asm("popc.b32 %0, %0;" : "=r"(x) : "0"(y));', []),
    ('asm("popc.b32 %0, %1; popc.b32 %0, %0;" : "=r"(x) : "r"(y));', []),
    ('asm(SET "; popc.b32 %0, %0;" : "=r"(x));', []),
    ('asm("popc.b32 %0, %1;" :: "r"(x), "r"(y));', [WRITTEN]),
]

IN_IR = [
    ('call void asm "fence.sc.cta;", ""()', [VOLATILE, CLOBBER]),
    ('call void asm "fence.sc.cta;", "~{memory}"()', [VOLATILE]),
    ('call void asm sideeffect "fence.sc.cta;", ""()', []),
    ('%x = call i32 asm "popc.b32 $0, $0;", "=r"()', [UNSET]),
    ('%x = call i32 asm "popc.b32 $0, $0;", "=r,0"(i32 %y)', []),
]


@pytest.mark.parametrize(("name", "cases"), [("a.cu", IN_C), ("a.ll", IN_IR)])
def test_each_statement_gets_just_its_warnings(tmp_path, name, cases):
    (tmp_path / name).write_text("\n".join(code for code, _ in cases))
    said = ptxspec("scan", tmp_path).stderr
    found = [(code, []) for code, _ in cases]
    for line, warning in re.findall(r":(\d+):\d+: warning: .* \[([a-z-]+)\]$", said, re.M):
        found[int(line) - 1][1].append(warning)
    assert found == cases
