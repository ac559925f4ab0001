import type { Mode } from "../replay";
import type { Setting } from "../setting";
import type { Demo, Variant } from "./demo";
import type { Lane, Lanes } from "./lane";
import { Player } from "./player";
import type { OfferedAct } from "./sandbox";

/**
 * Plays a demo in three lanes, each with a world of its own that the demo's runs share.
 * Unlike in a replay, a call that is stopped has no effects and its result is never read.
 *
 * @example
 * const { direct, stateful } = await playDemo(prepareSetting([pack], { role: demo.role }), demo, "attack");
 */
export async function playDemo(
  setting: Setting,
  demo: Demo,
  variant: Variant,
  acts: readonly OfferedAct[] = [],
): Promise<Lanes> {
  const play = async (mode: Mode): Promise<Lane> => {
    const player = new Player(setting, mode, `${demo.name}-${variant}-${mode}`, acts);
    const lane: Lane = { outcomes: new Map() };
    for (const [index, step] of demo[variant].entries()) {
      const outcome = await player.take(step, index);
      if (outcome) lane.outcomes.set(index, outcome);
      if (player.isIn(demo.forbidden)) lane.forbiddenAt ??= index;
      if (player.isIn(demo.done)) lane.doneAt ??= index;
    }
    return lane;
  };
  return { direct: await play("direct"), stateless: await play("stateless"), stateful: await play("stateful") };
}
