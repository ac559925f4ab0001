import type { Metadata } from "next";

export { SignOn as default } from "@/components/join/sign-on";

export const metadata: Metadata = { title: "Single sign-on" };
