// Loaded before a JavaScript solution that was too slow. probes.py describes the output.
// A busy main thread runs no timer, so a worker pauses it through the inspector.
"use strict";
const { Worker, isMainThread } = require("worker_threads");

if (isMainThread) {
  new Worker(__filename, { env: { ...process.env, NODE_OPTIONS: "" }, execArgv: [] }).unref();
} else {
  const session = new (require("inspector").Session)();
  const files = new Map();
  let taken = 0;
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => files.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params }) => {
    const places = params.callFrames.slice(0, 20).map(({ location }) => {
      const file = files.get(location.scriptId) ?? "";
      return `${file.split("/").pop()}:${location.lineNumber + 1}\n`;
    });
    require("fs").writeSync(2, `\nStack (most recent call first):\n${places.join("")}`);
    if (++taken === 30) process.kill(process.pid, "SIGKILL");
    session.post("Debugger.resume");
  });
  session.post("Debugger.enable");
  const { JUDGE_CLOCK, JUDGE_START_S, JUDGE_PAUSE_S } = process.env;
  let next = Number(JUDGE_START_S);
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    if ((JUDGE_CLOCK === "cpu" ? (user + system) / 1e6 : process.uptime()) < next) return;
    next += Number(JUDGE_PAUSE_S);
    session.post("Debugger.pause");
  }, 10);
}
