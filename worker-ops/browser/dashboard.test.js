// The dashboard in a real browser. `../browser-check` runs it on the scene that `tests/it/browser.rs` sets.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const { CHROMIUM, DASHBOARD, SCREENSHOTS } = process.env;
let browser;

before(async () => (browser = await chromium.launch({ executablePath: CHROMIUM })));
after(() => browser?.close());

/** A signed-in tab. The test fails if a dialog opens or the content security policy blocks anything. */
async function visit(t, query = "", options = {}) {
  const httpCredentials = { username: "", password: "s3cret" };
  const page = await browser.newPage({ viewport: { width: 1200, height: 730 }, httpCredentials, ...options });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(DASHBOARD + query);
  return page;
}

const picture = (page, name) => SCREENSHOTS && page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
const press = (within, name) => within.getByRole("button", { name }).click();

test("a queue is charted, paused and resumed", async (t) => {
  const page = await visit(t);
  const mail = page.getByRole("region", { name: "mail" });
  assert.equal((await mail.getByRole("img", { name: /^Backlog, peak \d/ }).boundingBox()).height, 92);
  await picture(page, "dashboard");
  await press(mail, "Pause");
  await mail.getByText("paused").waitFor();
  await press(mail, "Resume");
  await mail.getByRole("button", { name: "Pause" }).waitFor();
});

test("a job is found by its key, shown as text, and cancelled", async (t) => {
  const page = await visit(t, "?page=jobs");
  await picture(page, "jobs");
  await page.getByLabel("Key").fill("<b>odd</b>");
  await press(page, "Find");
  await page.waitForURL(/key=/);
  await page.getByRole("row", { name: "<b>odd</b>" }).getByRole("link").click();
  const payload = await page.getByRole("region", { name: "Payload" }).innerText();
  assert.match(payload, /9007199254740993,\s+18446744073709551615\s.*"<\/pre><img src=x onerror=alert\(1\)>"/s);
  await press(page, "Cancel");
  await page.getByText("cancelled").waitFor();
});

test("a failed job is retried, and its page follows it", async (t) => {
  const page = await visit(t, "?page=jobs&state=failed", { colorScheme: "dark" });
  await press(page, "Retry");
  await page.getByText("as asked").nth(1).waitFor();
  await picture(page, "job");
});

test("every page fits a phone", async (t) => {
  const page = await visit(t, "", { viewport: { width: 380, height: 800 } });
  for (const name of ["Jobs", "Schedules", "Queues"]) {
    await page.getByRole("link", { name }).click();
    await page.getByRole("heading", { name }).waitFor();
    await page.waitForLoadState();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380, name);
    if (name === "Schedules") await page.getByRole("row", { name: /leap-day.*Europe\/Berlin/ }).waitFor();
  }
  await picture(page, "phone");
});

test("another site's form cannot act for a signed-in operator", async (t) => {
  const form = `<form method="post" action="${DASHBOARD}"><button name="pause" value="reports">Go</button></form>`;
  const other = createServer((_, response) => response.setHeader("content-type", "text/html").end(form));
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close());
  const page = await visit(t);
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  await press(page, "Go");
  await page.getByText("must come from the dashboard's own pages").waitFor();
  await page.goto(DASHBOARD);
  await page.getByRole("region", { name: "reports" }).getByRole("button", { name: "Pause" }).waitFor();
});
