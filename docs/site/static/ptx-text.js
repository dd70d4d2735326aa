// Finds the PTX instructions in pasted text, as gen/ptx/ does for `ptxspec explain`.
"use strict";

const PTX_TOKEN = new RegExp(
  [
    String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    String.raw`(?<placeholder>[%$]\d+|%\[[\w:]*\]|\$\{[\w:]*\})`,
    String.raw`(?<number>\d[\d.]*(?:[eE][+-]\d)?[\w.]*)`,
    String.raw`(?<string>"(?:\\[^]|[^"\\])*"?)`,
    String.raw`(?<dotted>\.[\w$](?:[\w$.]|::(?=\w)|(?<=::\d+):(?=\d))*)`,
    String.raw`(?<word>%?[\w$](?:[\w$.]|::(?=\w)|(?<=::\d+):(?=\d))*)`,
    String.raw`(?<mark>\S)`,
  ].join("|"),
  "g",
);

const RAW_STRING = /\bR"(\w*)\(([^]*?)\)\1"/g;
const CONSTRAINT_BITS = new Map(Object.entries({ b: 1, h: 16, r: 32, f: 32, l: 64, d: 64 }));

function ptxTokens(text) {
  return [...text.matchAll(PTX_TOKEN)].flatMap((match) => {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    return kind ? [{ kind, text: match[0] }] : [];
  });
}

// Joins the adjacent string literals from `first` on, and decodes the escapes of C and of IR.
function asmTemplate(tokens, first) {
  let text = "";
  for (const token of tokens.slice(first)) {
    if (token.kind === "string") text += token.text.replace(/^"|"$/g, "");
    else if (token.text !== "\\") break;
  }
  return text
    .replace(/\\(0[\dA-F]|[^])/g, (_, code) => (code === "n" || code === "0A" ? "\n" : " "))
    .replace(/%=|\$\{:uid\}/g, "0")
    .replaceAll("%%", "%");
}

// Skips braces, guards and labels.
function statementStart(tokens, at) {
  for (;;) {
    const [text, next] = [tokens[at]?.text, tokens[at + 1]?.text];
    if (text === "{" || text === "}" || text === ";") at += 1;
    else if (text === "@") at += next === "!" ? 3 : 2;
    else if (next === ":") at += 2;
    else return at;
  }
}

// A statement ends at its semicolon, or else with its block or the text.
function statementEnd(tokens, at) {
  for (let depth = 0; at < tokens.length; at++) {
    const { text } = tokens[at];
    if (text === ";" || (text === "}" && depth === 0)) break;
    depth += (text === "{") - (text === "}");
  }
  return at;
}

// The width of each placeholder, from the constraints that follow a template in C or in IR.
function constraintWidths(tokens, template) {
  const end = tokens.findIndex(({ text }, at) => at > template && (text === ":" || text === ","));
  const strings = end < 0 ? [] : tokens.slice(end).filter(({ kind }) => kind === "string");
  const constraints = strings.flatMap(({ text }) => text.replace(/["=+&]/g, "").split(","));
  return constraints.flatMap((letter, at) =>
    ["%", "$"].map((sign) => [sign + at, CONSTRAINT_BITS.get(letter)]),
  );
}

// The width of each register that a `.reg` statement declares.
function declaredWidths(tokens) {
  const text = tokens.map((token) => token.text).join(" ");
  return [...text.matchAll(/\.reg ?\.(?:pred|[bsuf](\d+)) ([^;]*)/g)].flatMap(([, bits, names]) =>
    names.split(",").map((name) => [name.trim(), Number(bits ?? 1)]),
  );
}

// Each instruction has `words` and `operands`, which is null if the text ends with the mnemonic.
// A register's token has its width in `bits`, if a constraint or a `.reg` statement gives that.
function readPtx(typed) {
  let tokens = ptxTokens(typed.replace(/^[\s'`]+/, "").replace(RAW_STRING, '"$2"'));
  const quote = tokens.findIndex(({ kind }) => kind === "string");
  const isAsm = tokens.slice(0, Math.max(quote, 0)).some(({ text }) => /^_*asm_*$/.test(text));
  const constraints = isAsm ? constraintWidths(tokens, quote) : [];
  if (isAsm || quote === 0) tokens = ptxTokens(asmTemplate(tokens, quote));
  const rest = tokens.findIndex(({ text }) => /^["'`\\]/.test(text));
  if (rest >= 0) tokens.length = rest;
  const widths = new Map([...constraints, ...declaredWidths(tokens)]);
  for (const token of tokens) token.bits = widths.get(token.text);

  const instructions = [];
  for (let at = statementStart(tokens, 0); at < tokens.length; ) {
    const end = statementEnd(tokens, at);
    if (tokens[at].kind === "word") {
      let mnemonic = tokens[at++].text;
      while (at < end && tokens[at].kind === "dotted") mnemonic += tokens[at++].text;
      const operands = at < end || end < tokens.length ? tokens.slice(at, end) : null;
      instructions.push({ words: mnemonic.split(".").filter(Boolean), operands });
    }
    at = statementStart(tokens, end);
  }
  return { instructions, isAsm };
}
