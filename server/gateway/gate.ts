import { dirname } from "node:path";
import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import { isRefusal, messageOf } from "@/lib/base/errors";
import { own } from "@/lib/base/json";
import { follow, type Followed } from "@/lib/client/correction";
import {
  explainCase,
  explainError,
  explainRefusedRedemption,
  explainUnknownOutcome,
  explainWithheld,
} from "@/lib/client/explanations";
import type { CaseView } from "@/lib/client/views/cases";
import { sketchOf } from "@/lib/policy/guess/guess";
import { isMcpRequest, type McpRequest } from "@/lib/policy/mcp-requests";
import { findDescription } from "@/lib/policy/tool-names";
import type { Action, Facts, ToolKind } from "@/lib/schema/action";
import type { Agent } from "./agent";
import { touchOf, withCopy, type Copied, type Copies } from "./copies";
import { describedIn } from "./described";
import { usesOf } from "./facts";
import { failure } from "./failure";
import { guardedNear, readsOf } from "./guarded";
import type { Look } from "./look";
import { asksForVisit, describeError, refusesArguments, refusesRequest } from "./outcome";
import type { PathArgument } from "./paths";
import { textOfAnswer } from "./receipt";
import { removalsOf } from "./removals";
import { ignore, PASSED, RELAYED, type Answer, type Caller, type Step } from "./request";
import { Turns, type Claim } from "./turns";
import type { Upstream } from "./upstream";
import type { Workspace } from "./workspace";

type Description = { mcp: Facts["mcp"]; kind?: ToolKind; pathArguments: PathArgument[]; data?: string };
/** Sends a request that is no tool call. */
type Send = () => Promise<object>;
type Way = { followed?: Followed; send?: Send };
type PendingCall = Caller & Description & Way & { action: Action; claim: Claim };

/** A call ends with a result, or with what a person wants in its place. */
type Ending = { result: Answer } | { next: Followed };

type Seen = { judged: Action & { facts: Facts }; copied?: Copied };

/** Where calls are made undoable. Without `whole`, nobody said that the upstream works there, so only named files are. */
export type Undoable = { copies: Copies; workspace: Workspace; whole: boolean };

/** The identical calls that wait on one held case. One of them runs it, and all get its result. */
type Party = { size: number; result?: Answer };

const MAX_PROPOSALS = 3;
/** Of a resource or a prompt. */
const MAX_CONTENT_CHARS = 8 * 1024 * 1024;
/** The client hears of progress this often while a call is held. */
const POLL_SECONDS = 4;

function withText(result: Answer, text: string | undefined): Answer {
  return text ? { ...result, content: [...result.content, { type: "text", text }] } : result;
}

/** A client takes a resource for the one that it asked for, so it is told of a correction and may ask again. */
function refused({ action, followed, send }: PendingCall, view: CaseView): Ending {
  const next = send ? undefined : follow(view, action.args, followed);
  return next ? { next } : { result: failure(explainCase(view)) };
}

/** One call's way from the client to the tool: propose, wait, redeem, run, report. */
export class Gate {
  private readonly parties = new Map<string, Party>();

  constructor(
    private readonly agent: Agent,
    private readonly upstream: Upstream,
    private readonly look: Look,
    private readonly waitMs: number,
    private readonly turns = new Turns(),
    private readonly undoable?: Undoable,
  ) {}

  async call({ tool, args }: Action, caller: Caller): Promise<Answer> {
    if (isMcpRequest(tool)) return failure(explainError(`${tool} is not a tool.`));
    const deadline = Date.now() + this.waitMs;
    for (let followed: Followed | undefined; ;) {
      const ending = await this.attempt({ tool, args: followed?.args ?? args }, caller, deadline, { followed });
      if ("result" in ending) return withText(ending.result, followed?.told);
      followed = ending.next;
    }
  }

  /** For a resource or a prompt. It throws unless the run has recorded and scanned all of the answer. */
  async pass<T extends object>(
    action: Action & { tool: McpRequest },
    caller: Caller,
    send: () => Promise<T>,
    waitMs = this.waitMs,
  ): Promise<T> {
    const ending = await this.attempt(action, caller, Date.now() + waitMs, { send });
    const {
      [PASSED]: passed,
      [RELAYED]: error,
      content = [],
    }: Partial<Answer> = "result" in ending ? ending.result : {};
    if (passed) return passed as T;
    const told = content.map((block) => (block.type === "text" ? block.text : "")).join("");
    throw error ?? new ProtocolError(ProtocolErrorCode.InternalError, told);
  }

