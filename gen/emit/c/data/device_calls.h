// A wrapper's macro is one of these three. Each goes on in the macro whose name
// ends in 1 where the requirement is met, and in 0 where it is not.

// Calls a function with the arguments as they are.
#define PTXSPEC_CALL(needs, name, ...)                                         \
  PTXSPEC_CHOOSE(needs, PTXSPEC_CALL_, __VA_ARGS__)(needs, name, __VA_ARGS__)
#define PTXSPEC_CALL_1(needs, name, ...) name(__VA_ARGS__)

// Calls a function whose n parameters take more than their types say. Each kind
// is 0, PTXSPEC_SHARED, or one of the three kinds of array.
#define PTXSPEC_ADAPT(needs, name, n, kinds, ...)                              \
  PTXSPEC_CHOOSE(needs, PTXSPEC_ADAPT_, __VA_ARGS__)                           \
  (needs, name, n, kinds, __VA_ARGS__)

// Runs the statements after `parameters` in place, since they need constants.
#define PTXSPEC_MACRO(needs, name, n, type, arguments, ...)                    \
  PTXSPEC_CHOOSE(needs, PTXSPEC_MACRO_, PTXSPEC_ALL arguments)                 \
  (needs, name, n, type, arguments, __VA_ARGS__)
#define PTXSPEC_MACRO_1(needs, ...) PTXSPEC_BODY((void)0, __VA_ARGS__)
#define PTXSPEC_MACRO_0(needs, name, ...)                                      \
  PTXSPEC_BODY(PTXSPEC_REFUSE(needs, name), name, __VA_ARGS__)

// The parameters of such a macro. IMM is the immediate of that index, and
// EITHER is a register that stays a constant if it is given one.
#define PTXSPEC_ARG(type, name) PTXSPEC_ARG_AS(0, type, name)
#define PTXSPEC_ARG_AS(kind, type, name) (PTXSPEC_IS_ARG, kind, type, name)
#define PTXSPEC_OPTIONS (PTXSPEC_IS_OPTIONS, ~)
#define PTXSPEC_IMM(index, name, low, high, step, why)                         \
  PTXSPEC_IMM_IF(index, name, PTXSPEC_IN(name, low, high, step), why)
#define PTXSPEC_ANY_IMM(index, name) PTXSPEC_IMM_IF(index, name, true, "")
#define PTXSPEC_IMM_IF(...) (PTXSPEC_IS_IMM, __VA_ARGS__)
#define PTXSPEC_EITHER(...) (PTXSPEC_IS_EITHER, __VA_ARGS__)

// Calls the macro that does a step for this sort of parameter, such as
// PTXSPEC_IS_ARG_LOCAL, with the context, the argument and the description.
#define PTXSPEC_STEP(step, context, parameter, x)                              \
  PTXSPEC_APPLY(PTXSPEC_JOIN(PTXSPEC_FIRST parameter, step), context, x,       \
                PTXSPEC_BUT_FIRST parameter)

// A macro in another's argument may declare the same names.
#if defined(__clang__) && !defined(__NVCC__)
#define PTXSPEC_SHADOWING(...)                                                 \
  _Pragma("clang diagnostic push")                                             \
      _Pragma("clang diagnostic ignored \"-Wshadow\"")                         \
          __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define PTXSPEC_SHADOWING(...) __VA_ARGS__
#endif

// Errors that appear only where code is generated. nvcc has no attribute for
// that, but ptxas quotes a string that stands where it expects an instruction.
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
