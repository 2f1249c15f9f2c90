// The student's page. Text from anywhere reaches the document through `textContent` or `value` alone.

/**
 * @typedef {{question: string, given: string, correct: string, explanation?: string}} Answer
 * @typedef {{student: string, exam: string, answers: Answer[]}} Exam
 * @typedef {"queued" | "running" | "succeeded" | "failed" | "cancelled"} State
 * @typedef {{state: State, attempt: number, progress: number, error: string | null}} Job
 * @typedef {{job_id: string, exam: string, correct: number, total: number}} Notice
 */

const POLL_MS = 500;
const RETRY_MS = 3000;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}.`);
}

/** @param {string} template */
function listItem(template) {
  return find("li", HTMLLIElement, document.importNode(find(template, HTMLTemplateElement).content, true));
}

/** An answer that asking again will not change. */
class Refusal extends Error {}

/**
 * @param {string} path
 * @param {{method?: string, body?: string, headers?: Record<string, string>}} request
 */
async function api(path, request = {}) {
  const headers = { ...request.headers, Authorization: `Bearer ${sessionStorage.getItem("token")}` };
  const response = await fetch(path, { ...request, headers }).catch(() => {
    throw new Error("The site cannot be reached.");
  });
  if (response.ok) return response;
  if (response.status === 401) showDesk(false);
  /** @type {{detail: string}} */
  const { detail } = await response.json().catch(() => ({ detail: `The site answered ${response.status}.` }));
  throw response.status >= 500 || response.status === 429 ? new Error(detail) : new Refusal(detail);
}

/**
 * Does what the student asked for, and says so if it fails.
 * @param {() => Promise<unknown>} action
 */
async function attempt(action) {
  const problem = find("#problem", HTMLElement);
  problem.hidden = true;
  try {
    await action();
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
    problem.hidden = false;
  }
}

/** @param {boolean} signedIn */
function showDesk(signedIn) {
  find("#desk", HTMLElement).hidden = !signedIn;
  find("#sign-in", HTMLElement).hidden = signedIn;
}

/** The titles of unfinished jobs by id, kept so that a reload goes on following them. */
const unfinished = {
  /** @returns {Record<string, string>} */
  all: () => JSON.parse(sessionStorage.getItem("unfinished") ?? "{}"),
  /** @type {(id: string, title: string | undefined) => void} */
  set: (id, title) => sessionStorage.setItem("unfinished", JSON.stringify({ ...unfinished.all(), [id]: title })),
};

/** @returns {Promise<Notice[]>} */
async function notifications() {
  return (await api("notifications")).json();
}

/** @param {Job} job */
function describe({ state, attempt, progress, error }) {
  return {
    queued: attempt > 0 ? "Waiting to try again" : "Waiting for a worker",
    running: `Grading, ${Math.floor(progress * 100)}%${attempt > 1 ? ` (attempt ${attempt})` : ""}`,
    succeeded: "Ready",
    failed: `Failed: ${error}`,
    cancelled: "Cancelled",
  }[state];
}

/** One row of "Your reports". */
class Report {
  /**
   * @param {string} id
   * @param {string} title
   */
  constructor(id, title) {
    this.id = id;
    this.row = listItem("#report");
    this.status = find("[role=status]", HTMLElement, this.row);
    find("strong", HTMLElement, this.row).textContent = title;
    find(".cancel", HTMLElement, this.row).onclick = () => attempt(() => this.cancel());
    find(".open", HTMLElement, this.row).onclick = () => attempt(() => this.open());
    find("#reports", HTMLElement).prepend(this.row);
  }

  /** @param {Job} job */
  show(job) {
    const live = job.state === "queued" || job.state === "running";
    this.row.dataset.state = job.state;
    this.status.textContent = describe(job);
    Object.assign(find("progress", HTMLProgressElement, this.row), { value: job.progress, hidden: !live });
    find(".cancel", HTMLElement, this.row).hidden = !live;
    find(".open", HTMLElement, this.row).hidden = job.state !== "succeeded";
    return live;
  }

  /** @param {Notice} notice */
  showScore({ correct, total }) {
    this.show({ state: "succeeded", attempt: 1, progress: 1, error: null });
    this.status.textContent = `${correct} of ${total} correct`;
  }

  /** Polls until the job ends, through any outage. */
  async follow() {
    if (!this.row.isConnected) return;
    try {
      /** @type {Job} */
      const job = await (await api(`jobs/${this.id}`)).json();
      if (this.show(job)) return void setTimeout(() => this.follow(), POLL_MS);
      const notice = (await notifications()).find((notice) => notice.job_id === this.id);
      if (notice) this.showScore(notice);
      unfinished.set(this.id, undefined);
    } catch (error) {
      if (error instanceof Refusal) return this.row.remove();
      this.status.textContent = "Reconnecting…";
      setTimeout(() => this.follow(), RETRY_MS);
    }
  }

  async cancel() {
    const button = find(".cancel", HTMLButtonElement, this.row);
    await api(`jobs/${this.id}`, { method: "DELETE" });
    Object.assign(button, { disabled: true, textContent: "Cancelling…" });
  }

  /** A plain link could not carry the session. */
  async open() {
    const pdf = await (await api(`jobs/${this.id}/report.pdf`)).blob();
    if (!window.open(URL.createObjectURL(pdf))) throw new Error("Allow pop-ups to see the PDF.");
  }
}

/** @param {string | null} token */
async function signIn(token) {
  if (!token) return showDesk(false);
  sessionStorage.setItem("token", token);
  showDesk(true);
  const notices = await notifications();
  find("#reports", HTMLElement).replaceChildren();
  for (const notice of notices.reverse()) {
    unfinished.set(notice.job_id, undefined);
    new Report(notice.job_id, notice.exam).showScore(notice);
  }
  for (const [id, title] of Object.entries(unfinished.all())) new Report(id, title).follow();
}

/** @param {Exam} sample */
function showExam(sample) {
  const student = find("#student", HTMLInputElement);
  student.value = sample.student;
  find("#title", HTMLElement).textContent = sample.exam;
  const fields = sample.answers.map((answer) => {
    const item = listItem("#question");
    const input = find("input", HTMLInputElement, item);
    find("span", HTMLElement, item).textContent = answer.question;
    input.value = answer.given;
    find("#questions", HTMLElement).append(item);
    return { answer, input };
  });

  // The key is kept until the API has answered, so that handing in again cannot make a second job.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  let key = newKey();
  const form = find("#exam", HTMLFormElement);
  const button = find("#hand-in", HTMLButtonElement);
  form.oninput = () => (key = newKey());
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    await attempt(async () => {
      const answers = fields.map(({ answer, input }) => ({ ...answer, given: input.value }));
      const body = JSON.stringify({ student: student.value, exam: sample.exam, answers });
      const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
      /** @type {{job_id: string}} */
      const { job_id } = await (await api("reports", { method: "POST", headers, body })).json();
      key = newKey();
      unfinished.set(job_id, sample.exam);
      const report = new Report(job_id, sample.exam);
      report.row.scrollIntoView({ block: "nearest" });
      report.follow();
    });
    button.disabled = false;
  };
}

/** A link carries its token in the fragment, which no server or log sees. */
function tokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  history.replaceState(null, "", location.pathname);
  return token ?? sessionStorage.getItem("token");
}

find("#sign-in", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  attempt(() => signIn(find("#token", HTMLInputElement).value.trim()));
};
window.onhashchange = () => attempt(() => signIn(tokenFromLink()));

attempt(async () => {
  showExam(await (await api("sample-exam.json")).json());
  await signIn(tokenFromLink());
});