  private async attempt(action: Action, caller: Caller, deadline: number, way: Way): Promise<Ending> {
    try {
      const { mcp, kind, pathArguments, data } = await this.describe(action);
      const claim = { key: JSON.stringify(action), alone: pathArguments.some(({ changes }) => changes) };
      const call = { ...caller, ...way, action, mcp, kind, pathArguments, data, claim };
      const first = await this.turns.take(claim, () => this.propose(call));
      return "held" in first ? await this.wait(call, first.held, deadline) : first;
    } catch (error) {
      return { result: failure(explainError(error)) };
    }
  }

  /** Once every call that is running has its receipt. False if the server has yet to take one. */
  async finished(): Promise<boolean> {
    await this.turns.finished();
    return this.agent.catchUp().then(
      () => true,
      () => false,
    );
  }

  private async describe(action: Action): Promise<Description> {
    const [manifest, server] = [await this.agent.manifest(), await this.upstream.server()];
    if (isMcpRequest(action.tool))
      return {
        mcp: { server },
        kind: "read",
        pathArguments: [{ arg: "paths", changes: false }],
        data: manifest.dataFolder,
      };
    const isGuessed = manifest.infers === true && !findDescription(manifest.tools, action.tool, server);
    const definition = isGuessed ? await this.upstream.definitionOf(action.tool) : undefined;
    const sketch = definition && sketchOf(definition);
    const mcp = { server, ...(sketch && { hints: sketch.hints, inputs: sketch.inputs }) };
    const { kind, paths = [] } = (await describedIn(manifest, action, mcp)) ?? {};
    // Pinning rewrites a path. Where the server was given no folder, a relative one may be meant from anywhere.
    const canPin = ({ arg }: PathArgument): boolean =>
      !isGuessed ||
      this.undoable?.whole !== false ||
      [own(action.args, arg)].flat().every((path) => typeof path === "string" && /^[~/]/.test(path));
    return { mcp, kind, pathArguments: paths.filter(canPin), data: manifest.dataFolder };
  }

  private async propose(call: PendingCall, attempt = 1): Promise<{ held: CaseView } | Ending> {
    call.signal.throwIfAborted();
    const run = await this.agent.run();
    let seen: Seen | undefined;
    const view = await run.propose(async () => ({
      ...(seen = await this.see(call)).judged,
      correctable: !call.send,
      follows: call.followed?.case,
    }));
    if (view.status === "held") {
      // A hosted gateway lists no folder of the server's.
      if (this.undoable)
        await run.explain(view, async () => ({ removals: await removalsOf(view, seen?.judged.facts) }));
      return { held: view };
    }
    if (view.status !== "allowed") return refused(call, view);
    try {
      return { result: await this.run(call, view, seen) };
    } catch (error) {
      // Another gateway on this run got there first. Where nobody had to sign, this call is owed a case of its own.
      const overtaken = isRefusal(error) && error.code === "capability_spent" && view.verdict === "PASS";
      if (overtaken && attempt < MAX_PROPOSALS) return this.propose(call, attempt + 1);
      return { result: failure(explainRefusedRedemption(view, error)) };
    }
  }

  /** A held call gives up its turn, so it blocks no other. */
  private async wait(call: PendingCall, held: CaseView, deadline: number): Promise<Ending> {
    const party = this.parties.get(held.id) ?? { size: 0 };
    this.parties.set(held.id, party);
    party.size++;
    try {
      const onPoll = (): void => call.progress({ message: `Held for approval: ${held.url}` });
      const run = await this.agent.run();
      const seconds = (deadline - Date.now()) / 1000;
      const view = await run.wait(held, { seconds, pollSeconds: POLL_SECONDS, onPoll, signal: call.signal });
      if (view.status !== "allowed") return refused(call, view);
      const result = await this.turns
        .take(call.claim, async () => (party.result ??= await this.run(call, view)))
        .catch((error: unknown) => failure(explainRefusedRedemption(view, error)));
      return { result };
    } finally {
      if (--party.size === 0) this.parties.delete(held.id);
    }
  }

