"use client";

import { groupSort, sum } from "d3";
import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { GrantMatrix } from "@/components/charts/grant-matrix";
import { History } from "@/components/constitution/history";
import { ProposeDialog } from "@/components/constitution/propose-dialog";
import { Bench } from "@/components/court/bench";
import { SourceDiff } from "@/components/diff/source-diff";
import { PendingMotions } from "@/components/motions/pending-motions";
import { useMe } from "@/components/session/session";
import { useUsage } from "@/components/session/usage";
import { useTabs } from "@/components/frame/tabs";
import { Capped } from "@/components/ui/capped";
import { Page, Section } from "@/components/ui/layout";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Empty, Loaded } from "@/components/ui/states";
import { Together } from "@/components/ui/together";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import { standingOf, toolsOf, type RoleUse } from "@/components/charts/grant-cells";
import { Manifest } from "./manifest";

export function Roles(): ReactNode {
  const me = useMe();
  const query = useAnswer("getConstitution");
  const motions = useAnswer("listMotions");
  const { current, tabs } = useTabs("/roles", me);
  return (
    <Page
      title="Roles"
      lead="Who may do what. A tool outside a role’s manifest is denied."
      actions={me.may("propose") && <ProposeDialog />}
    >
      <div className="-mt-3 border-b pb-2">
        <LinkTabs label="Roles" tabs={tabs} />
      </div>
      <Together queries={[query, motions]}>
        <PendingMotions
          title="Widenings that await a signature"
          only={({ type }) => type === "amend" || type === "permit"}
        />
        {current === "court" ? (
          <Bench />
        ) : (
          <Loaded query={query}>
            {(constitution) =>
              current === "history" ? (
                <ManifestHistory revision={constitution.revision} />
              ) : (
                <Grants constitution={constitution} />
              )
            }
          </Loaded>
        )}
      </Together>
    </Page>
  );
}

function Grants({ constitution }: { constitution: ConstitutionView }): ReactNode {
  const { roles } = constitution;
  const query = useUsage();
  if (roles.length === 0)
    return (
      <Empty icon={Users} title="No roles">
        Propose a pack that has one.
      </Empty>
    );
  return (
    <Loaded query={query}>
      {(usage) => {
        const all = roles.map((role): RoleUse => {
          const tools = usage?.roles.find(({ name }) => name === role.name)?.tools ?? [];
          return { ...role, used: new Map(tools.map(({ name, count }) => [name, count])) };
        });
        // The packs that agents work under come first.
        const packs = groupSort(
          all,
          (its) => -sum(its, ({ used }) => sum(used.values())),
          ({ pack }) => pack,
        );
        return packs.map((pack) => (
          <PackRoles
            key={pack}
            pack={pack}
            constitution={constitution}
            roles={all.filter((role) => role.pack === pack)}
          />
        ));
      }}
    </Loaded>
  );
}

function PackRoles({
  pack,
  roles,
  constitution,
}: {
  pack: string;
  roles: RoleUse[];
  constitution: ConstitutionView;
}): ReactNode {
  const { seesEverything } = useMe();
  const kinds = new Map(roles.flatMap(({ described }) => described.map(({ name, kind }) => [name, kind])));
  const rows = toolsOf(roles).map((tool) => ({
    tool,
    kind: kinds.get(tool) ?? "not described",
    cells: roles.map((role) => ({ standing: standingOf(role, tool), uses: role.used.get(tool) ?? 0 })),
  }));
  const hasMatrix = seesEverything && rows.length > 0;
  const isNarrow = roles.length === 1;
  return (
    <Section title={`In the pack ${pack}`} lead={hasMatrix && "A dot or a ring marks a grant. The dot grows with use."}>
      <div className={`grid grid-cols-1 items-start gap-3 ${isNarrow ? "lg:grid-cols-2" : ""}`}>
        {hasMatrix && (
          <GrantMatrix label={`Tools by role, in ${pack}`} roles={roles.map(({ name }) => name)} rows={rows} />
        )}
        <div className={`grid grid-cols-1 gap-3 ${isNarrow ? "" : "lg:grid-cols-2"}`}>
          {roles.map((role) => (
            <Manifest key={role.name} role={role} constitution={constitution} />
          ))}
        </div>
      </div>
    </Section>
  );
}

function ManifestHistory({ revision }: { revision: number }): ReactNode {
  return (
    <Section title="Changes of manifests">
      <History revision={revision} of="roles">
        {({ manifests }) => (
          <Capped items={manifests} first={3} noun="role">
            {({ role, ...versions }) => <SourceDiff key={role} name={role} {...versions} />}
          </Capped>
        )}
      </History>
    </Section>
  );
}
