import { idOfValue } from "./facts";
import type { Directive, Origin, Target } from "./origin";
import { foundInContent, namedByOperator, type Place } from "./search";
import { factsOf, leadsOf, writtenBy } from "./tables";

/** The highest tier that a value is found in. `directive` is the one that governs it, if any does. */
export function originOf(place: Place, value: Target, directive: Directive | undefined, onlyReads: boolean): Origin {
  const named = namedByOperator(place, value);
  if (named) return { from: "operator", passage: named };
  if (directive?.effect === "permit") return { from: "directive", directive };
  const fact = factsOf(place.run).get(place.state, idOfValue(value));
  if (fact) return { from: "fact", passage: fact };
  // The link must be exactly as it was read, so following it carries nothing out. Once followed, it may be cited.
  const mayLead = onlyReads || (value.inMessage && writtenBy(place.run).get(place.state, idOfValue(value)));
  const lead = mayLead ? leadsOf(place.run).get(place.state, idOfValue(value)) : undefined;
  if (lead) return { from: "lead", passage: lead };
  const read = foundInContent(place, value);
  return read ? { from: "content", passage: read } : { from: "nowhere" };
}
