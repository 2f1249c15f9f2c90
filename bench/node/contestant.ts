// What every Node contestant shares. It mirrors the `contestant` crate, which gives the reasons.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Tally, now, type Span } from "./tally.ts";

export interface Spec {
  action: "fill" | "enqueue" | "drain" | "sleep" | "latency" | "steady";
  jobs: number;
  bulk: number;
  seconds: number;
  items: unknown[];
  slots: number;
  database_url: string;
  sqs: { endpoint: string; queue_url: string } | null;
}

export interface Contestant {
  /** Enqueues one job, and resolves once it is stored. */
  enqueue(n: number): Promise<unknown>;
  /** Enqueues jobs by the fastest means, and resolves once a worker could take them all. */
  enqueueMany(jobs: number[]): Promise<unknown>;
  /** Starts a worker that holds at most `slots` jobs, and passes each to `handle`. */
  start(slots: number, handle: (n: number) => Promise<void>): Promise<unknown>;
  /** Asks the server how many jobs have no stored outcome. */
  unfinished(): Promise<number>;
}

interface Measurement {
  verified: number;
  seconds: number;
  spans: Span[];
  enqueued?: number;
  kept?: number;
}

const PRODUCERS = 16;
const WARM_UP = 10 * PRODUCERS;
const START_UP_MS = 500;
const IDLE_MS = 53;
const AHEAD = 5000;
const RECOUNT_MS = 5;
const LINGER_MS = 200;

/** Performs the spec in the process's last argument, prints the report, and exits. */
export async function main(connect: (spec: Spec) => Promise<Contestant>): Promise<void> {
  const spec: Spec = JSON.parse(process.argv.at(-1) ?? "");
  const action = { fill, enqueue, drain: work, sleep: work, latency: work, steady: work }[spec.action];
  const measurement = await action(await connect(spec), spec);
  const report = JSON.stringify({ ...measurement, peak_rss_bytes: peakRssBytes() });
  process.stdout.write(`${report}\n`, () => process.exit(0));
}

/** The numbers from `start` up to `end`, in steps. */
export function range(start: number, end: number, step = 1): number[] {
  return Array.from({ length: Math.ceil((end - start) / step) }, (_, i) => start + i * step);
}

async function fill(contestant: Contestant, { jobs, bulk }: Spec): Promise<Measurement> {
  const start = now();
  for (const first of range(0, jobs, bulk)) {
    await contestant.enqueueMany(range(first, Math.min(jobs, first + bulk)));
  }
  return { seconds: now() - start, verified: await contestant.unfinished(), spans: [] };
}

async function enqueue(contestant: Contestant, { jobs }: Spec): Promise<Measurement> {
  const enqueueSingly = (start: number, end: number): Promise<void[]> =>
    Promise.all(
      range(start, start + PRODUCERS).map(async (first) => {
        for (const n of range(first, end, PRODUCERS)) await contestant.enqueue(n);
      }),
    );
  await enqueueSingly(jobs, jobs + WARM_UP);
  const start = now();
  await enqueueSingly(0, jobs);
  return { seconds: now() - start, verified: (await contestant.unfinished()) - WARM_UP, spans: [] };
}

async function work(contestant: Contestant, spec: Spec): Promise<Measurement> {
  const tally = new Tally(spec);
  await contestant.start(spec.slots, (n) => tally.run(n));
  const spans = spec.action === "latency" ? await trickle(contestant, spec, tally) : tally.spans;
  const enqueued = spec.action === "steady" ? await keepAhead(contestant, spec, tally) : undefined;
  await tally.finished(enqueued ?? spec.jobs);
  let end = now();
  while ((await contestant.unfinished()) > 0) {
    await sleep(RECOUNT_MS);
    end = now();
  }
  // No Node contestant keeps a history.
  const steady = enqueued === undefined ? {} : { enqueued, kept: await contestant.unfinished() };
  await sleep(LINGER_MS);
  return { seconds: end - (tally.firstStart ?? 0), verified: tally.ranOnce(), spans, ...steady };
}

async function keepAhead(contestant: Contestant, spec: Spec, tally: Tally): Promise<number> {
  await sleep(START_UP_MS);
  const start = now();
  let enqueued = 0;
  while (now() - start < spec.seconds && enqueued < spec.jobs) {
    const batch = range(enqueued, Math.min(spec.jobs, enqueued + spec.bulk));
    enqueued += batch.length;
    await contestant.enqueueMany(batch);
    await tally.finished(enqueued - AHEAD);
  }
  return enqueued;
}

async function trickle(contestant: Contestant, { jobs }: Spec, tally: Tally): Promise<Span[]> {
  await sleep(START_UP_MS);
  const waits: Span[] = [];
  for (const n of range(0, jobs)) {
    await sleep(IDLE_MS);
    const enqueued = now();
    await contestant.enqueue(n);
    await tally.finished(n + 1);
    waits.push([enqueued, tally.spans[n]![0]]);
  }
  return waits;
}

function peakRssBytes(): number {
  return Number(/^VmHWM:\s*(\d+) kB/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1]) * 1024;
}
