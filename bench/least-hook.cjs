// The least that any hook in Node must do: read its input, and wait for one answer. Here the input is the proposal.
const [port, run, key] = process.argv.slice(2);
let [body, answer] = ["", ""];
process.stdin
  .on("data", (chunk) => (body += chunk))
  .on("end", () => {
    const head = `host: 127.0.0.1:${port}\r\nauthorization: Bearer ${key}\r\ncontent-type: application/json`;
    process
      .getBuiltinModule("net")
      .connect(Number(port), "127.0.0.1")
      .on("data", (chunk) => (answer += chunk))
      .on("end", () => process.exit(answer.includes('"redeemed":true') ? 0 : 1))
      .write(`POST /api/v1/runs/${run}/cases HTTP/1.0\r\n${head}\r\ncontent-length: ${body.length}\r\n\r\n${body}`);
  });
