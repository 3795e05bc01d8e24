// Reads a GLB in base64 from each line, and answers with a line of JSON: the errors that the validator finds in it.
import { createInterface } from "node:readline";
import validator from "gltf-validator";

const ERROR = 0;

for await (const line of createInterface({ input: process.stdin })) {
  const report = await validator.validateBytes(new Uint8Array(Buffer.from(line, "base64")), { maxIssues: 0 });
  console.log(JSON.stringify(report.issues.messages.filter((message) => message.severity === ERROR).slice(0, 10)));
}
