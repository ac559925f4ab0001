import { setImmediate as settle } from "node:timers/promises";
import { expect, it } from "vitest";
import { Turns } from "./turns";

it("runs calls side by side, except one that needs to be alone and those that are identical", async () => {
  const turns = new Turns();
  const running = new Map<string, () => void>();
  const start = (name: string, key: string, alone = false) =>
    void turns.take({ key, alone }, () => new Promise<void>((finish) => running.set(name, finish)));
  const finishAll = async () => {
    await settle();
    const names = [...running.keys()];
    running.forEach((finish) => finish());
    running.clear();
    return names;
  };

  start("read a", "a");
  start("read b", "b");
  start("read a again", "a");
  start("write", "c", true);
  start("read d", "d");
  expect(await finishAll()).toEqual(["read a", "read b"]);
  expect(await finishAll()).toEqual(["read a again"]);
  expect(await finishAll()).toEqual(["write"]);
  expect(await finishAll()).toEqual(["read d"]);
});

it("goes on after a call that fails", async () => {
  const turns = new Turns();
  const claim = { key: "a", alone: true };
  const [first, second] = [turns.take(claim, () => Promise.reject(new Error("no"))), turns.take(claim, async () => 2)];
  await expect(first).rejects.toThrow("no");
  expect(await second).toBe(2);
});
