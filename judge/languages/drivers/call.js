// Loads a JavaScript solution and calls it, as Programmers does. The runner's calls.py describes the exchange.
"use strict";
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [argumentsPath, resultPath, ...names] = process.argv.splice(2);
let driverSeconds = 0;

function uncharged(work) {
  const started = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(started);
  driverSeconds += (user + system) / 1e6;
  return value;
}

class NotJson extends Error {}

// JSON.stringify would turn undefined and NaN into null, and a Set into {}.
function encode(value, depth) {
  if (depth > 1000) throw new NotJson("a value that holds itself or is nested too deeply");
  const kind = typeof value;
  // String would round the digits of 2 ** 60.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (value === null || ["number", "bigint", "boolean"].includes(kind)) return String(value);
  if (kind === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${Array.from(value, (item) => encode(item, depth + 1))}]`;
  if (kind === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    const entry = ([key, item]) => `${JSON.stringify(key)}:${encode(item, depth + 1)}`;
    return `{${Object.entries(value).map(entry)}}`;
  }
  const name = value === undefined ? "undefined" : `a ${value.constructor?.name || kind}`;
  throw new NotJson(depth ? `a value that holds ${name}` : name);
}

function inItsOrder(solution, values) {
  if (!names.length) return values;
  const text = String(solution).replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  const listed = text.match(/\(([^)]*)/)?.[1] ?? "";
  const own = listed.split(",").map((each) => each.split("=")[0].trim()).slice(0, names.length);
  const isSameSet = String([...own].sort()) === String([...names].sort());
  return isSameSet ? own.map((name) => values[names.indexOf(name)]) : values;
}

function call() {
  const values = uncharged(() => JSON.parse(fs.readFileSync(argumentsPath, "utf8")));
  const filename = path.join(__dirname, "judge_source.js");
  const source = fs.readFileSync(filename, "utf8");
  const ending = '\n;return typeof solution === "function" ? solution : null;';
  const compile = (text) => vm.compileFunction(text, ["require", "module", "exports"], { filename });
  compile(source); // the ending must not complete an unfinished statement
  const load = compile(source + ending);
  const imported = { exports: {} };
  const solution = load(require, imported, imported.exports);
  if (!solution) return ["missing", "the file defines no function named solution"];
  const value = solution(...inItsOrder(solution, values));
  try {
    return ["returned", uncharged(() => encode(value, 0))];
  } catch (error) {
    if (error instanceof NotJson) return ["not-json", error.message];
    throw error;
  }
}

const [tag, body] = call();
fs.writeFileSync(resultPath, `${tag} ${driverSeconds}\n${body}`);
