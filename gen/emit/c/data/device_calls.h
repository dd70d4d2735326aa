// Each wrapper's macro expands to PTXSPEC_CALL, PTXSPEC_ADAPT or PTXSPEC_MACRO.
// `needs` names its requirement, such as 80_SM90A. If the target meets that,
// the macro with the suffix _1 makes the call. Otherwise the one with _0
// reports an error.

// Calls the function `name` with its arguments unchanged.
#define PTXSPEC_CALL(needs, name, ...)                                         \
  PTXSPEC_CHOOSE(needs, PTXSPEC_CALL_, __VA_ARGS__)(needs, name, __VA_ARGS__)
#define PTXSPEC_CALL_1(needs, name, ...) name(__VA_ARGS__)

// Calls the function `name` after converting some of its n arguments. `kinds`
// says what each parameter accepts:
//   0                  Only its own type.
//   PTXSPEC_SHARED     A pointer, or a shared memory address as an integer.
//   PTXSPEC_ARRAY(n)   An array of at least n elements.
//   PTXSPEC_BITS(n)    The same, with any element type of the right size.
//   PTXSPEC_PACKED(n)  The same, but other element types must be classes, such
//                      as __half2.
// C++ checks an array's length and converts its elements. C does neither.
#define PTXSPEC_ADAPT(needs, name, n, kinds, ...)                              \
  PTXSPEC_CHOOSE(needs, PTXSPEC_ADAPT_, __VA_ARGS__)                           \
  (needs, name, n, kinds, __VA_ARGS__)

// Expands a wrapper's body at the call, so that constant arguments reach the
// asm as constants even at -O0. `type` is the result type, and `arguments` are
// the caller's n arguments. They are followed by a list of just the immediates
// among them, a list of the parameters, and the statements of the body.
#define PTXSPEC_MACRO(needs, name, n, type, arguments, ...)                    \
  PTXSPEC_CHOOSE(needs, PTXSPEC_MACRO_, PTXSPEC_ALL arguments)                 \
  (needs, name, n, type, arguments, __VA_ARGS__)
#define PTXSPEC_MACRO_1(needs, ...) PTXSPEC_BODY((void)0, __VA_ARGS__)
#define PTXSPEC_MACRO_0(needs, name, ...)                                      \
  PTXSPEC_BODY(PTXSPEC_REFUSE(needs, name), name, __VA_ARGS__)

// These describe the parameters of PTXSPEC_MACRO. ARG is an ordinary value, and
// OPTIONS is the string of a `_with` wrapper. IMM is an immediate, with its
// index in the list of immediates. EITHER takes a register or a constant. For
// it, the body can also use `name##is_constant` and `name##constant`.
#define PTXSPEC_ARG(type, name) PTXSPEC_ARG_AS(0, type, name)
#define PTXSPEC_ARG_AS(kind, type, name) (PTXSPEC_IS_ARG, kind, type, name)
#define PTXSPEC_OPTIONS (PTXSPEC_IS_OPTIONS, ~)
#define PTXSPEC_IMM(index, name, low, high, step, why)                         \
  PTXSPEC_IMM_IF(index, name, PTXSPEC_IN(name, low, high, step), why)
#define PTXSPEC_ANY_IMM(index, name) PTXSPEC_IMM_IF(index, name, true, "")
#define PTXSPEC_IMM_IF(...) (PTXSPEC_IS_IMM, __VA_ARGS__)
#define PTXSPEC_EITHER(...) (PTXSPEC_IS_EITHER, __VA_ARGS__)

// Dispatches on the tag of a parameter. For example, the step _LOCAL on
// PTXSPEC_ARG(int, a) gives PTXSPEC_IS_ARG_LOCAL(context, x, 0, int, a).
#define PTXSPEC_STEP(step, context, parameter, x)                              \
  PTXSPEC_APPLY(PTXSPEC_JOIN(PTXSPEC_FIRST parameter, step), context, x,       \
                PTXSPEC_BUT_FIRST parameter)

// Silences -Wshadow, since nested calls of wrappers can declare the same names.
#if defined(__clang__) && !defined(__NVCC__)
#define PTXSPEC_SHADOWING(...)                                                 \
  _Pragma("clang diagnostic push")                                             \
      _Pragma("clang diagnostic ignored \"-Wshadow\"")                         \
          __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define PTXSPEC_SHADOWING(...) __VA_ARGS__
#endif

// PTXSPEC_FAIL is an error only if code is generated for it. For clang, it
// calls a function that PTXSPEC_FAILURE declares with the `error` attribute.
// nvcc lacks that attribute, so the message goes into the PTX in place of an
// instruction, and ptxas quotes it in a syntax error.
#if defined(__NVCC__) || defined(__CUDACC_RTC__)
#define PTXSPEC_FAIL(function, why)                                            \
  __asm__ volatile("\"" __FILE__ ":" PTXSPEC_QUOTE(__LINE__) ": " why "\";")
#define PTXSPEC_FAILURE(function, why)
#elif defined(__CUDA__)
#define PTXSPEC_FAIL(function, why) function()
#define PTXSPEC_FAILURE(function, why)                                         \
  extern "C" __attribute__((device, error(why))) void function();
#else
#define PTXSPEC_FAIL(function, why) function()
#define PTXSPEC_FAILURE(function, why)                                         \
  __attribute__((error(why))) void function(void);
#endif

#define PTXSPEC_REFUSAL(needs)                                                 \
  PTXSPEC_FAILURE(ptxspec_refuse_##needs, PTXSPEC_WHY_##needs)
PTXSPEC_FAILURE(ptxspec_bad_constant, "the operand does not take this constant")
#define PTXSPEC_CHECK_EITHER(name, test, why)                                  \
  if (name##is_constant && !(test))                                            \
    PTXSPEC_FAIL(ptxspec_bad_constant, why);
