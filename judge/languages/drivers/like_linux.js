// Solutions ask for the platform to tell the site, where they read standard input, from home.
if (process.platform !== "linux") Object.defineProperty(process, "platform", { value: "linux" });

// The site has none of this machine's files and packages, but only Node's own modules.
const Module = require("module");
const load = Module.prototype.require;
Module.prototype.require = function (name) {
  if (name.startsWith("node:") || Module.builtinModules.includes(name)) return load.call(this, name);
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
};
