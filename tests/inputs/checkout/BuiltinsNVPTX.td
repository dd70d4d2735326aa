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
def SM_80 : Choices<"sm_80|sm_90|sm_90a">;
def SM_90 : Choices<"sm_90|sm_90a">;
def PTX70 : Choices<"ptx70|ptx83">;
def PTX83 : Choices<"ptx83">;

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
