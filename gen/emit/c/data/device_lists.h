// Every call of a wrapper goes through a macro, which uses these helpers to
// take its argument list apart. `~` is a dummy argument that is never compiled.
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

// PTXSPEC_MARK is a sentinel argument. Followed by `()`, it expands to two
// arguments, which distinguishes it from any argument that a user passes.
#define PTXSPEC_MARK() ~, 1
#define PTXSPEC_IS_MARK(x) PTXSPEC_SECOND(x(), 0)

// Expands to 1 if there are n arguments, and otherwise to 0. The preprocessor
// also splits arguments at commas inside angle brackets and braces.
#define PTXSPEC_COUNT_IS(n, ...)                                               \
  PTXSPEC_IS_MARK(PTXSPEC_AT_##n(__VA_ARGS__, PTXSPEC_MARK, ~))

// PTXSPEC_HAS(wrapper) is true if the wrapper may be used, and works in #if. It
// calls the wrapper's macro with PTXSPEC_MARK as the 17th argument, which makes
// that macro expand to PTXSPEC_ANSWER instead of a call.
#define PTXSPEC_HAS(wrapper)                                                   \
  PTXSPEC_SECOND(                                                              \
      wrapper(~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, PTXSPEC_MARK),   \
      0)
#define PTXSPEC_ANSWER(needs, ...)                                             \
  ~, (!PTXSPEC_HOST_PASS && PTXSPEC_MEETS_##needs)

// Expands to the name of the macro that handles a use of a wrapper. That is
// PTXSPEC_ANSWER for PTXSPEC_HAS. For a call, it is `kind` followed by 1 if the
// target meets the requirement `needs`, and by 0 if it does not.
#define PTXSPEC_CHOOSE(needs, kind, ...)                                       \
  PTXSPEC_JOIN(PTXSPEC_CHOOSE_,                                                \
               PTXSPEC_IS_MARK(PTXSPEC_17TH(__VA_ARGS__, ~, ~, ~, ~, ~, ~, ~,  \
                                            ~, ~, ~, ~, ~, ~, ~, ~, ~, ~)))(   \
      kind, PTXSPEC_MEETS_##needs)
#define PTXSPEC_CHOOSE_0(kind, is_met) PTXSPEC_JOIN(kind, is_met)
#define PTXSPEC_CHOOSE_1(kind, is_met) PTXSPEC_ANSWER

// AT_n is the argument at index n. DROP_n drops the first n arguments, and
// TAKE_n keeps only those. ZIP_n calls f(c, parameter, argument) for the first
// n items of the parenthesized lists p and a.
#define PTXSPEC_AT_0(a, ...) a
#define PTXSPEC_DROP_0(...) __VA_ARGS__
#define PTXSPEC_TAKE_1(a, ...) a
#define PTXSPEC_ZIP_1(f, c, p, a) f(c, PTXSPEC_FIRST p, PTXSPEC_FIRST a)
