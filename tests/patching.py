"""The small tree and the specs that the tests of `patch` share."""

from support import llvm_tool, run, write_spec

# The intrinsics of the tree.
UPSTREAM = """
// Fences
let IntrProperties = [IntrNoCallback] in {
  foreach scope = ["cta", "sys"] in
    def int_nvvm_membar_ # scope : Intrinsic<[]>;
  def int_nvvm_fence_sc_cluster : Intrinsic<[]>; // }
} // fences

// Others
def int_nvvm_wide : Intrinsic<[], [llvm_anyint_ty]>;
def int_nvvm_exit : Intrinsic<[]>;
def int_nvvm_old_style : Intrinsic<[], [], [], "llvm.nvvm.old_style">;
"""


def form(name, mnemonic, rest="intrinsic;"):
    return f"""
        form {name} {{
          syntax {mnemonic}; requires ptx 8.3 and sm_90; effects fence;
          {rest}
        }}
    """


def spec(folder, *forms, section="Membar/Fences", name="sample"):
    return write_spec(folder, f'section "{section}";' + "".join(forms), name)


NEW_FENCE = form("new", "fence.fresh")


# Only the second has a pointer and needs a family of targets.
TWO_FORMS = """
form first { syntax first; requires ptx 8.3 and sm_90; effects fence; intrinsic; }
form second {
  syntax second.shared::cta.<x> [p]; for x in { .a, .b, .c, .d }; operand p: ptr(.shared::cta);
  requires ptx 8.6 and (sm_100f or sm_120a); effects fence;
  intrinsic "second.<x>";
}
"""


# A shipped intrinsic that is overloaded, with two names that it never had.
RENAMED_OVERLOAD = """
    form rank {
      syntax tensormap.replace.tile.rank.<space>.b1024.b32 [addr], value;
      for space in { .global, .shared::cta };
      operand addr: ptr(space);
      operand value: b32;
      requires ptx 8.3 and sm_90a;
      effects writes addr;
      intrinsic "tensormap.replace.rank" { renamed "map.rank"; renamed "map.set.rank"; }
    }
"""


def in_order(text, *pieces):
    """Whether the pieces first occur in the text in this order."""
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


def file_check(test, text, status=0):
    run(llvm_tool("FileCheck"), test, input=text, status=status)
