// The kind of a parameter is one template argument. For an array, kind / 3 is
// its length, and kind % 3 says which other element types it accepts.
#define PTXSPEC_SHARED (-1)
#define PTXSPEC_ARRAY(n) (3 * (n))
#define PTXSPEC_BITS(n) (3 * (n) + 1)
#define PTXSPEC_PACKED(n) (3 * (n) + 2)

#if defined(__NVCC__) || defined(__CUDACC_RTC__)
#define PTXSPEC_MEMBER __device__ __forceinline__
#define PTXSPEC_ANYWHERE __host__ __device__
#elif defined(__CUDA__)
#define PTXSPEC_MEMBER __attribute__((device, always_inline))
#define PTXSPEC_ANYWHERE __attribute__((host, device))
#else
#define PTXSPEC_MEMBER __attribute__((always_inline))
#define PTXSPEC_ANYWHERE
#endif

// No template parameter is a single letter in upper case, because programs
// often define such names as macros.
extern "C++" {
// NVRTC has no standard library, so these replace std::declval, std::enable_if,
// std::extent and std::remove_reference.
template <class Type> PTXSPEC_ANYWHERE Type &&ptxspec_value();
template <bool> struct ptxspec_if {};
template <> struct ptxspec_if<true> {
  typedef int type;
};

template <class Type> struct ptxspec_length {
  enum { value = 0 };
};
template <class Type, decltype(sizeof 0) Length>
struct ptxspec_length<Type[Length]> {
  enum { value = Length };
};

template <class Type> struct ptxspec_bare {
  typedef Type type;
};
template <class Type> struct ptxspec_bare<Type &> {
  typedef Type type;
};

// `Void` is `void`, with the same constness as `Type`.
template <class Type> struct ptxspec_element {
  typedef void Void;
};
template <class Type> struct ptxspec_element<const Type> {
  typedef const void Void;
};

// A parameter that accepts the arrays and pointers that `kind` allows.
template <class Type, int kind> struct ptxspec_array {
  Type *elements;

  static PTXSPEC_MEMBER Type *view(Type *p) { return p; }
  template <class Other, typename ptxspec_if<sizeof(Other) == sizeof(Type) &&
                                             (kind % 3 == 1 ||
                                              (kind % 3 == 2 &&
                                               __is_class(Other)))>::type = 0>
  static PTXSPEC_MEMBER Type *view(Other *p) {
    return static_cast<Type *>(
        static_cast<typename ptxspec_element<Type>::Void *>(p));
  }

  template <class Given, class = decltype(view(ptxspec_value<Given>()))>
  PTXSPEC_MEMBER ptxspec_array(Given &&array)
      : elements(view(static_cast<Given &&>(array))) {
    constexpr int length =
        ptxspec_length<typename ptxspec_bare<Given>::type>::value;
    static_assert(length == 0 || length >= kind / 3,
                  "the array is shorter than the instruction's vector");
  }
  PTXSPEC_MEMBER operator Type *() const { return elements; }
};

// A parameter that accepts a pointer into shared memory, or an integer address.
template <class Type> struct ptxspec_shared {
  Type *pointer;

  static PTXSPEC_MEMBER Type *view(Type *p) { return p; }
  template <
      class Given, class = decltype(Given() % 1),
      typename ptxspec_if<!__is_class(Given) && sizeof(Given) >= 4>::type = 0>
  static PTXSPEC_MEMBER Type *view(const Given &address) {
    return ptxspec_shared_operand((uint32_t)address);
  }

  // Scalars are taken by value, since a constant may have no address on the
  // device. Objects are taken by reference, since they may not be copyable.
  template <class Given, class = decltype(view(ptxspec_value<Given>())),
            typename ptxspec_if<!__is_class(Given)>::type = 0>
  PTXSPEC_MEMBER ptxspec_shared(Given place) : pointer(view(place)) {}
  template <class Given, class = decltype(view(ptxspec_value<Given>())),
            typename ptxspec_if<
                __is_class(typename ptxspec_bare<Given>::type)>::type = 0>
  PTXSPEC_MEMBER ptxspec_shared(Given &&place)
      : pointer(static_cast<Given &&>(place)) {}
  PTXSPEC_MEMBER operator Type *() const { return pointer; }
};

// Maps a parameter's type and kind to the type that receives its argument.
template <class Type, int kind> struct ptxspec_taker {
  typedef Type type;
};
template <class Type> struct ptxspec_taker<Type *, 0> {
  typedef Type *type;
};
template <class Type> struct ptxspec_taker<Type *, PTXSPEC_SHARED> {
  typedef ptxspec_shared<Type> type;
};
template <class Type, int kind> struct ptxspec_taker<Type *, kind> {
  typedef ptxspec_array<Type, kind> type;
};

// `call` converts each argument according to its kind, and then calls f.
template <class Function, Function f, int... kinds> struct ptxspec_adapted;
template <class Result, class... Type, Result (*f)(Type...), int... kinds>
struct ptxspec_adapted<Result (*)(Type...), f, kinds...> {
  static PTXSPEC_MEMBER Result
  call(typename ptxspec_taker<Type, kinds>::type... arguments) {
    return f(arguments...);
  }
};

// Replaces a function that the target lacks. The arguments are still checked,
// but no code is generated for the function.
template <class Result, class... Type> struct ptxspec_stand_in {
  PTXSPEC_MEMBER Result operator()(Type...) const { return Result(); }
};
template <class Result, class... Type, class Refusal>
PTXSPEC_INLINE ptxspec_stand_in<Result, Type...>
ptxspec_refused(Result (*)(Type...), Refusal refuse) {
  refuse();
  return {};
}

// Converts an immediate to int64_t. `% 1` selects the first overload for what
// converts to an integer, and the second accepts scoped enumerators.
template <class Type, class = decltype(ptxspec_value<Type>() % 1)>
PTXSPEC_ANYWHERE constexpr int64_t ptxspec_integer(Type value, int) {
  return static_cast<int64_t>(value);
}
template <class Type>
PTXSPEC_ANYWHERE constexpr int64_t ptxspec_integer(Type value, long) {
  static_assert(__is_enum(Type), "an immediate must be an integer");
  return static_cast<int64_t>(value);
}
template <int Length> struct ptxspec_constants {
  int64_t items[Length];
};
template <class... Type>
PTXSPEC_ANYWHERE constexpr ptxspec_constants<sizeof...(Type)>
ptxspec_integers(Type... values) {
  return {{ptxspec_integer(values, 0)...}};
}
PTXSPEC_ANYWHERE constexpr int ptxspec_integers() { return 0; }

// The parameter for an immediate. It ignores its argument, because the value is
// already part of its type.
template <int64_t Value> struct ptxspec_constant {
  static constexpr int64_t value = Value;
  template <class Type> PTXSPEC_MEMBER ptxspec_constant(Type) {}
};

template <class Type> PTXSPEC_MEMBER constexpr Type ptxspec_same(Type x) {
  return x;
}
}

