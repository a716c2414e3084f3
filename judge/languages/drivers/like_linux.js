// Solutions ask for the platform to tell the site, where they read standard input, from home.
if (process.platform !== "linux") Object.defineProperty(process, "platform", { value: "linux" });
