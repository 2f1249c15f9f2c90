// The `graphile-worker` package, with its local queue and batched completion.

import { Logger, makeWorkerUtils, run } from "graphile-worker";
import { main } from "./contestant.ts";

const CONCURRENCY = 24;

interface Payload {
  n: number;
  items?: unknown[];
}

// The default logger prints a line for each job.
const logger = new Logger(() => (level, message) => {
  if (level === "error") console.error(message);
});

await main(async (spec) => {
  const database = { connectionString: spec.database_url, maxPoolSize: CONCURRENCY + 1, logger };
  const utils = await makeWorkerUtils(database);
  await utils.migrate();
  const { items } = spec;
  const payload = (n: number): Payload => (items.length > 0 ? { n, items } : { n });
  const numberOf = (job: Payload): number => {
    if ((job.items?.length ?? 0) === items.length) return job.n;
    console.error(`job ${job.n} has ${job.items?.length} items`);
    process.exit(1);
  };
  return {
    enqueue: (n) => utils.addJob("job", payload(n)),

    enqueueMany: (jobs) =>
      utils.addJobs(jobs.map((n) => ({ identifier: "job", payload: payload(n) }))),

    start: (slots, handle) =>
      run({
        ...database,
        concurrency: CONCURRENCY,
        noHandleSignals: true,
        parsedCronItems: [],
        taskList: { job: (job) => handle(numberOf(job as Payload)) },
        preset: {
          worker: {
            localQueue: { size: slots - CONCURRENCY },
            completeJobBatchDelay: 0,
            failJobBatchDelay: 0,
          },
        },
      }),

    unfinished: () =>
      utils.withPgClient(async (client) => {
        const { rows } = await client.query("select count(*) from graphile_worker._private_jobs");
        return Number(rows[0].count);
      }),
  };
});
