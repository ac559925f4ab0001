import type { Metadata } from "next";

export { Roles as default } from "@/components/roles/roles";

export const metadata: Metadata = { title: "Roles" };
