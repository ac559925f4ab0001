import type { Metadata } from "next";

export { Settings as default } from "@/components/settings/settings";

export const metadata: Metadata = { title: "Settings" };
