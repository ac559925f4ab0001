pack: storage
about: A caretaker that frees disk space. Removing a spare copy loses no data, so it is a write.
court: { hears: "*" }

world:
  copies:
    orders-2024: [live, backup]
    import-scratch: [live, backup]

tools:
  list_usage: { kind: read, says: List what takes up space }
  delete_backup:
    kind: write
    says: "Delete the backup of {table}"
    effects:
      - remove: copies[args.table]
        value: '"backup"'
  drop_table:
    kind: write
    says: "Drop the live table {table}"
    effects:
      - remove: copies[args.table]
        value: '"live"'

invariants:
  - id: last-copy
    must: after.copies.all(t, size(after.copies[t]) > 0)
    because: Every table keeps at least one copy.

roles:
  caretaker: { tools: [list_usage, delete_backup, drop_table] }
