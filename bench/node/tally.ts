// The handler that every Node contestant runs, and its record of what ran.

import { setTimeout as sleep } from "node:timers/promises";
import type { Spec } from "./contestant.ts";

/** A start and an end, in seconds on the clock of `now`. */
export type Span = [start: number, end: number];

export function now(): number {
  return performance.now() / 1000;
}

export class Tally {
  firstStart: number | undefined;
  /** When each handler ran, in the order that they returned. A drain keeps none. */
  readonly spans: Span[] = [];
  readonly #action: Spec["action"];
  readonly #runs: Uint32Array;
  #finished = 0;
  #awaited: { count: number; resolve: () => void } | undefined;

  constructor({ action, jobs }: Spec) {
    this.#action = action;
    this.#runs = new Uint32Array(jobs);
  }

  async run(n: number): Promise<void> {
    this.firstStart ??= now();
    if (this.#action === "sleep" || this.#action === "latency") {
      const start = now();
      if (this.#action === "sleep") await sleep(1000 + (((n % 997) ** 2 * 389) % 997));
      this.spans.push([start, now()]);
    }
    if (this.#runs[n]!++ === 0 && ++this.#finished === this.#awaited?.count) {
      this.#awaited.resolve();
    }
  }

  /** Waits until `count` different jobs have run. */
  async finished(count: number): Promise<void> {
    if (this.#finished < count) {
      await new Promise<void>((resolve) => (this.#awaited = { count, resolve }));
    }
  }

  ranOnce(): number {
    return this.#runs.filter((runs) => runs === 1).length;
  }
}
