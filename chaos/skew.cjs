// Preloaded into a node. Its wall clock is then off by as many milliseconds as its parent last said.
let skew = Number(process.env.CHAOS_SKEW);
process.on("message", (milliseconds) => (skew = milliseconds));
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.channel.unref();

const realNow = Date.now;
Date.now = () => realNow() + skew;
globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
  construct: (RealDate, args, target) => Reflect.construct(RealDate, args.length > 0 ? args : [Date.now()], target),
});
