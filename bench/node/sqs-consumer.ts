// The `sqs-consumer` package. With `--batch` it handles and deletes ten messages at a time.

import { Agent } from "node:http";
import {
  GetQueueAttributesCommand,
  SQSClient,
  SendMessageBatchCommand,
  type Message,
} from "@aws-sdk/client-sqs";
import { Consumer } from "sqs-consumer";
import { main, range } from "./contestant.ts";

/** The most messages that one SQS request can carry. */
const BATCH = 10;

await main(async (spec) => {
  if (!spec.sqs) throw new Error("sqs-consumer needs a queue");
  const QueueUrl = spec.sqs.queue_url;
  const sqs = new SQSClient({
    endpoint: spec.sqs.endpoint,
    region: "us-east-1",
    credentials: { accessKeyId: "bench", secretAccessKey: "bench" },
    // With the default of 50 sockets, deletes would wait behind long polls.
    requestHandler: { httpAgent: new Agent({ keepAlive: true, maxFreeSockets: spec.slots }) },
  });

  const send = (jobs: number[]): Promise<unknown> => {
    const Entries = jobs.map((n) => ({ Id: `${n}`, MessageBody: `${n}` }));
    return sqs.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
  };

  return {
    enqueue: (n) => send([n]),

    enqueueMany: (jobs) =>
      Promise.all(range(0, jobs.length, BATCH).map((i) => send(jobs.slice(i, i + BATCH)))),

    async start(slots, handle) {
      const handleMessage = async (message: Message): Promise<Message> => {
        await handle(Number(message.Body));
        return message;
      };
      const handler = process.argv.includes("--batch")
        ? { handleMessageBatch: (messages: Message[]) => Promise.all(messages.map(handleMessage)) }
        : { handleMessage };
      for (let held = BATCH; held <= slots; held += BATCH) {
        const consumer = Consumer.create({ sqs, queueUrl: QueueUrl, batchSize: BATCH, ...handler });
        consumer.on("error", (error) => console.error(error));
        consumer.start();
      }
    },

    async unfinished() {
      const { Attributes: counts } = await sqs.send(
        new GetQueueAttributesCommand({
          QueueUrl,
          AttributeNames: ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"],
        }),
      );
      if (!counts) throw new Error("SQS gave no counts");
      return Object.values(counts).reduce((sum, count) => sum + Number(count), 0);
    },
  };
});
