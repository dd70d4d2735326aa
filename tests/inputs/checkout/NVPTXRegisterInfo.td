// A stand-in. A register class is a width, and holds every type of that width.

foreach name = ["P0", "RS0", "R0", "RL0", "RQ0"] in
  def name : Register<name> { let Namespace = "NVPTX"; }

class NVPTXRegClass<list<ValueType> types, int alignment, Register member>
    : RegisterClass<"NVPTX", types, alignment, (add member)>;

def B1 : NVPTXRegClass<[i1], 8, P0>;
def B16 : NVPTXRegClass<[i16, f16, bf16], 16, RS0>;
def B32 : NVPTXRegClass<[i32, v2f16, v2bf16, v2i16, v4i8, f32], 32, R0>;
def B64 : NVPTXRegClass<[i64, v2i32, v2f32, f64], 64, RL0>;
def B128 : NVPTXRegClass<[i128], 128, RQ0>;