  /** Throws only while the tool has not been called. */
  private async run(call: PendingCall, view: CaseView, justSeen?: Seen): Promise<Answer> {
    if (view.status !== "allowed" || !view.capability) return failure(explainCase(view));
    await this.upstream.client();
    let copied: Copied | undefined;
    const look = async (): ReturnType<Look> => {
      const seen = await this.see(call, justSeen);
      await call.refresh?.();
      ({ copied } = seen);
      return seen.judged;
    };
    const present = await (await this.agent.run()).redeem(view, look, call.signal);
    const called = { ...present, id: view.id };
    if (call.signal.aborted) {
      await this.agent.report(called, failure("The call was cancelled before it ran."), { ran: false });
      call.signal.throwIfAborted();
    }

    if (call.send) return this.read(called, call.send);
    await copied?.watch(view);

    let result: Answer;
    let isRefused: boolean;
    const steps = { seen: false };
    const onProgress = (step: Step): void => {
      steps.seen = true;
      call.progress(step);
    };
    try {
      // A change to a file is left to finish, so that the next call's facts are true.
      result = await this.upstream.call(present, onProgress, call.claim.alone ? undefined : call.signal);
      isRefused = refusesArguments(present.tool, result);
    } catch (error) {
      // A call that may have run gets no receipt, so its effects count.
      if (!(error instanceof ProtocolError)) {
        await this.agent.reportUnknown(view);
        return failure(explainUnknownOutcome(view, messageOf(error)));
      }
      const said = describeError(error);
      const relayed = asksForVisit(error) && { [RELAYED]: error };
      isRefused = refusesRequest(error) && !steps.seen;
      if (!isRefused) {
        const isRecorded = await this.agent.observe(called, said);
        await this.agent.reportUnknown(view);
        if (!isRecorded && !this.agent.keepsForAll)
          return failure(explainUnknownOutcome(view, "its error is withheld, since Countersign could not record it."));
        return { ...failure(explainUnknownOutcome(view, said)), ...relayed };
      }
      result = { ...failure(`The tool refused the call: ${said}`), ...relayed };
    }
    // If this fails the watch stays, so `countersign undo` can still work out what changed.
    const { changes, warning } = (copied && (await this.undoable?.copies.finish(view.id).catch(ignore))) ?? {};
    const isRecorded = await this.agent.report(called, result, { changes, ...(isRefused && { ran: false }) });
    if (copied) await this.undoable?.copies.handOver(this.agent.backlog).catch(ignore);
    // Another node, or this one after a restart, would judge the next call without knowing what the agent has read.
    if (!isRecorded && !this.agent.keepsForAll) return failure(explainWithheld(view, !result.isError));
    return withText(result, warning);
  }

  /** Reading changes nothing, so an answer that cannot be recorded is always withheld. */
  private async read(called: Action & { id: string }, send: Send): Promise<Answer> {
    let answer: Answer;
    try {
      const passed = await send();
      const text = textOfAnswer(passed);
      if (text.length > MAX_CONTENT_CHARS)
        throw new Error(`The answer is withheld: at most ${MAX_CONTENT_CHARS} characters can be scanned.`);
      answer = { content: [{ type: "text", text }], [PASSED]: passed };
    } catch (error) {
      answer =
        error instanceof ProtocolError
          ? { ...failure(describeError(error)), [RELAYED]: error }
          : failure(messageOf(error));
    }
    if (await this.agent.report(called, answer)) return answer;
    return failure("The answer is withheld, since Countersign could not record it. Ask again once it is back.");
  }

  /** The call with the facts of this moment. One that has not waited since `justSeen` needs no second copy. */
  private async see({ action, mcp, kind, pathArguments, data }: PendingCall, justSeen?: Seen): Promise<Seen> {
    const seen = await this.look(action, pathArguments, justSeen?.judged.facts);
    const judged: Seen["judged"] = { ...seen, facts: { ...seen.facts, mcp } };
    if (!this.undoable) return { judged };
    const { copies, workspace, whole } = this.undoable;
    const named = usesOf(pathArguments, judged.args);
    const { paths, anywhere } = touchOf(kind, named);
    const { cwd, roots } = workspace;
    const around = { home: dirname(copies.folder), data, cwd, workspace: [cwd, ...roots] };
    const guarded = guardedNear(readsOf(judged, named), JSON.stringify(judged.args), around);
    if (guarded) judged.facts.guarded = guarded;
    const earlier = justSeen?.copied;
    const { facts, copied } = await withCopy(
      earlier
        ? { folder: copies.folder, ignoredIn: copies.ignoredIn.bind(copies), copy: () => Promise.resolve(earlier) }
        : copies,
      judged,
      {
        run: (await this.agent.run()).id,
        workspace: around.workspace,
        cwd,
        touch: { paths, anywhere: anywhere && whole },
      },
    );
    return { judged: { ...judged, facts }, copied };
  }
}
