import { messageOf } from "@/lib/base/errors";
import type { Progress, Question, Reply } from "./protocol";
import { Workbench } from "./workbench";

const workbench = new Workbench();
const reply = (message: Reply): void => self.postMessage(message);

function answer(question: Question): unknown {
  const report = (progress: Progress): void => reply({ id: question.id, progress });
  switch (question.method) {
    case "open":
      return workbench.open(question.input, report);
    case "recap":
      return workbench.recap(question.input, report);
    case "judge":
      return workbench.judge(question.input, report);
    case "rows":
      return workbench.rows(question.input);
    case "detail":
      return workbench.detail(question.input);
    case "nextStop":
      return workbench.nextStop(question.input);
    case "testOf":
      return workbench.testOf(question.input);
    case "exportRun":
      return workbench.exportRun(question.input);
  }
}

async function serve(question: Question): Promise<void> {
  try {
    reply({ id: question.id, output: await answer(question) });
  } catch (error) {
    reply({ id: question.id, fault: { message: messageOf(error) } });
  }
}

self.addEventListener("message", ({ data }: MessageEvent<Question>) => void serve(data));
