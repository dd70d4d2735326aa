// Each way to write an asm statement. asm("not.code;");
#error don't stop here
const char *text = "asm(\"not.code;\")";
extern int renamed(int) asm("other_name");
constexpr int many = 1'000;

#define FENCE(scope) \
  asm volatile("fence.sc." #scope ";" ::: "memory")

__device__ void wrappers(unsigned x, unsigned y) {
  __asm__ __volatile__("{\n\t.reg .pred p;\n"  // joined
                       "L%=: mov.u32 %[out], %%laneid; @p bra L%=;\n"
                       "}" : [out] "=r"(x));
  asm volatile(R"ptx(
    fence.proxy.async;
    lop3.b32 %0, %1, %1, %1, %2;
  )ptx" : "=r"(x) : "r"(f(y, ')')), "n"(0xf0u) : "memory");
  asm volatile(
#if FAST
      "fence.sc.cta;\n"
#else
      "fence.sc.gpu;\n"
#endif
      ::: "memory");
  asm volatile("fence.sc.%0;" :: "C"(Scope::name) : "memory");
  asm volatile("pause");
}
