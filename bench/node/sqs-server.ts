// `fauxqs` on loopback, counting the requests that it gets. It ends when its input does.
//
// Each line of input is answered with a line of JSON:
//   open    makes a queue                {"endpoint": …, "queue_url": …}
//   close   deletes that queue           {"requests": since `open`, "messages": left in it}

import { createInterface } from "node:readline";
import { buildApp } from "fauxqs";

const app = buildApp({ logger: false });
let requests = 0;
app.server.on("request", () => requests++);
// Its own command line would bind every interface. The backlog admits a connection for each slot.
const endpoint = await app.listen({ host: "127.0.0.1", port: 0, backlog: 4096 });

/** Calls the SQS API from inside the process, which is not counted. */
async function call<Answer>(action: string, body: object): Promise<Answer> {
  const response = await app.inject({
    method: "POST",
    url: "/",
    headers: {
      host: new URL(endpoint).host,
      "content-type": "application/x-amz-json-1.0",
      "x-amz-target": `AmazonSQS.${action}`,
    },
    payload: JSON.stringify(body),
  });
  if (response.statusCode !== 200) throw new Error(`${action}: ${response.body}`);
  return response.json();
}

let queues = 0;
let QueueUrl = "";

async function open(): Promise<object> {
  const queue = await call<{ QueueUrl: string }>("CreateQueue", { QueueName: `q${++queues}` });
  // fauxqs names a host under `localhost`, which not every resolver knows.
  QueueUrl = endpoint + new URL(queue.QueueUrl).pathname;
  requests = 0;
  return { endpoint, queue_url: QueueUrl };
}

async function close(): Promise<object> {
  const { Attributes } = await call<{ Attributes: Record<string, string> }>("GetQueueAttributes", {
    QueueUrl,
    AttributeNames: ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"],
  });
  await call("DeleteQueue", { QueueUrl });
  return { requests, messages: Object.values(Attributes).reduce((sum, n) => sum + Number(n), 0) };
}

for await (const line of createInterface({ input: process.stdin })) {
  if (line !== "open" && line !== "close") throw new Error(`unknown command: ${line}`);
  console.log(JSON.stringify(await { open, close }[line]()));
}
process.exit(0);
