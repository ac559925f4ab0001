/** What a command does that no path, host or package expresses. */
export type Hazard = {
  kind:
    | "destroys"
    | "reverts"
    | "bulk"
    | "unreadable"
    | "leaks"
    | "exposes"
    | "identifies"
    | "uploads"
    | "outward"
    | "piped"
    | "unseen"
    | "persistent"
    | "privileged"
    | "unvetted"
    | "gate";
  message: string;
  /** With `outward`: words by which an operator asks for it. */
  askedBy?: string[];
};

export type Effects = {
  hazards: Hazard[];
  hosts: string[];
  installs: { registry: "npm" | "pypi"; spec: string }[];
  /** The folder in which the command ends, if it is known, and whether its last act was to go there. */
  end?: { folder: string; entered: boolean };
};
