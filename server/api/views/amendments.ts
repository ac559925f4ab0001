import { stringify } from "yaml";
import { own } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import type { EnactmentView } from "@/lib/client/routes/history";
import { compare } from "@/lib/policy/amendment";
import { Constitution, constitutionOf } from "@/lib/policy/constitution";
import { PackError } from "@/lib/policy/pack-file";
import type { RoleSource } from "@/lib/policy/pack-schema";
import { constitutions, packSources, type AmendmentRecord } from "@/lib/schema/records/governance";
import { motions, personRef } from "@/lib/schema/records/people";
import { routingOf } from "@/lib/schema/routing";

// Amendments that were carried, as the API shows them.

type Versions = { before: string | null; after: string | null };

export function sourcesOf(state: StateReader, { pack, from, to }: AmendmentRecord): Versions {
  const sourceIn = (constitution: string | null): string | null => {
    const hash = constitution === null ? undefined : own(constitutions.require(state, constitution).packs, pack);
    return hash === undefined ? null : packSources.require(state, hash);
  };
  return { before: sourceIn(from), after: sourceIn(to) };
}

function manifestOf(role: RoleSource | undefined): string | null {
  if (!role) return null;
  const { mode, tools, except, scope, directives, openTo = [], seenBy } = role;
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  const people = { openTo: unlessEmpty(openTo), seenBy, ...routingOf(role) };
  return stringify({ mode, tools, except: unlessEmpty(except), scope, directives: unlessEmpty(directives), ...people });
}

function differences(state: StateReader, record: AmendmentRecord): Pick<EnactmentView, "changes" | "manifests"> {
  const named = (hash: string | null): Constitution =>
    hash === null ? new Constitution([]) : constitutionOf(state, constitutions.require(state, hash));
  try {
    const [from, to] = [named(record.from), named(record.to)];
    const manifests = [...new Set([...from.roles.keys(), ...to.roles.keys()])]
      .map((role) => ({ role, before: manifestOf(from.roles.get(role)), after: manifestOf(to.roles.get(role)) }))
      .filter(({ before, after }) => before !== after);
    return { changes: compare(from, to, record.pack), manifests };
  } catch (error) {
    if (error instanceof PackError) return { changes: null, manifests: [] };
    throw error;
  }
}

export function enactmentViewOf(state: StateReader, record: AmendmentRecord): EnactmentView {
  const { seq, time, pack, to, motion } = record;
  const { before, after } = sourcesOf(state, record);
  const signatures = motion === null ? [] : motions.require(state, motion).signatures;
  return {
    seq,
    time,
    pack,
    constitution: to,
    by: [...new Map(signatures.map(({ by }) => [by, personRef(state, by)])).values()],
    act: motion === null ? "shipped" : after === null ? "removed" : before === null ? "added" : "amended",
    ...differences(state, record),
  };
}
