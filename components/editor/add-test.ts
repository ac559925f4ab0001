import type { TestSource } from "@/lib/policy/test-schema";

/** A pack's text with the test, and the place where that begins. */
export async function addTest(text: string, test: TestSource): Promise<[text: string, at: number]> {
  const { withTest } = await import("@/lib/policy/add-test");
  let added: string;
  try {
    added = withTest(text, test);
  } catch (cause) {
    throw new Error("Your draft of this pack has a mistake. Mend it, and then add the test.", { cause });
  }
  return [added, Math.max(0, added.lastIndexOf("- name:"))];
}

export const NOT_REPRODUCED =
  "The packs alone judge this call otherwise, so its test fails. A test knows no permits, waivers or halts by people, nor a world that you do not see, and goes by today’s packs.";
