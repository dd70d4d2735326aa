" Highlights a spec. A test keeps the keywords equal to those of scanner.l.
if exists('b:current_syntax')
  finish
endif

syntax keyword ptxspecReserved if in and or not requires

" These are keywords only where a statement starts, and names elsewhere.
let s:statements = [
      \ 'section', 'include', 'set', 'form', 'syntax', 'for', 'let', 'where',
      \ 'operand', 'result', 'inout', 'option', 'default', 'synonym',
      \ 'withdrawn', 'accepted', 'wrapper', 'declared', 'despite', 'effects',
      \ 'intrinsic', 'ir', 'doc', 'see', 'builtin', 'record', 'since', 'until',
      \ 'proposed', 'renamed', 'selected', 'properties']
execute 'syntax match ptxspecStatement /\v%(^|[;{}])\s*\zs%('
      \ . join(s:statements, '|') . ')>/'
unlet s:statements

syntax match ptxspecClause /\v<%(because|step|to)>\ze\s+[".0-9]/
syntax match ptxspecClause /\v<%(like|handle)\ze\s+%(\w|\<)/
syntax match ptxspecClause /\v<none\ze%(\s*;|\s+if>)/
syntax match ptxspecType /\v<%(ptr|imm|suffix|pred|%([bsuf]|bf)\d+%(x[24])?)>/
syntax match ptxspecType /\v%(: )@2<=%(any|labels?|functions?|prototype|values|sampler|metadata)>/
syntax match ptxspecRegister /\v%(\w|\))@1<!\%\h\w*/
syntax match ptxspecTarget /\v<%(sm_\d+[af]?|ptx)>/
syntax match ptxspecModifier /\v%(\.\w+%(::\d+:\d+|::\w+)*)+/
syntax match ptxspecNumber /\v<%(0x\x+|\d+%(\.\.?\d+)?)>/
syntax match ptxspecHole /\v\<\h\w*%(\.\h\w*)?\??\>/
syntax match ptxspecHole /\$\h\w*/ contained
syntax match ptxspecEscape /\\./ contained
syntax region ptxspecString start=/"/ end=/"\|$/
      \ contains=ptxspecEscape,ptxspecHole
syntax region ptxspecString start=/"""/ end=/"""/ contains=ptxspecEscape,@Spell
syntax match ptxspecComment "//.*" contains=@Spell

" Three quotes both open and close, so no line tells the state by itself.
syntax sync fromstart

highlight default link ptxspecReserved Keyword
highlight default link ptxspecStatement Statement
highlight default link ptxspecClause Keyword
highlight default link ptxspecType Type
highlight default link ptxspecTarget PreProc
highlight default link ptxspecModifier Constant
highlight default link ptxspecNumber Number
highlight default link ptxspecRegister Special
highlight default link ptxspecHole Identifier
highlight default link ptxspecEscape SpecialChar
highlight default link ptxspecString String
highlight default link ptxspecComment Comment

let b:current_syntax = 'ptxspec'
