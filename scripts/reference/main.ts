import { writeFileSync } from "node:fs";
import { PAGES, refreshed } from "./pages";

for (const [file, blocks] of Object.entries(PAGES)) writeFileSync(file, await refreshed(file, blocks()));
