// Matches pasted operands against a variant's, as gen/ptx/ does for `ptxspec explain`.
"use strict";

const FIT = { wrongShape: 0, wrongValue: 1, full: 2 };

// A BigInt for an integer, a Number for a float, and null for anything else.
function numberValue(text) {
  if (/^0[fd][\da-f]+$/i.test(text)) {
    const bytes = new DataView(new ArrayBuffer(8));
    bytes.setBigUint64(0, BigInt(`0x${text.slice(2)}`));
    return text.length > 10 ? bytes.getFloat64(0) : bytes.getFloat32(4);
  }
  const digits = text.replace(/U$/, "").replace(/^0(?=[0-7]+$)/, "0o");
  if (/^(0x[\da-f]+|0b[01]+|0o[0-7]+|\d+)$/i.test(digits)) return BigInt(digits);
  return Number.isNaN(Number(text)) ? null : Number(text);
}

// -1 and 0xffffffff are the same 32 bits.
function setHas({ low, high, step, list }, value, bits) {
  if (typeof value !== "bigint") return false;
  const fits = bits > 1 && value >= -(1n << BigInt(bits - 1)) && value < 1n << BigInt(bits);
  const readings = fits ? [BigInt.asIntN(bits, value), BigInt.asUintN(bits, value)] : [value];
  return readings
    .map(Number)
    .some((it) => (list ? list.includes(it) : it >= low && it <= high && (it - low) % step === 0));
}

// Walks over the tokens without backtracking. Each `take` says whether the shape still fits.
class OperandWalk {
  at = 0;
  faults = 0; // Counts the illegal values and vector lengths.
  exact = 0; // Counts the tokens with the variant's own spelling or register width.

  constructor(tokens, operands) {
    this.tokens = tokens;
    this.operands = operands;
    this.hasHandle = operands.some(({ handle }) => handle);
  }

  isMark(marks, at = this.at) {
    return this.tokens[at]?.kind === "mark" && marks.includes(this.tokens[at].text);
  }

  isName() {
    const token = this.tokens[this.at];
    return token?.kind === "placeholder" || (token?.kind === "word" && token.text !== "_");
  }

  take(text) {
    const isThere = this.tokens[this.at]?.text === text;
    this.at += isThere;
    return isThere;
  }

  takeExactly(text) {
    const isThere = this.take(text);
    this.exact += isThere;
    return isThere;
  }

  // Returns null if no constant comes next, `{ value }` for a plain number, and `{}` for a
  // placeholder or an expression.
  takeConstant() {
    const start = this.at;
    for (let [at, depth] = [start, 0]; ; at += this.isMark("&|<>=", at + 1) ? 2 : 1) {
      for (; this.isMark("(-+~!", at); at++) depth += this.isMark("(", at);
      const token = this.tokens[at++];
      if (!["number", "placeholder"].includes(token?.kind) && token?.text !== "WARP_SZ") break;
      for (; depth > 0 && this.isMark(")", at); at++) depth--;
      if (depth === 0) this.at = at;
      if (!this.isMark("+-*/%&|^<>=!?:", at)) break;
    }
    if (this.at === start) return null;
    const isNegative = this.isMark("-", start);
    const isPlain = this.at === start + isNegative + 1;
    const value = isPlain ? numberValue(this.tokens[this.at - 1].text) : null;
    return value === null ? {} : { value: isNegative ? -value : value };
  }

  takeConstantIn(values, bits) {
    const constant = this.takeConstant();
    if (values && constant?.value !== undefined) {
      this.faults += !setHas(values, constant.value, bits);
    }
    return constant !== null;
  }

  takeRegister(operand, suffix) {
    const start = this.at;
    if (operand.negation || operand.bits === 1) this.take(operand.negation ?? "!");
    if (!this.isName()) {
      this.at = start;
      const mayBeConstant = operand.access === "in" && !suffix && !this.isMark("!");
      return mayBeConstant && this.takeConstantIn(operand.constant_set, operand.bits);
    }
    const { text, bits } = this.tokens[this.at++];
    let [name, written] = splitSuffix(text);
    if (!written && this.tokens[this.at]?.kind === "dotted") written = this.tokens[this.at++].text;
    this.exact += name === operand.name || (bits !== undefined && bits === operand.bits);
    // Any register may be a component of a vector register, as in `%v.x`.
    written = written.replace(/^\.[xyzwrgba](?!\w)/, "");
    // A pattern such as `.b[0-3]` is a regular expression once its dot is escaped.
    const fits = (pattern) => new RegExp(`^\\${pattern}$`).test(written);
    return written === suffix || (operand.suffixes ?? []).some(fits);
  }

