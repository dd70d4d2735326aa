// The kind of a parameter selects PTXSPEC_PASS_0 or PTXSPEC_PASS_1. Only a
// shared memory address needs converting.
#define PTXSPEC_SHARED 1
#define PTXSPEC_ARRAY(n) 0
#define PTXSPEC_BITS(n) 0
#define PTXSPEC_PACKED(n) 0
#define PTXSPEC_PASS_0(x) x
#define PTXSPEC_PASS_1(x)                                                      \
  __builtin_choose_expr(PTXSPEC_IS_INTEGER(x),                                 \
                        ptxspec_shared_operand((uint32_t)(uint64_t)(x)), (x))
#define PTXSPEC_IS_INTEGER(x)                                                  \
  (__builtin_classify_type(x) == __builtin_classify_type(0))

// C has no templates that could discard a call, so any use on the wrong target
// is an error at once. The typedef puts the wrapper's name into the message.
#define PTXSPEC_REFUSE(needs, name)                                            \
  __extension__({                                                              \
    PTXSPEC_SHADOWING(typedef int name                                         \
                      __attribute__((unavailable(PTXSPEC_WHY_##needs)));)      \
    (void)(name)0;                                                             \
  })
#define PTXSPEC_CALL_0(needs, name, ...)                                       \
  (PTXSPEC_REFUSE(needs, name), name(__VA_ARGS__))

// A call with the wrong number of arguments is left for the compiler to report.
#define PTXSPEC_ADAPT_0(needs, name, ...)                                      \
  (PTXSPEC_REFUSE(needs, name), PTXSPEC_ADAPT_1(needs, name, __VA_ARGS__))
#define PTXSPEC_ADAPT_1(needs, name, n, kinds, ...)                            \
  name(PTXSPEC_JOIN(PTXSPEC_PASS_ALL_,                                         \
                    PTXSPEC_COUNT_IS(n, __VA_ARGS__))(n, kinds, __VA_ARGS__))
#define PTXSPEC_PASS_ALL_0(n, kinds, ...) __VA_ARGS__
#define PTXSPEC_PASS_ALL_1(n, kinds, ...)                                      \
  PTXSPEC_BUT_FIRST(PTXSPEC_ZIP_##n(PTXSPEC_PASS, ~, kinds, (__VA_ARGS__)))
#define PTXSPEC_PASS(unused, kind, x) , PTXSPEC_JOIN(PTXSPEC_PASS_, kind)(x)

// Each argument initializes a local of the parameter's type, so it is evaluated
// once and converted as in a function call.
#define PTXSPEC_LOCAL(...) PTXSPEC_STEP(_LOCAL, __VA_ARGS__)
#define PTXSPEC_IS_OPTIONS_LOCAL(...)
#define PTXSPEC_IS_ARG_LOCAL(unused, x, kind, type, name)                      \
  type name = (PTXSPEC_PASS_##kind(x));
#define PTXSPEC_IS_IMM_LOCAL(unused, x, index, name, test, why)                \
  enum : int64_t { name = PTXSPEC_INT(x) };                                    \
  _Static_assert(test, why);
#define PTXSPEC_IS_EITHER_LOCAL(unused, x, type, name, test, why)              \
  type name = (x);                                                             \
  enum : int64_t {                                                             \
    name##is_constant = __builtin_constant_p(x),                               \
    name##constant = __builtin_choose_expr(name##is_constant, (type)(x), 0)    \
  };                                                                           \
  PTXSPEC_CHECK_EITHER(name, test, why)

// The body is a statement expression, whose last statement gives the result.
#define PTXSPEC_RETURN
#define PTXSPEC_BODY(refusal, name, n, type, arguments, immediates,            \
                     parameters, ...)                                          \
  __extension__({                                                              \
    _Static_assert(PTXSPEC_COUNT_IS(n, PTXSPEC_ALL arguments),                 \
                   "the number of arguments of " #name " is " #n);             \
    refusal;                                                                   \
    PTXSPEC_SHADOWING(                                                         \
        PTXSPEC_ZIP_##n(PTXSPEC_LOCAL, ~, parameters, arguments))              \
    __VA_ARGS__                                                                \
  })
