import { config } from "zod/v4/core";

// Otherwise zod tries eval, which the pages' policy refuses and reports.
config({ jitless: true });
