import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is rendered for its own request, so fetching one ahead would cost a request and save none. */
export function Link(props: Omit<ComponentProps<typeof NextLink>, "prefetch">): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
