import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import postgres from "postgres";
import { freePort } from "./free-port";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const SETTINGS = ["listen_addresses = '127.0.0.1'", "unix_socket_directories = ''", "max_connections = 300"];
/** For hundreds of databases that each serve for a few seconds. */
const FLEETING = ["fsync = off", "full_page_writes = off", "autovacuum = off", "jit = off"];

/** The folder of PostgreSQL's server programs, if they are installed. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = [
    ...(process.env.PATH ?? "").split(path.delimiter),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => path.join(DEBIAN_VERSIONS, version, "bin")),
  ];
  return folders.find((folder) =>
    ["initdb", "pg_ctl", "postgres"].every((name) => existsSync(path.join(folder, name))),
  );
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Starts a throw-away server on loopback. `stop` also removes its files, and `control` runs pg_ctl on it. */
export async function startPostgres(programs: string, { fsync = false, within = tmpdir() } = {}) {
  const home = mkdtempSync(path.join(within, "countersign-postgres-"));
  const data = path.join(home, "data");
  const password = randomUUID();
  const port = await freePort();
  const user = unprivilegedUser();
  if (user) chownSync(home, user.uid, user.gid);
  const options = { ...user, cwd: home, env: { ...process.env, LC_ALL: "C" } };
  const run = (program: string, ...args: string[]) =>
    execFileSync(path.join(programs, program), ["-D", data, ...args], { ...options, stdio: "pipe" });
  const control = (...args: string[]) =>
    promisify(execFile)(path.join(programs, "pg_ctl"), ["-D", data, "--wait", "--log=log", ...args], options);

  function stop() {
    process.off("exit", stop);
    if (existsSync(path.join(data, "postmaster.pid"))) run("pg_ctl", "stop", "--mode=immediate");
    rmSync(home, { recursive: true, force: true });
  }
  // An interrupted run skips its teardown, and the server would outlive it.
  process.on("exit", stop);

  writeFileSync(path.join(home, "password"), password);
  run("initdb", "--username=test", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync");
  const settings = [`port = ${port}`, ...SETTINGS, ...(fsync ? [] : FLEETING)];
  appendFileSync(path.join(data, "postgresql.conf"), settings.join("\n"));
  run("pg_ctl", "start", "--wait", "--log=log");
  return { url: `postgres://test:${password}@127.0.0.1:${port}/postgres`, stop, control };
}

/** A fresh database on such a server. It is empty, or a copy of the one named. */
export async function createDatabase(serverUrl: string, template = "template1") {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const admin = postgres(serverUrl, { max: 1 });
  await admin`create database ${admin(name)} template ${admin(template)}`.finally(() => admin.end());
  return new URL(name, serverUrl).href;
}
