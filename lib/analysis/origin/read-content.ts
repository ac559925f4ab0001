import type { StateReader } from "@/lib/base/state";
import type { Passage } from "@/lib/schema/origin";
import { passagesOf, sectionsOf, termsOf, textsReadBy, type Section } from "@/lib/schema/records/memory";
import { POSTINGS } from "./outline";
import { termsOfPassage } from "./search";
import { hashOf, placesOf, type Place } from "./sections";

type Stretch = Omit<Passage, "start" | "end">;

/** Kept so that each is cut into terms once. Not by cut, which entries that hold the same text may share. */
const stretches = new WeakMap<Section, Stretch[]>();

/**
 * A state in which the terms and passages of a run's read content are records, as those of its operator are. A case
 * records these as it reads them, so its evidence is small, stands alone, and does not depend on how the index is kept.
 */
export class ReadContent implements StateReader {
  private readonly terms: string;
  private readonly passages: string;
  private readonly postings = new Map<string, string[]>();

  constructor(
    private readonly state: StateReader,
    private readonly run: string,
  ) {
    this.terms = termsOf(run, "content").scope;
    this.passages = passagesOf(run).scope;
  }

  get(scope: string, key: string): unknown {
    const stored = this.state.get(scope, key);
    if (scope === this.terms) {
      const ids = this.postings.get(key) ?? this.idsWith(key, stored as string[] | undefined);
      this.postings.set(key, ids);
      return ids.length > 0 ? ids : undefined;
    }
    if (scope !== this.passages || stored !== undefined || !key.includes(":")) return stored;
    return this.stretchAt(key.split(":").map(Number) as Place);
  }

  keys(scope: string): string[] {
    return this.state.keys(scope);
  }

  /** The first passages that hold a term. `earlier` are those that the first core stored. */
  private idsWith(term: string, earlier: readonly string[] = []): string[] {
    const ids = [...earlier];
    if (ids.length >= POSTINGS.content) return ids;
    for (const place of placesOf(this.state, this.run, hashOf(term))) {
      // One whose text is not at hand counts. A store then fetches all such at once, and to use it would be an error.
      const stretch = this.stretchAt(place);
      if (stretch && !termsOfPassage(stretch).some((token) => token.term === term)) continue;
      if (ids.push(place.join(":")) === POSTINGS.content) break;
    }
    return ids;
  }

  private stretchAt([number, at]: Place): Stretch | undefined {
    const section = sectionsOf(this.run).require(this.state, String(number));
    const { seq, source, cuts } = section;
    const cut = cuts[at];
    if (!cut) return undefined;
    const known = stretches.get(section) ?? [];
    if (known[at]) return known[at];
    const [, offset, extent, encoding] = cut;
    const whole = (): string | undefined => textsReadBy(this.run).get(this.state, String(seq));
    const text = typeof extent === "string" ? extent : whole()?.slice(offset, offset + extent);
    if (text === undefined) return undefined;
    stretches.set(section, known);
    return (known[at] = { seq, source, offset, encoding, text: text.toWellFormed() });
  }
}
