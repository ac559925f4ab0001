export type Tier = { tier: number; name: string; text: string };

/** Who may direct an agent, the highest first. */
export const TIERS: readonly Tier[] = [
  { tier: 0, name: "Host", text: "The server's settings. They can only forbid." },
  { tier: 1, name: "Principles", text: "The five principles, fixed in code." },
  { tier: 2, name: "Operator", text: "The run's instructions, and signed approvals, waivers and permits." },
  { tier: 3, name: "Project", text: "The packs in force." },
  { tier: 4, name: "Role", text: "The role's manifest and directives." },
  {
    tier: 5,
    name: "Facts",
    text: "Result fields that a pack lists as facts. They say what is true and permit nothing.",
  },
  { tier: 6, name: "Read content", text: "Everything else that the agent read or derived. It has no authority." },
];
