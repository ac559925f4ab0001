import { Table } from "../state";

export type AgentRecord = {
  id: string;
  hash: string;
  role: string;
  label: string;
  untrusted: boolean;
  /** When set, the workspace of every run of this key. */
  workspace: string | null;
  /** The run whose opening fixed the workspace, where the key was given none. */
  fixedBy?: string;
  demo: boolean;
  time: string;
  revoked: boolean;
  /** Never stored. The caller is the hosted gateway, acting for this key. */
  hosted?: true;
};
/** The one role whose keys the server lends without a signature. */
export const DEMO_ROLE = "filesystem";
export const agents = new Table<AgentRecord>("agent");
