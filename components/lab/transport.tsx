import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useKeys } from "@/components/ui/keys";
import { adjust } from "./address";

const STEP_MS = 1600;

/** Play and step, by button and by key. */
export function Transport({ step, steps, present }: { step: number; steps: number; present: boolean }): ReactNode {
  const [playing, setPlaying] = useState(false);
  const last = steps - 1;

  // Otherwise Space would press the button that began the presentation, and so end it.
  const play = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (present) play.current?.focus({ preventScroll: true });
  }, [present]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => {
      adjust({ step: Math.min(step + 1, last) });
      if (step + 1 >= last) setPlaying(false);
    }, STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, step, last]);

  function goTo(wanted: number): void {
    setPlaying(false);
    adjust({ step: Math.max(0, Math.min(wanted, last)) });
  }

  function toggle(): void {
    if (!playing && step === last) adjust({ step: 0 });
    setPlaying(!playing);
  }

  const back = (): void => goTo(step - 1);
  const forth = (): void => goTo(step + 1);
  useKeys({
    ArrowLeft: back,
    k: back,
    ArrowRight: forth,
    j: forth,
    Home: () => goTo(0),
    End: () => goTo(last),
    " ": toggle,
  });

  return (
    <div className="flex flex-wrap items-center gap-1">
      <Button ref={play} look="primary" className="mr-1 w-20" onClick={toggle}>
        {playing ? <Pause /> : <Play />}
        {playing ? "Pause" : "Play"}
      </Button>
      <div className="flex items-center gap-1">
        <Button look="quiet" size="icon" aria-label="Previous step" onClick={back}>
          <ChevronLeft />
        </Button>
        <span className="text-sm text-muted tabular-nums">
          {(step + 1).toLocaleString("en")} of {steps.toLocaleString("en")}
        </span>
        <Button look="quiet" size="icon" aria-label="Next step" onClick={forth}>
          <ChevronRight />
        </Button>
      </div>
    </div>
  );
}
