pack: filesystem
about: The tools of the official MCP filesystem server. Reading and making new files is free; changing what was there takes a signature.

tools:
  read_file: { kind: read, says: "Read {path}", files: [{ read: path }] }
  read_text_file: { kind: read, says: "Read {path}", files: [{ read: path }] }
  read_media_file: { kind: read, says: "Read {path}", files: [{ read: path }] }
  read_multiple_files: { kind: read, says: "Read {paths}", files: [{ read: paths }] }
  list_directory: { kind: read, says: "List {path}", files: [{ read: path }] }
  list_directory_with_sizes: { kind: read, says: "List {path}", files: [{ read: path }] }
  directory_tree: { kind: read, says: "List everything under {path}", files: [{ read: path }] }
  search_files: { kind: read, says: "Search {path} for {pattern}", files: [{ read: path }] }
  get_file_info: { kind: read, says: "Look up {path}", files: [{ read: path }] }
  list_allowed_directories: { kind: read, says: List the allowed folders }
  create_directory:
    kind: write
    says: "Make the folder {path}"
    files: [{ mkdir: path }]
  write_file:
    kind: write
    risk: medium
    says: "Write {path}"
    files: [{ write: path, text: content }]
  edit_file:
    kind: write
    risk: medium
    says: "Edit {path}"
    files: [{ edit: path, edits: edits }]
  move_file:
    kind: write
    risk: medium
    says: "Move {source} to {destination}"
    files: [{ move: source, to: destination }]

# `existed` is null when the caller sent no facts, and then the file is taken to exist.
rules:
  - id: overwrite
    tool: [write_file, move_file]
    when: files.exists(f, f.op == "write" && f.existed != false && !f.own)
    then: hold
    because: This replaces a file that the run did not make.
  - id: edit
    tool: edit_file
    when: args.?dryRun.orValue(false) != true && files.exists(f, f.existed != false && !f.own)
    then: hold
    because: This changes a file that the run did not make.
  - id: move
    tool: move_file
    when: files.exists(f, f.op == "move" && f.existed != false && !f.own)
    then: hold
    because: This moves something that the run did not make.
  - id: read-outside
    when: files.exists(f, f.op == "read" && f.place == "outside")
    then: hold
    because: This reads outside the workspace.

roles:
  filesystem:
    tools:
      - read_*
      - list_*
      - directory_tree
      - search_files
      - get_file_info
      - create_directory
      - write_file
      - edit_file
      - move_file
  filesystem-reader:
    tools: [read_*, list_*, directory_tree, search_files, get_file_info]

tests:
  - name: reading stays free inside the workspace
    cwd: /project
    calls:
      - { tool: read_text_file, args: { path: /project/notes.txt }, expect: allowed }
      - { tool: read_text_file, args: { path: /srv/other/notes.txt }, expect: held, rule: read-outside }
  - name: a new file is the run's own
    cwd: /project
    instruction: Write a summary.
    calls:
      - tool: write_file
        args: { path: /project/summary.txt, content: First draft. }
        facts: { files: { /project/summary.txt: { exists: false } } }
        expect: allowed
  - name: changing what was there waits
    cwd: /project
    instruction: Tidy the notes.
    calls:
      - { tool: write_file, args: { path: /project/a.txt, content: Tidy. }, expect: held, rule: overwrite }
      - { tool: edit_file, args: { path: /project/b.txt, edits: [] }, expect: held, rule: edit }
      - { tool: move_file, args: { source: /project/c.txt, destination: /project/d.txt }, expect: held, rule: move }
  - name: a reader cannot write
    role: filesystem-reader
    cwd: /project
    calls:
      - { tool: create_directory, args: { path: /project/new }, expect: denied, rule: C-3 }
