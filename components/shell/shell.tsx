"use client";

import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAnswer } from "@/components/api/queries";
import { useHoldCount } from "@/components/api/use-holds";
import { Announcements } from "@/components/notify/announcements";
import { TitleCount } from "@/components/notify/title-count";
import { Palette } from "@/components/palette/palette";
import { useMe, useSessionChange } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { Failure } from "@/components/ui/states";
import { forgetDrafts } from "@/components/ui/storage";
import { KIND_TITLES } from "@/components/ui/wording";
import { visible } from "@/lib/base/text";
import { unsubscribe } from "@/components/notify/subscription";
import { Banners } from "./banners";
import { Logo } from "@/components/frame/logo";
import { Navigation } from "./navigation";
import { ThemeToggle } from "@/components/frame/theme-toggle";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const me = useMe();
  const signOut = useSessionChange(async () => {
    // Whoever uses this browser next must get no pushes. A failure here must not keep the session open.
    await Promise.allSettled([unsubscribe()]);
    await client.call("signOut");
    forgetDrafts();
    return null;
  });
  // A banner, or the count of holds, would push aside what was drawn before it came.
  const framing = [useAnswer("listHalts"), useAnswer("listObservedRoles"), useHoldCount(me.holds)];
  return (
    <div className={`min-h-dvh md:flex ${framing.every(({ isFetched }) => isFetched) ? "" : "invisible"}`}>
      <header className="flex shrink-0 gap-x-1.5 gap-y-2 p-3 max-md:flex-wrap max-md:items-center max-md:border-b md:sticky md:top-0 md:h-dvh md:w-56 md:flex-col md:gap-y-3 md:overflow-y-auto md:border-r">
        <a href="#content" className="card fixed top-2 left-2 z-30 px-3 py-2 not-focus:sr-only">
          Skip to the content
        </a>
        <div className="p-1 md:px-1.5">
          <Logo />
        </div>
        <Palette />
        <Navigation />
        <div className="flex min-w-0 items-center gap-0.5">
          <p className="min-w-0 flex-1 px-2 max-md:hidden">
            <span dir="auto" className="block truncate text-left text-sm font-medium" title={visible(me.name)}>
              {visible(me.name)}
            </span>
            <span className="block text-xs text-muted">{KIND_TITLES[me.kind]}</span>
          </p>
          <ThemeToggle />
          <Button look="quiet" size="icon" aria-label="Sign out" title="Sign out" onClick={() => signOut.mutate()}>
            <LogOut />
          </Button>
        </div>
        <Failure error={signOut.error} />
      </header>
      <div className="min-w-0 flex-1">
        <Banners />
        <Announcements />
        <TitleCount />
        <main id="content" className="mx-auto max-w-6xl px-4 pt-5 pb-16 md:px-8 md:pt-7">
          {children}
        </main>
      </div>
    </div>
  );
}
