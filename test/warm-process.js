// Runs the built command once for each message from warm-commands.ts.
let runs = 0;

process.on("message", ({ bin, args, env, cwd, end }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, bin, ...args];

  // The command is over when a process of its own would have ended.
  process.channel.unref();
  process.once("beforeExit", () => {
    const last = `${end}${process.exitCode ?? 0}\n`;
    process.exitCode = undefined;
    process.stdout.removeAllListeners("error").write(last);
    process.stderr.write(last);
    process.channel?.ref();
  });
  void import(`../dist/cli.js?${++runs}`);
});
