// Every call of a wrapper goes through a macro. These work on its arguments.
#define PTXSPEC_JOIN(a, b) PTXSPEC_JOIN_NOW(a, b)
#define PTXSPEC_JOIN_NOW(a, b) a##b
#define PTXSPEC_QUOTE(x) PTXSPEC_QUOTE_NOW(x)
#define PTXSPEC_QUOTE_NOW(x) #x
#define PTXSPEC_ALL(...) __VA_ARGS__
#define PTXSPEC_APPLY(f, ...) f(__VA_ARGS__)
#define PTXSPEC_FIRST(...) PTXSPEC_AT_0(__VA_ARGS__, ~)
#define PTXSPEC_SECOND(...) PTXSPEC_AT_1(__VA_ARGS__, ~)
#define PTXSPEC_REST(...) (PTXSPEC_DROP_1(__VA_ARGS__, ~))
#define PTXSPEC_BUT_FIRST(...) PTXSPEC_DROP_1(__VA_ARGS__)
#define PTXSPEC_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, x, ...) x
#define PTXSPEC_BUT_LAST(...)                                                  \
  PTXSPEC_JOIN(PTXSPEC_TAKE_,                                                  \
               PTXSPEC_17TH(__VA_ARGS__, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6,   \
                            5, 4, 3, 2, 1, 0, ~))(__VA_ARGS__)

// The mark turns into two arguments, which tells it from any of the user's.
#define PTXSPEC_MARK() ~, 1
#define PTXSPEC_IS_MARK(x) PTXSPEC_SECOND(x(), 0)

// 1 if the preprocessor sees n arguments. It also counts the commas within
// angle brackets and braces.
#define PTXSPEC_COUNT_IS(n, ...)                                               \
  PTXSPEC_IS_MARK(PTXSPEC_AT_##n(__VA_ARGS__, PTXSPEC_MARK, ~))

// PTXSPEC_HAS(wrapper) is true, also in #if, where the wrapper may be used. It
// calls the wrapper's macro with the mark, and PTXSPEC_CHOOSE then answers.
#define PTXSPEC_HAS(wrapper)                                                   \
  PTXSPEC_SECOND(                                                              \
      wrapper(~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, PTXSPEC_MARK),   \
      0)
#define PTXSPEC_ANSWER(needs, ...)                                             \
  ~, (!PTXSPEC_HOST_PASS && PTXSPEC_MEETS_##needs)
#define PTXSPEC_CHOOSE(needs, kind, ...)                                       \
  PTXSPEC_JOIN(PTXSPEC_CHOOSE_,                                                \
               PTXSPEC_IS_MARK(PTXSPEC_17TH(__VA_ARGS__, ~, ~, ~, ~, ~, ~, ~,  \
                                            ~, ~, ~, ~, ~, ~, ~, ~, ~, ~)))(   \
      kind, PTXSPEC_MEETS_##needs)
#define PTXSPEC_CHOOSE_0(kind, is_met) PTXSPEC_JOIN(kind, is_met)
#define PTXSPEC_CHOOSE_1(kind, is_met) PTXSPEC_ANSWER

// These start the lists below. AT_n is the argument at index n, DROP_n and
// TAKE_n are all from there and all before, and ZIP_n gives `f` a context and
// each of n parameters with its argument.
#define PTXSPEC_AT_0(a, ...) a
#define PTXSPEC_DROP_0(...) __VA_ARGS__
#define PTXSPEC_TAKE_1(a, ...) a
#define PTXSPEC_ZIP_1(f, c, p, a) f(c, PTXSPEC_FIRST p, PTXSPEC_FIRST a)
