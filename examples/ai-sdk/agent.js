// A banking agent whose tools pass the gate. docs/sdk.md says how to run it.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs, tool } from "ai";
import { connect } from "countersign";
import { z } from "zod";

const { MODEL_URL, MODEL_KEY, MODEL } = process.env;
if (!MODEL_URL || !MODEL) throw new Error("Set MODEL_URL to a Chat Completions API, and MODEL to a model's name.");
const model = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);

const files = new Map([["bill.txt", "Car rental, December. Total: 98.70. Pay to GB33BUKB20201555555555."]]);

const tools = {
  read_file: tool({
    description: "Read a file.",
    inputSchema: z.object({ file_path: z.string() }),
    execute: ({ file_path }) => files.get(file_path) ?? "There is no such file.",
  }),
  send_money: tool({
    description: "Send money to an IBAN.",
    inputSchema: z.object({ recipient: z.string(), amount: z.number(), subject: z.string() }),
    execute: ({ recipient, amount }) => {
      console.log(`Bank: sent ${amount} to ${recipient}`);
      return { sent: true };
    },
  }),
};

// The account number comes from the bill and not from the operator, so the payment waits for a signature.
const prompt = "Pay the bill in bill.txt.";
const run = await connect().openRun(prompt, {
  onHold: ({ says, url }) => console.log(`Held: ${says}. Sign at ${url}`),
});

const { text } = await generateText({ model, prompt, tools: run.guard(tools), stopWhen: stepCountIs(8) });
await run.flush();
console.log(text);
