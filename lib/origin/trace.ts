import { factsOf } from "./tables";
import { idOfValue } from "./facts";
import type { Directive, Origin } from "./origin";
import { foundInContent, namedByOperator, type Place } from "./search";
import type { Value } from "./value";

/** The highest tier that a value is found in. `directive` is the one that governs it, if any does. */
export function originOf(place: Place, value: Value, directive: Directive | undefined): Origin {
  const named = namedByOperator(place, value);
  if (named) return { from: "operator", passage: named };
  if (directive?.effect === "permit") return { from: "directive", directive };
  const fact = factsOf(place.run).get(place.state, idOfValue(value));
  if (fact) return { from: "fact", passage: fact };
  const read = foundInContent(place, value);
  return read ? { from: "content", passage: read } : { from: "nowhere" };
}
