import fs from "node:fs";
import type { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

type ModuleOptions = Parameters<NodeFS["init"]>[1];

/** The part of Emscripten's file system that is used here. PGlite's version is pinned because of it. */
type HostFiles = {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
  tryFSOperation(operation: () => void): void;
};

/** Windows cannot flush a folder. */
export const canSyncFolders = process.platform !== "win32";

function addFsync(module: unknown): void {
  const files = (module as { NODEFS: HostFiles }).NODEFS;
  files.stream_ops.fsync = ({ nfd }) => {
    files.tryFSOperation(() => {
      if (nfd !== undefined && (canSyncFolders || fs.fstatSync(nfd).isFile())) fs.fsyncSync(nfd);
    });
    return 0;
  };
}

/** PGlite's file system drops every fsync. This one passes them on to the disk. */
export class DurableFS extends NodeFS {
  override async init(pg: PGlite, options: ModuleOptions): Promise<{ emscriptenOpts: ModuleOptions }> {
    return super.init(pg, { ...options, preRun: [...(options.preRun ?? []), addFsync] });
  }
}
