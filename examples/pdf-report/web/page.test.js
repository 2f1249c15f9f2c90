// The page, in a real browser, against the real site. Run it with `./check`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const out = mkdtempSync(join(tmpdir(), "pdf-report-page-"));
let demo, browser, link;

function build() {
  const cargo = ["build", "-p", "pdf-report", "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", cargo, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
  return String(messages).trim().split("\n").map(JSON.parse).findLast((message) => message.executable).executable;
}

before(async () => {
  const serve = ["demo", "--serve", "--listen-addr", "127.0.0.1:0", "--out", out];
  demo = spawn(process.env.PDF_REPORT ?? build(), serve, { stdio: ["ignore", "pipe", "inherit"] });
  link = await new Promise((resolve, reject) => {
    createInterface(demo.stdout).on("line", (line) => line.includes("#token=") && resolve(line.trim()));
    demo.on("error", reject).on("exit", () => reject(new Error("the demo ended before it printed a link")));
  });
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  if (demo?.kill("SIGINT")) await once(demo, "exit");
  rmSync(out, { recursive: true });
});

/** A tab of its own. The test fails if a script throws or the content security policy blocks anything. */
async function visit(t, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

async function picture(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

const button = (within, name) => within.getByRole("button", { name, exact: true });
const newest = (page) => page.locator("#reports li").first();

test("a student hands in the exam, follows it through a reload, and opens the PDF", async (t) => {
  const page = await visit(t, link);
  await page.getByLabel("Which planet has the hottest surface?").fill("Venus");
  assert.equal(new URL(page.url()).hash, "");
  await button(page, "Hand in").click();
  await newest(page).getByText(/Grading, [1-9]\d?%/).waitFor();
  await picture(page, "grading");

  await page.reload();
  await newest(page).getByText("10 of 12 correct").waitFor();
  assert.equal(await page.locator("#reports li").count(), 1);
  await page.evaluate(() => scrollTo(0, 0));
  await picture(page, "ready");

  const [tab, pdf] = await Promise.all([
    page.waitForEvent("popup"),
    page.waitForResponse("**/report.pdf"),
    button(page, "Open the PDF").click(),
  ]);
  assert.equal(pdf.status(), 200);
  await tab.waitForURL(/^blob:/);
  assert.equal(await tab.evaluate(() => document.contentType), "application/pdf");
});

test("a job can be cancelled, on a phone too", async (t) => {
  const page = await visit(t, link, { viewport: { width: 375, height: 700 }, colorScheme: "dark" });
  await button(page, "Hand in").click();
  await button(page, "Cancel").click();
  await newest(page).getByText("Cancelled").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await picture(page, "phone");
});

test("handing in again after a lost answer follows the same job", async (t) => {
  const page = await visit(t, link);
  let lost;
  const loseAnswer = async (route) => {
    lost = await (await route.fetch()).json();
    await route.abort();
  };
  await page.route("**/reports", loseAnswer, { times: 1 });
  await button(page, "Hand in").click();
  await page.getByRole("alert").getByText("cannot be reached").waitFor();
  const [poll] = await Promise.all([page.waitForRequest("**/jobs/*"), button(page, "Hand in").click()]);
  assert.equal(poll.url().split("/").at(-1), lost.job_id);
});

test("markup in a title is shown as text", async (t) => {
  const page = await visit(t, link);
  const exam = "<img src=x><b>Algebra</b>";
  const answers = [{ question: exam, given: "1", correct: "1" }];
  await page.route("**/sample-exam.json", (route) => route.fulfill({ json: { student: "Student", exam, answers } }));
  await page.reload();
  await button(page, "Hand in").click();
  await page.locator("#reports li", { hasText: exam }).getByText("1 of 1 correct").waitFor();
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a bad token is refused, and a good one signs in", async (t) => {
  const [url, token] = link.split("#token=");
  const page = await visit(t, url);
  await page.getByLabel("Session token").fill("wrong");
  await button(page, "Sign in").click();
  await page.getByRole("alert").getByText("not valid").waitFor();
  await picture(page, "sign-in");
  await page.getByLabel("Session token").fill(token);
  await button(page, "Sign in").click();
  await button(page, "Hand in").waitFor();
});
