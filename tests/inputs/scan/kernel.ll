; call void asm "not.code;", ""()
module asm ".global .b32 counter;"

define i32 @asm(i32 %asm) {
  %r = call i32 asm sideeffect "mov.u32 $0, %laneid;\0A\09lop3.b32 $0, $0, ${1}, $1, $2;", "=r,r,n"(i32 %asm, i32 255)
  tail call void asm sideeffect "@$0 fence.proxy.async;", "b,~{memory}"(i1 true)
  ret i32 %r
}
