import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { freePort } from "@/test/free-port";

/** What docs/operations.md#databases tells operators to add. */
const OPTIONS = "?prepare=false";

/** A real PgBouncer in transaction mode on loopback, with few connections, so that transactions keep changing theirs. */
export async function startPooler(databaseUrl: string, within: string) {
  const url = new URL(databaseUrl);
  const home = mkdtempSync(join(within, "countersign-pooler-"));
  const port = await freePort();
  const settings = [
    `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]`,
    `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
    `auth_type = scram-sha-256\nauth_file = users`,
    "pool_mode = transaction\ndefault_pool_size = 5\nserver_login_retry = 1\nserver_round_robin = 1",
    // It refuses to run as root.
    process.getuid?.() === 0 ? "user = nobody" : "",
  ];
  chmodSync(home, 0o755);
  writeFileSync(join(home, "users"), `"${url.username}" "${url.password}"\n`);
  writeFileSync(join(home, "pgbouncer.ini"), settings.join("\n"));
  const child = spawn("pgbouncer", ["pgbouncer.ini"], {
    cwd: home,
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  function stop() {
    child.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true });
  }
  process.on("exit", stop);
  await Promise.race([
    new Promise((up) => createInterface(child.stderr).on("line", (line) => line.includes("process up") && up(line))),
    once(child, "exit").then(() => Promise.reject(new Error("PgBouncer did not start."))),
  ]);
  url.port = String(port);
  return { url: url.href + OPTIONS, stop };
}