#define PTXSPEC_REFUSE(needs, name)                                            \
  PTXSPEC_FAIL(ptxspec_refuse_##needs, #name " " PTXSPEC_WHY_##needs)
#define PTXSPEC_INSTEAD(needs, name, ...)                                      \
  ptxspec_refused(                                                             \
      (decltype(&__VA_ARGS__))0,                                               \
      []() __attribute__((always_inline)) { PTXSPEC_REFUSE(needs, name); })
#define PTXSPEC_CALL_0(needs, name, ...)                                       \
  PTXSPEC_INSTEAD(needs, name, name)(__VA_ARGS__)

#define PTXSPEC_ADAPTED(name, kinds)                                           \
  ptxspec_adapted<decltype(&name), &name, PTXSPEC_ALL kinds>::call
#define PTXSPEC_ADAPT_0(needs, name, n, kinds, ...)                            \
  PTXSPEC_INSTEAD(needs, name, PTXSPEC_ADAPTED(name, kinds))(__VA_ARGS__)
#define PTXSPEC_ADAPT_1(needs, name, n, kinds, ...)                            \
  PTXSPEC_ADAPTED(name, kinds)(__VA_ARGS__)

// The body becomes a lambda, so that the compiler, and not the preprocessor,
// splits the arguments. `values` is a constant array of the immediates, and
// `is_picked` says whether PTXSPEC_PICK has evaluated the EITHER arguments.
#define PTXSPEC_LAMBDA(refusal, n, type, values, parameters, is_picked, ...)   \
  [=](PTXSPEC_BUT_FIRST(                                                       \
      PTXSPEC_ZIP_##n(PTXSPEC_PARAMETER, values, parameters, ())))             \
      __attribute__((always_inline)) -> type {                                 \
        refusal;                                                               \
        PTXSPEC_ZIP_##n(PTXSPEC_LOCAL, is_picked, parameters, ()) __VA_ARGS__  \
      }
#define PTXSPEC_RETURN return

// Declares a parameter of the lambda.
#define PTXSPEC_PARAMETER(...) , PTXSPEC_STEP(_PARAMETER, __VA_ARGS__)
#define PTXSPEC_IS_ARG_PARAMETER(values, x, kind, Type, name)                  \
  ptxspec_taker<Type, kind>::type name##given
#define PTXSPEC_IS_IMM_PARAMETER(values, x, index, name, ...)                  \
  ptxspec_constant<values.items[index]> name##given
#define PTXSPEC_IS_EITHER_PARAMETER(values, x, type, name, ...) type name##given
#define PTXSPEC_IS_OPTIONS_PARAMETER(...) const char *

// Declares the local by which the body refers to a parameter, and checks it.
#define PTXSPEC_LOCAL(...) PTXSPEC_STEP(_LOCAL, __VA_ARGS__)
#define PTXSPEC_IS_ARG_LOCAL(is_picked, x, kind, type, name)                   \
  type name = name##given;
#define PTXSPEC_IS_IMM_LOCAL(is_picked, x, index, name, test, why)             \
  constexpr int64_t name = decltype(name##given)::value;                       \
  static_assert(test, why);
#define PTXSPEC_IS_EITHER_LOCAL(is_picked, x, ...)                             \
  PTXSPEC_EITHER_##is_picked(__VA_ARGS__)
#define PTXSPEC_IS_OPTIONS_LOCAL(...)
#define PTXSPEC_EITHER_0(type, name, test, why)                                \
  type name = name##given;                                                     \
  constexpr int64_t name##is_constant = 0, name##constant = 0;
#define PTXSPEC_EITHER_1(type, name, test, why)                                \
  type name = ((void)name##given, name##picked);                               \
  PTXSPEC_CHECK_EITHER(name, test, why)

// Expands to a comma and the value for an immediate, and otherwise to nothing.
#define PTXSPEC_VALUE(...) PTXSPEC_STEP(_VALUE, __VA_ARGS__)
#define PTXSPEC_IS_ARG_VALUE(...)
#define PTXSPEC_IS_IMM_VALUE(immediates, x, index, ...)                        \
  , ptxspec_integers immediates.items[index]
#define PTXSPEC_IS_EITHER_VALUE(...)
#define PTXSPEC_IS_OPTIONS_VALUE(...)

#ifdef __CUDACC_RTC__
// NVRTC has no statement expressions, and cannot tell a constant from a
// variable. An outer generic lambda receives the immediates as a type instead.
extern "C++" template <int64_t unused, int64_t... Value> struct ptxspec_known {
  static PTXSPEC_MEMBER constexpr ptxspec_constants<sizeof...(Value)> values() {
    return {{Value...}};
  }
};
#define PTXSPEC_BODY(refusal, name, n, type, arguments, immediates,            \
                     parameters, ...)                                          \
  ptxspec_same([](auto ptxspec_known_) __attribute__((always_inline)) {        \
    return PTXSPEC_LAMBDA(refusal, n, type,                                    \
                          decltype(ptxspec_known_)::values(), parameters, 0,   \
                          __VA_ARGS__);                                        \
  })(ptxspec_known<0 PTXSPEC_ZIP_##n(PTXSPEC_VALUE, immediates, parameters,    \
                                     ())>()) arguments
#else
// An EITHER argument is evaluated outside the lambda, where it is still known
// to be a constant. That is only possible if the preprocessor counts n
// arguments: a comma inside one of them hides which is which.
#define PTXSPEC_BODY(refusal, name, n, type, arguments, ...)                   \
  PTXSPEC_APPLY_BODY(PTXSPEC_COUNT_IS(n, PTXSPEC_ALL arguments), refusal, n,   \
                     type, arguments, __VA_ARGS__)
#define PTXSPEC_APPLY_BODY(is_picked, refusal, n, type, arguments, immediates, \
                           parameters, ...)                                    \
  ptxspec_same(PTXSPEC_JOIN(                                                   \
      PTXSPEC_SCOPE_, PTXSPEC_COUNT_IS(1, ~PTXSPEC_ZIP_##n(PTXSPEC_VALUE, (),  \
                                                           parameters, ())))(  \
      (constexpr auto ptxspec_values_ = ptxspec_integers immediates;           \
       (void)ptxspec_values_;                                                  \
       PTXSPEC_JOIN(PTXSPEC_PICK_, is_picked)(n, parameters, arguments)),      \
      PTXSPEC_LAMBDA(refusal, n, type, ptxspec_values_, parameters, is_picked, \
                     __VA_ARGS__)))                                            \
      PTXSPEC_JOIN(PTXSPEC_OTHERS_, is_picked)(n, parameters, arguments)

// Runs the statements, and evaluates to the lambda. SCOPE_1 is for a wrapper
// without immediates, which must work wherever a function call does. It avoids
// a statement expression, from which clang cannot expand a parameter pack.
#define PTXSPEC_SCOPE_0(statements, ...)                                       \
  __extension__({ PTXSPEC_SHADOWING(PTXSPEC_ALL statements __VA_ARGS__;) })
#if defined(__NVCC__) || __cplusplus < 201402L
#define PTXSPEC_SCOPE_1 PTXSPEC_SCOPE_0
#else
#define PTXSPEC_SCOPE_1(statements, ...)                                       \
  [&]() __attribute__((always_inline)) {                                       \
    PTXSPEC_SHADOWING(PTXSPEC_ALL statements return __VA_ARGS__;)              \
  }()
#endif

// Evaluates each EITHER argument, and records whether it is a constant.
#define PTXSPEC_PICK_0(n, parameters, arguments)
#define PTXSPEC_PICK_1(n, parameters, arguments)                               \
  PTXSPEC_ZIP_##n(PTXSPEC_PICK, ~, parameters, arguments)
#define PTXSPEC_PICK(...) PTXSPEC_STEP(_PICK, __VA_ARGS__)
#define PTXSPEC_IS_ARG_PICK(...)
#define PTXSPEC_IS_IMM_PICK(...)
#define PTXSPEC_IS_OPTIONS_PICK(...)
#define PTXSPEC_IS_EITHER_PICK(unused, x, type, name, ...)                     \
  const type name##picked = ptxspec_same<type>(x);                             \
  constexpr bool name##is_constant = __builtin_constant_p(name##picked + 0);   \
  constexpr int64_t name##constant =                                           \
      __builtin_constant_p(name##picked + 0) ? name##picked : 0;

// The arguments for the lambda. Those that were evaluated already are replaced
// by dummies, so that none is evaluated twice.
#define PTXSPEC_OTHERS_0(n, parameters, arguments) arguments
#define PTXSPEC_OTHERS_1(n, parameters, arguments)                             \
  (PTXSPEC_BUT_FIRST(PTXSPEC_ZIP_##n(PTXSPEC_OTHER, ~, parameters, arguments)))
#define PTXSPEC_OTHER(...) , PTXSPEC_STEP(_OTHER, __VA_ARGS__)
#define PTXSPEC_IS_ARG_OTHER(unused, x, ...) x
#define PTXSPEC_IS_IMM_OTHER(...) 0
#define PTXSPEC_IS_OPTIONS_OTHER(...) ""
#define PTXSPEC_IS_EITHER_OTHER(...) 0
#endif
