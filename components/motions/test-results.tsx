import { CircleCheck, CircleX, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Disclosure } from "@/components/ui/disclosure";
import { describeResults, type TestResult } from "@/lib/schema/test-result";

/** With `goTo`, the tests are those of the pack in the editor. */
type Props = { results: TestResult[]; title?: string; goTo?: (line: number) => void };

export function TestResults({ results, title = describeResults(results), goTo }: Props): ReactNode {
  const failed = results.filter(({ passed }) => !passed);
  const passed = results.filter((result) => result.passed);
  const list = (items: TestResult[]): ReactNode => (
    <div className="flex flex-col gap-2">
      <Capped items={items} first={10} noun="test">
        {(result, index) => <Result key={index} result={result} goTo={goTo} />}
      </Capped>
    </div>
  );
  return (
    <div role="group" aria-label="Tests" className="card flex flex-col gap-2 px-4 py-2.5 text-sm">
      <p role="status" className={`flex gap-2 ${results.length === 0 ? "text-muted" : "font-medium"}`}>
        <FlaskConical className={`mt-0.5 ${failed.length > 0 ? "text-stop" : passed.length > 0 ? "text-good" : ""}`} />
        {title}
      </p>
      {failed.length > 0 && list(failed)}
      {passed.length > 0 && <Disclosure summary="Those that pass">{list(passed)}</Disclosure>}
    </div>
  );
}

function Result({
  result: { pack, name, passed, failures },
  goTo,
}: { result: TestResult } & Pick<Props, "goTo">): ReactNode {
  const Icon = passed ? CircleCheck : CircleX;
  return (
    <div className="flex gap-2">
      <Icon
        role="img"
        aria-label={passed ? "Passes" : "Fails"}
        className={`mt-0.5 ${passed ? "text-good" : "text-stop"}`}
      />
      <div className="min-w-0">
        <AgentText text={name} />
        {failures.slice(0, 10).map(({ line, message }, index) => (
          <p key={index} className="text-muted">
            {goTo ? (
              <button type="button" className="link font-semibold" onClick={() => goTo(line)}>
                Line {line}
              </button>
            ) : (
              `${pack}, line ${line}`
            )}
            : <AgentText text={message} />
          </p>
        ))}
      </div>
    </div>
  );
}
