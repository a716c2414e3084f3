// Loaded before a JavaScript solution that was too slow. base.py describes the output.
// A busy main thread runs no timer, so a worker pauses it through the inspector.
"use strict";
const { Worker, isMainThread } = require("worker_threads");

if (isMainThread) {
  new Worker(__filename, { env: {}, execArgv: [] }).unref();
} else {
  const session = new (require("inspector").Session)();
  const files = new Map();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => files.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params }) => {
    const places = params.callFrames.slice(0, 20).map(({ location }) => {
      const file = files.get(location.scriptId) ?? "";
      return `${file.split("/").pop()}:${location.lineNumber + 1}\n`;
    });
    require("fs").writeSync(2, `\nStack (most recent call first):\n${places.join("")}`);
    session.post("Debugger.resume");
  });
  session.post("Debugger.enable");
  setInterval(() => session.post("Debugger.pause"), 25);
  setTimeout(() => process.kill(process.pid, "SIGKILL"), 700);
}
