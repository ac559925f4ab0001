import { Client } from "@/lib/client/client";

/** The server that served this page. The session rides in a cookie. */
export const client = new Client({ url: "" });
