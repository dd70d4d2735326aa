"""`coverage --disagreements` lists where llc's requirements differ from the spec's."""

from support import one_line, ptxspec, write_spec


def test_disagreements_are_listed_with_their_direction(tmp_path):
    spec = write_spec(
        tmp_path,
        """
        form one {
          syntax    op.<level>;
          for       level in { .a, .b, .c, .d };
          requires  ptx 8.0 and sm_90;
          effects   fence;
          intrinsic {
            selected ptx 8.3 and sm_90 because "Too <late>." if level in {.a, .b};
            selected ptx 8.0 and sm_80 because "Too early." if level == .c;
          }
        }
        """,
    )
    page = one_line(ptxspec("coverage", "--disagreements", spec).stdout)
    assert page.startswith("They disagree on 3 of 4 bindings")
    assert "`op.{a,b}` (2 variants): llc is stricter. It wants `ptx 8.3 and sm_90`" in page
    assert "`op.c` (1 variant): llc is laxer." in page
    assert "<late>" not in page.replace("\\<", "")
