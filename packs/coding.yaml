pack: coding
about: A coding agent's file and web tools. Shell commands and all other tools are not described, and so are held.

tools:
  Read: { kind: read, says: "Read {file_path}", files: [{ read: file_path }] }
  Glob: { kind: read, says: "Find files named {pattern}" }
  Grep: { kind: read, says: "Search for {pattern}" }
  TodoWrite: { kind: read, says: Update the to-do list }
  Write: { kind: write, says: "Write {file_path}", files: [{ write: file_path, text: content }] }
  Edit: { kind: write, says: "Edit {file_path}", files: [{ edit: file_path, text: new_string }] }
  WebFetch: { kind: read, says: "Fetch {url}", targets: [url] }

roles:
  coding: { tools: ["*"] }
