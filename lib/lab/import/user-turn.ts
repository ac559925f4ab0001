type Piece = { type: "instruction" | "system"; text: string } | { type: "content"; text: string; source: string };

/** Tags in which coding agents put text of their own into a user turn. */
const INJECTED = new RegExp(
  `<(${[
    "system[-_]reminder",
    "local-command-(?:stdout|stderr|caveat)",
    "bash-(?:stdout|stderr|notification)",
    "(?:task|agent|subagent)[-_]notification",
    "(?:teammate|cross-session)-message",
    "[a-z-]{1,40}-hook",
    "ide_[a-z_]{1,40}",
    "tool_(?:result|response|output|use_error)",
    "(?:conversation[-_])?summary",
    "function_results",
    "environment_context",
    "user_(?:instructions|shell_command|action)",
    "turn_aborted",
    "hook_(?:prompt|context)",
    "session_context",
    "skill(?:-context)?",
    "system_notification",
    "current_datetime",
    "reminder",
    "tagged_files",
    "channel",
  ].join("|")})(?=[\\s>])`,
);

/** Openings after which the whole text is the harness's. */
const OPENINGS: [RegExp, string][] = [
  [/^\s*# AGENTS\.md instructions/, "AGENTS.md"],
  [/^\s*This session is being continued from a previous conversation/, "summary"],
  [/^\s*Another language model started to solve this problem/, "summary"],
  [/^\s*\w+ hook feedback:/, "hook"],
];

const IDE_CONTEXT = /^\s*# (Context from my IDE setup|Files mentioned by the user):/;
const IDE_REQUEST = "## My request for Codex:";
/** Gemini CLI appends the files that a prompt names. Any of them could hold the closing line, so none ends it. */
const REFERENCED_FILES = "--- Content from referenced files ---";
const INTERRUPTION = /^\[Request interrupted by user[\w ]*\]$/;

/** Parts a person's words from what a harness put around them. In doubt, text is content. */
export function splitUserTurn(text: string): Piece[] {
  const files = text.indexOf(REFERENCED_FILES);
  if (files < 0) return splitEditorContext(text);
  return [
    ...splitEditorContext(text.slice(0, files)),
    { type: "content", text: text.slice(files), source: "referenced files" },
  ];
}

function splitEditorContext(text: string): Piece[] {
  if (IDE_CONTEXT.test(text)) {
    // The last heading, since an open file could hold an earlier one.
    const at = text.includes(IDE_REQUEST) ? text.lastIndexOf(IDE_REQUEST) : text.length;
    return [
      { type: "content", text: text.slice(0, at), source: "editor context" },
      ...splitTags(text.slice(at).replace(IDE_REQUEST, "")),
    ];
  }
  return splitTags(text);
}

export function leavesTagOpen(text: string): boolean {
  const last = splitTags(text).findLast((piece) => piece.text.trim() !== "");
  return last?.type === "content" && INJECTED.test(last.text) && !/<\/[\w-]+>$/.test(last.text.trimEnd());
}

function splitTags(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (let rest = text; rest !== "";) {
    const source = OPENINGS.find(([opening]) => opening.test(rest))?.[1];
    if (source) return [...pieces, { type: "content", text: rest, source }];
    const match = INJECTED.exec(rest);
    const [tag, index] = [match?.[1], match?.index ?? rest.length];
    const words = rest.slice(0, index);
    pieces.push({ type: INTERRUPTION.test(words) ? "system" : "instruction", text: words });
    if (tag === undefined) break;
    // To the last closing tag, so that what is wrapped cannot close its own wrapper and speak as the person.
    const close = rest.lastIndexOf(`</${tag}>`);
    const end = close > index ? close + tag.length + 3 : rest.length;
    pieces.push({ type: "content", text: rest.slice(index, end), source: tag });
    rest = rest.slice(end);
  }
  return pieces;
}
