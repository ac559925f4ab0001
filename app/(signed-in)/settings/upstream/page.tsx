import type { Metadata } from "next";

export { UpstreamReturn as default } from "@/components/settings/upstream-return";

export const metadata: Metadata = { title: "Sign in to a hosted server" };
