import { randomHex } from "@/lib/encoding/bytes";
import { sha256 } from "@/lib/encoding/hash";

export const AGENT_KEY_PREFIX = "csk_";

export function newAgentKey(): { key: string; hash: string } {
  const key = AGENT_KEY_PREFIX + randomHex(32);
  return { key, hash: sha256(key) };
}

export function agentIdOf(keyHash: string): string {
  return `agent_${keyHash.slice(0, 20)}`;
}
