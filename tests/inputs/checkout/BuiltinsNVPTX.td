// A stand-in for clang's file, which no package has. Builtin has the fields
// that clang-tblgen reads; the real class is in BuiltinsBase.td.

class Attribute<string mangling> { string Mangling = mangling; }
def NoReturn : Attribute<"r">;
class CustomEntry;
class AtomicBuiltin;
class NamePrefix;
class Builtin {
  list<string> Spellings = [NAME];
  list<Attribute> Attributes = [];
  string Prototype = ?;
  string Namespace = ?;
  NamePrefix RequiredNamePrefix = ?;
  bit RequiresUndef = false;
  bit EnableOpenCLLong = false;
}
class TargetBuiltin : Builtin { string Features = ""; }

class Choices<string features> { string Features = features; }

// As upstream, loops define these, so their names are nowhere in the text. The
// last version and the last target are newer than any that ptxspec knows.
class From<string stem, int first, list<int> all>
    : Choices<!interleave(!foreach(n, !filter(m, all, !ge(m, first)), stem # n),
                          "|")>;

defvar Versions = [60, 70, 80, 83, 86, 87, 88, 90, 99];
foreach version = Versions in
  def PTX # version : From<"ptx", version, Versions>;

defvar Targets = [80, 90, 100, 190];
foreach number = Targets in
  def SM_ # number : From<"sm_", number, Targets>;

foreach number = [90, 100, 120] in
  def SM_ # number # a : Choices<"sm_" # number # "a">;
foreach number = [100] in
  def SM_ # number # f : Choices<"sm_100f|sm_100a|sm_103f|sm_103a|sm_107f">;

class NVPTXBuiltin<string signature> : TargetBuiltin {
  let Prototype = signature;
}
class NVPTXBuiltinSM<string signature, Choices targets>
    : NVPTXBuiltin<signature> {
  let Features = targets.Features;
}
class NVPTXBuiltinPTX<string signature, Choices versions>
    : NVPTXBuiltin<signature> {
  let Features = versions.Features;
}
class NVPTXBuiltinSMAndPTX<string signature, Choices targets, Choices versions>
    : NVPTXBuiltin<signature> {
  let Features = "(" # targets.Features # "),(" # versions.Features # ")";
}

// Fences
def __nvvm_membar_cta : NVPTXBuiltin<"void()">;

// Others
def __nvvm_exit : NVPTXBuiltin<"void()">;
