import { useId, type ReactNode } from "react";

type Headed = { title: string; lead?: ReactNode; actions?: ReactNode; children: ReactNode };

export function Page({ title, lead, actions, children }: Headed): ReactNode {
  return (
    <div className="flex flex-col gap-8">
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 wrap-anywhere">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          <p className="mt-0.5 text-sm text-muted">{lead}</p>
        </div>
        <div className="flex flex-wrap gap-2">{actions}</div>
      </header>
      {children}
    </div>
  );
}

/** Heads the page of one thing, such as a case or a halt. Its children are the facts and links beneath the title. */
export function Heading({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <header className="col-span-full flex flex-col gap-2">
      <h1 className="overflow-y-clip text-lg leading-6.5 font-semibold tracking-tight sm:text-[1.375rem] sm:leading-8">
        {title}
      </h1>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted">{children}</div>
    </header>
  );
}

export function Section({ title, lead, actions, children }: Headed): ReactNode {
  const heading = useId();
  return (
    <section aria-labelledby={heading} className="flex min-w-0 flex-col gap-2.5">
      <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 wrap-anywhere">
          <h2 id={heading} className="font-semibold">
            {title}
          </h2>
          {lead && <p className="text-sm text-muted">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Labelled values, in two columns. Its children are `Detail`s. */
export function Details({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-6 gap-y-1.5 text-sm">{children}</dl>;
}

export function Detail({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