  takeVector(operand) {
    if (this.takeExactly(operand.name)) return true;
    if (!this.take("{")) {
      return operand.length === 1 && this.hasHandle && this.takeRegister(operand, "");
    }
    const exact = this.exact;
    let length = 0;
    do {
      const isSink = (operand.access === "out" || operand.sink) && this.take("_");
      if (!isSink && !this.takeRegister(operand, "")) return false;
      length++;
    } while (this.take(","));
    this.exact = exact;
    this.faults += length !== operand.length;
    return this.take("}");
  }

  takeSymbol(operand, isList) {
    if (isList && this.isMark(")")) return true;
    do {
      if (this.isName()) this.takeExactly(operand.name) || this.at++;
      else if (!isList || !this.takeConstant()) return false;
    } while (isList && this.take(","));
    return true;
  }

  // A number may be written in any way that gives its value.
  takeLiteral({ kind, text }) {
    if (kind === "mark") return this.take(text);
    if (this.takeExactly(text)) return true;
    const constant = kind === "number" ? this.takeConstant() : null;
    if (constant && "value" in constant) {
      if (constant.value === numberValue(text)) this.exact++;
      else this.faults++;
    }
    return constant !== null;
  }

  takeScalar(operand, suffix) {
    if (operand.kind === "immediate") {
      return this.takeExactly(operand.name) || this.takeConstantIn(operand.value_set, operand.bits);
    }
    if (operand.sink && operand.access === "out" && this.takeExactly("_")) return true;
    if (!this.isMark("{") || !this.isMark("}", this.at + 2)) {
      return this.takeRegister(operand, suffix);
    }
    // Some instructions take a single register in braces.
    this.exact--;
    return this.take("{") && this.takeRegister(operand, suffix) && this.take("}");
  }

  takeOperand(operand, suffix, before, after) {
    if (operand.length) return this.takeVector(operand);
    const isTaken =
      operand.kind === "symbol"
        ? this.takeSymbol(operand, before === "(")
        : this.takeScalar(operand, suffix);
    // Any address may have an offset. A variant that names it is the better match.
    if (after === "+") this.exact++;
    else if (isTaken && operand.access === "in" && this.isMark("+-")) this.takeConstant();
    return isTaken;
  }

  // A texture's single coordinate needs no braces, and ignored ones may follow the last.
  takeBrace(pattern, at) {
    if (pattern[at].text === "{") return this.take("{") || pattern[at + 2].text === "}";
    while (pattern[at + 1]?.text === "]" && this.take(",")) this.at++;
    return this.take("}") || pattern[at - 2].text === "{";
  }

  takeAll(pattern) {
    const fits = pattern.every((token, at) => {
      if (this.hasHandle && "{}".includes(token.text)) return this.takeBrace(pattern, at);
      const [name, suffix] = splitSuffix(token.text);
      const operand = this.operands.find((each) => each.name === name);
      if (!operand) return this.takeLiteral(token);
      return this.takeOperand(operand, suffix, pattern[at - 1]?.text, pattern[at + 1]?.text);
    });
    return fits && this.at === this.tokens.length;
  }
}

function splitSuffix(text) {
  const dot = text.indexOf(".");
  return dot < 0 ? [text, ""] : [text.slice(0, dot), text.slice(dot)];
}

// Returns a FIT, and a `nearness` that breaks ties between equal fits. Higher is better for both.
function operandFit(variant, tokens) {
  const walk = new OperandWalk(tokens, variant.get("operands"));
  const pattern = ptxTokens(variant.get("operandText")).slice(0, -1);
  if (!walk.takeAll(pattern)) return { fit: FIT.wrongShape, nearness: walk.at };
  return walk.faults
    ? { fit: FIT.wrongValue, nearness: walk.exact - 4 * walk.faults }
    : { fit: FIT.full, nearness: walk.exact };
}

const betterFit = (a, b) => b.fit - a.fit || b.nearness - a.nearness;
