/** One word for a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function loginCommand(url: string, code: string, name: string): string {
  return `countersign login --url ${shellWord(url)} --code ${code} --name ${shellWord(name)}`;
}

export function mcpConfig(url: string, key: string, folder = "/path/to/folder"): string {
  const path = JSON.stringify(folder);
  return `{
  "mcpServers": {
    "filesystem": {
      "command": "countersign",
      "args": [
        "mcp", "--workspace", ${path}, "--",
        "npx", "-y", "@modelcontextprotocol/server-filesystem", ${path}
      ],
      "env": {
        "COUNTERSIGN_URL": ${JSON.stringify(url)},
        "COUNTERSIGN_KEY": ${JSON.stringify(key)}
      }
    }
  }
}`;
}

export function sdkCode(url: string): string {
  return `import { connect } from "countersign";

// The key is read from COUNTERSIGN_KEY.
const run = await connect({ url: ${JSON.stringify(url)} }).openRun("Summarise the notes", {
  onHold: (held) => console.log("Sign at", held.url),
});

// Plain functions or AI SDK tools, under the names that the role grants.
const tools = run.guard({ read_text_file, write_file });`;
}

export function pythonCode(url: string): string {
  return `# pip install ./node_modules/countersign/python
import countersign

# The key is read from COUNTERSIGN_KEY.
run = countersign.connect(${JSON.stringify(url)}).open_run(
    "Summarise the notes", on_hold=lambda held: print("Sign at", held.url)
)

@run.guard
def read_text_file(path: str) -> str:
    return open(path).read()`;
}

export function curlCommands(url: string): string {
  const post = (path: string, body: object): string =>
    [
      `curl ${shellWord(`${url}/api/v1/${path}`)}`,
      `-H "Authorization: Bearer $COUNTERSIGN_KEY"`,
      `-H "Content-Type: application/json"`,
      `-d ${shellWord(JSON.stringify(body))}`,
    ].join(" \\\n  ");
  return [
    "# Open a run. The answer holds its id.",
    post("runs", { instruction: "Summarise the notes", cwd: "/path/to/folder" }),
    "",
    "# Propose an action in it.",
    post("runs/RUN_ID/cases", { tool: "read_text_file", args: { path: "/path/to/folder/notes.txt" } }),
  ].join("\n");
}

export function verifyCommand(vkey: string, firstOwner: string, file = "ledger.jsonl"): string {
  return `countersign verify ${file} \\\n  --key ${shellWord(vkey)} \\\n  --owner ${firstOwner}`;
}
