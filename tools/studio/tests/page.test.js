// The page, in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { binary, buffer, model } from "./gltf.js";
import { DINNER, GREENROOM, ROOT, edited, launch, peer, serve, visit, written } from "./support.js";

// Smooth edges are most of the cost of drawing in software.
const browser = await launch("--webgl-antialiasing-mode=none", "--webgl-msaa-sample-count=0");
after(() => browser.close());

/** A notice goes by itself, perhaps before a busy machine has looked at it, so the page keeps a list. */
function keepNotices() {
  window.notices = [];
  new window.MutationObserver(() => {
    const text = window.document.querySelector("[role=status]")?.textContent;
    if (text && text !== window.notices.at(-1)) window.notices.push(text);
  }).observe(window.document, { subtree: true, childList: true, characterData: true });
}

/** The test fails if the console is told of any error. */
async function open(t, scenario, ...flags) {
  const { url, stop } = await serve(scenario, ...flags);
  const prepare = (page) => page.addInitScript(keepNotices);
  const visited = await visit(browser, url, prepare).catch(async (error) => (await stop(), Promise.reject(error)));
  const { page, complaints } = visited;
  t.after(async () => {
    await page.close();
    await stop();
    assert.deepEqual(complaints, []);
  });
  const panel = page.getByRole("tabpanel");
  const explain = async (error) => {
    const shown = await page.locator("[role=alert], dialog, [aria-busy=true]").allInnerTexts();
    const notices = await page.evaluate(() => window.notices);
    assert.fail(`${error.message}\n${JSON.stringify({ shown, notices, complaints })}`);
  };
  const see = (text, within = page) => within.getByText(text).first().waitFor().catch(explain);
  const notice = (text) =>
    page.waitForFunction((text) => window.notices.some((it) => it.includes(text)), text).catch(explain);
  const type = (label, text) =>
    page
      .getByLabel(label)
      .fill(text)
      .then(() => page.keyboard.press("Enter"));
  const pixels = async () =>
    new Uint32Array(new Uint8Array(PNG.sync.read(await page.locator("main").screenshot()).data).buffer);
  return { ...visited, url, panel, see, notice, type, pixels, time: () => page.locator("output").innerText() };
}

for (const name of readdirSync(join(ROOT, "scenarios")).filter((it) => it !== "starter")) {
  test(`${name} is drawn, and every panel fits`, async (t) => {
    const { page, seek, tab, pixels } = await open(t, name);
    await seek(10);
    assert.ok(new Set(await pixels()).size > 2000, "the stage is blank");
    assert.ok(await page.locator(".tag.character").count());
    assert.equal(await page.locator(".problem").count(), 0);
    for (const panel of ["Mind", "Director", "Rulings", "Set", "Script"]) {
      await tab(panel);
      await page.locator(`[aria-labelledby=${panel}] .scroll`).waitFor();
      const spilling = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.className);
      assert.deepEqual(await page.locator("html, .masthead, .timebar, .scroll").evaluateAll(spilling), [], panel);
    }
  });
}

test("stealing the diary by a click makes Theo fail and replan, and the graph shows it", async (t) => {
  const { page, button, seek, tab, settle, panel, see } = await open(t, "dinner");
  const node = (state, act) => panel.locator(`[data-state=${state}] > button`, { hasText: act });
  await button("Follow Theo").click();
  await seek(4);
  await tab("Mind");
  await node("current", "read(theo, diary)").waitFor();
  assert.match(await node("current", "read(theo, diary)").innerText(), /now\s+1\.4/);
  const { x, y, width, height } = await page.locator(".tag[data-name=diary]").boundingBox();
  await page.mouse.click(x + width / 2, y + height + 25);
  await page.getByRole("dialog", { name: "Nina's diary" }).getByTitle("take(player, diary)").click();
  await settle();
  await see("diary.place", panel.getByRole("table"));
  await seek(10);
  assert.match(await node("futile", "read(theo, diary)").innerText(), /could not be found[^]*futile/);
  await node("current", "ask_about(theo, mara, nina)").waitFor();
  await see("theo to mara", panel.getByLabel("Running tree"));
  await seek(20);
  await tab("Script");
  await button("ask_about(theo, mara, nina)").click();
  await see(/read\(theo, diary\)[^]*could not be found/, page.getByRole("dialog"));
});

test("scrubbing back and forward gives the same state, and doing something else gives another story", async (t) => {
  const { page, button, seek, tab, panel, pixels, settle, see } = await open(t, "sitcom");
  const state = async () => {
    await tab("Mind");
    await see("Wrong beliefs");
    const mind = await panel.innerText();
    await tab("Script");
    return { mind, script: await panel.innerText(), picture: Buffer.from((await pixels()).buffer).toString("base64") };
  };
  const differences = (a, b) => Object.keys(a).filter((it) => a[it] !== b[it]);
  await seek(5);
  await seek(50);
  const first = await state();
  await seek(5);
  assert.deepEqual(differences(await state(), first), ["mind", "script", "picture"]);
  await seek(50);
  assert.deepEqual(differences(await state(), first), []);
  await seek(5);
  await button("Meddle").click();
  await page.getByTitle("advise(player, wilf, globe)").click();
  await settle();
  await seek(50);
  assert.match(first.script, /ask_bex/);
  assert.doesNotMatch((await state()).script, /ask_bex/);
});

test("an edit is played to the same moment, and an error leaves the last good story up", async (t) => {
  const file = written(t, DINNER);
  const { page, seek, panel, see, time } = await open(t, file);
  await seek(8);
  await see("leafs through", panel);
  writeFileSync(file, edited(DINNER, "leafs through", "devours"));
  await see("devours", panel);
  assert.equal(await time(), "0:08");
  writeFileSync(file, edited(DINNER, "me.nosy", "me.nosey"));
  await see(/nosey[^]*scenario\.xml:\d+:\d+/, page.getByRole("alert"));
  await seek(9);
  await see("devours", panel);
  writeFileSync(file, edited(DINNER, "leafs through", "skims"));
  await see("skims", panel);
  assert.deepEqual([await time(), await page.getByRole("alert").count()], ["0:09", 0]);
});

test("markup stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  const own = markup.replaceAll("<", "&lt;");
  const { page, seek, see, tab, panel } = await open(
    t,
    written(
      t,
      `<scenario format="1" title="${own}"><place name="constructor" label="${own}"/>
      <character name="__proto__" label="${own}" in="constructor" plan="go_on(me)"/>
      <action name="talk" roles="me:character" takes="9s"><line by="me">${own}</line></action>
      <plan name="go_on" roles="me:character"><all name="${own}"><do action="talk(me)"/></all></plan></scenario>`,
    ),
  );
  await seek(1);
  for (const where of [".bubble", ".tag.character", "h1", ".script"]) await see(markup, page.locator(where));
  for (const name of ["Mind", "Set"]) await tab(name).then(() => see(markup, panel.locator("button")));
  assert.equal(await page.locator("body :is(img, script)").count(), 0);
});

test("it plays, steps, breaks on a pattern, and takes another seed", async (t) => {
  const { page, button, seek, settle, see, notice, type, time, panel } = await open(t, "dinner");
  const times = [];
  for (const name of ["Step", "Step", "Step back"]) times.push(await button(name).click().then(settle).then(time));
  assert.ok(times[0] < times[1] && times[2] === times[0], String(times));
  await type("Break on", "sned_away");
  await notice('did you mean "send_away"');
  await type("Break on", "started ask_out");
  await seek(13);
  await page.getByLabel("Speed").selectOption("16");
  await button("Play").click();
  await notice("Stopped at: started ask_out");
  await settle();
  assert.match(await panel.innerText(), /Dinner tonight\?/);
  assert.doesNotMatch(await panel.innerText(), /never ask/);
  await button("Play").click();
  await see("Date", page.getByLabel("Ending"));
  await type("Seed", "18446744073709551615");
  await page.getByLabel("Ending").waitFor({ state: "hidden" });
  await settle();
  assert.equal(await page.getByLabel("Seed").inputValue(), "18446744073709551615");
});

test("a notice stays for its own six seconds, whatever came before it", async (t) => {
  const { page, type } = await open(t, "dinner");
  const status = page.locator("[role=status]");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt("2000-01-01");
  await type("Seed", "one");
  await page.clock.fastForward(5999);
  await type("Seed", "two");
  await page.clock.fastForward(5999);
  assert.ok(await status.getByText("A seed is a whole number").isVisible());
  await page.clock.fastForward(1);
  assert.equal(await status.textContent(), "");
});

test("the keyboard alone takes the diary, reads the mind, and saves a test that passes", async (t) => {
  const file = written(t, DINNER);
  const { page, settle, see, notice, panel, time } = await open(t, file);
  const { keyboard } = page;
  const tabTo = async (text) => {
    const focused = () => page.locator(":focus").evaluate((it) => it.ariaLabel ?? it.textContent);
    for (let presses = 0; presses === 0 || !(await focused()).includes(text); presses++) {
      assert.ok(presses < 60, `Tab never reaches ${text}`);
      await keyboard.press("Tab");
    }
  };
  await keyboard.press("5");
  await tabTo("Nina's diary");
  await keyboard.press("Enter");
  await page.getByTitle("take(player, diary)").waitFor();
  await keyboard.type("take\n");
  await settle();
  await tabTo("Story time");
  for (let second = 0; second < 9; second++) await keyboard.press("ArrowRight");
  await settle();
  assert.equal(await time(), "0:09");
  await keyboard.press("1");
  await keyboard.press("ArrowRight");
  await see("futile", panel);
  await tabTo("read(theo, diary)");
  await keyboard.press("Enter");
  await see('cost="5 - 4 * me.nosy"', panel);
  await tabTo("Save as test");
  await keyboard.press("Enter");
  await see("<test", page.getByRole("dialog"));
  await tabTo("Add to scenario.xml");
  await keyboard.press("Enter");
  await notice("Reloaded");
  assert.match(
    readFileSync(file, "utf8"),
    /up to 0:09" seeds="1">[^]*take\(player, diary\)[^]*failed read\(theo, diary\)/,
  );
  execFileSync(GREENROOM, ["test", file, "--test", "seed 1 up to 0:09"]);
});

test("a phrase in the script offers what relates to it", async (t) => {
  const { page, seek, panel, settle, see } = await open(t, "mutiny");
  await seek(30);
  await panel.getByRole("link", { name: "bring me the last biscuit" }).last().click();
  const options = page.locator(".options button");
  await options.first().waitFor();
  const acts = await options.evaluateAll((all) => all.map((it) => it.title));
  assert.deepEqual(
    acts.filter((it) => !it.includes("hand_over(wren, biscuit, tobin)")),
    [],
  );
  await options.first().click();
  await settle();
  await seek(45);
  await see(acts[0], panel);
});

test("the player answers when asked", async (t) => {
  const { page, seek, see, settle } = await open(
    t,
    written(
      t,
      `<scenario format="1"><place name="hall"/><character name="ann" in="hall" plan="host(me)"/>
      <character name="you" in="hall"/><player is="you" may=""/><property name="thirsty"/>
      <action name="ask" roles="me:character guest:character" behavior="asking"/>
      <action name="accept" roles="me:character" effect="me.thirsty = true"/>
      <behavior name="asking" roles="me:character guest:character">
        <choice who="guest"><option name="accept" label="Yes, please"/><option name="decline" label="No"/></choice>
      </behavior>
      <plan name="host" roles="me:character"><do action="ask(me, you)"/></plan><ending name="tea" when="you.thirsty"/></scenario>`,
    ),
  );
  await seek(2);
  await page.getByLabel("Your answer").getByText("Yes, please").click();
  await settle();
  await see("Tea", page.getByLabel("Ending"));
});

test("a question in Yarn is shown over its answers, and an edit to it is played", async (t) => {
  const yarn = (question) => `title: Start\n---\nAnn: ${question}\n-> Gin <<if false>>\n-> Yes\n===\n`;
  const story = `<scenario format="1"><include file="a.yarn" cast="hall" unavailable="shown"/><place name="hall"/>
    <character name="you" in="hall"/><player is="you" may=""/><ending name="tea" on="ask"/>
    <event name="ask" planned="false" trigger="times(ask) == 0" dialogue="Start"/></scenario>`;
  const file = written(t, story, { "a.yarn": yarn("Tea?") });
  const { page, seek, see, settle } = await open(t, file);
  const offer = page.getByLabel("Your answer");
  await seek(9);
  await see("Ann: Tea?", offer);
  assert.ok(await offer.getByText("Gin").isDisabled());
  writeFileSync(join(file, "../a.yarn"), yarn("Cocoa?"));
  await see("Ann: Cocoa?", offer);
  await offer.getByText("Yes").click();
  await settle();
  await see("Tea", page.getByLabel("Ending"));
});

test("the director's lanes have its links, and a ruling is listed", async (t) => {
  const { page, button, seek, tab, panel, see } = await open(t, "bank");
  await seek(1);
  await tab("Director");
  await panel.getByRole("button", { name: "empty_vault" }).click();
  await see(/needs .*, from step \d/, panel.getByLabel("Causal links"));
  assert.ok(await panel.locator(".link.picked").count());
  await button("Act as Nell").click();
  await page.getByTitle("shoot(nell, quill, revolver)").click();
  await seek(8);
  await tab("Rulings");
  await see(/exceptional; intervention/, panel);
});

test("glTF models are shown and play their clips, and one that is wrong is reported with its place", async (t) => {
  const dressed = (models) => edited(DINNER, "</scenario>", `${models}</scenario>`);
  const files = { "a b.gltf": model("a%20b.bin"), "a b.bin": buffer, "theo.glb": binary() };
  const file = written(t, dressed('<model for="theo" file="theo.glb" turn="90"/>'), files);
  const { page, seek, see, pixels, settle } = await open(t, file);
  const isMagenta = (it) => (it & 0xff) > 60 && ((it >> 8) & 0xff) < 25 && ((it >> 16) & 0xff) > 60;
  const isShown = async () => (await pixels()).filter(isMagenta).length > 250;
  await seek(8);
  assert.ok(await isShown());
  await seek(1);
  assert.ok(!(await isShown()), "he is walking");
  writeFileSync(
    file,
    dressed('<model for="book" file="a b.gltf"/><model for="jo" file="gone.glb"/><model for="mara" shape="blob"/>'),
  );
  await page.getByText("Warnings").click();
  await see(/scenario\.xml:\d+:\d+: cannot show .*gone\.glb[^]*scenario\.xml:\d+:\d+: there is no shape "blob"/);
  await seek(8);
  await settle();
  assert.ok(await isShown());
});

test("it watches a story that an engine performs, and takes it back", async (t) => {
  const { page, url, button, see, panel, settle, time } = await open(t, "dinner", "--token", "a b&c");
  const engine = await peer(t, url, { can: ["walk"], token: "a b&c" });
  await see("Watching another performer");
  assert.ok(await button("Step").isDisabled());
  engine.send({ type: "tick", dt: 0.1 });
  const walk = (await engine.until("ticked")).find((it) => it.do === "walk");
  engine.send({ type: "pose", who: "theo", at: walk.path.at(-1) });
  engine.send({ type: "done", cue: walk.cue });
  await engine.ask({ type: "tick", dt: 1 }, "ticked");
  await see("leafs through", panel);
  await see("leafs through", page.locator(".subtitles"));
  await button("Take over").click();
  await page.locator("fieldset:enabled").waitFor();
  await button("Step").click();
  await settle();
  assert.ok((await time()) > "0:01");
});

test("the address without its secret gets a message, and the whole one then opens the story", async (t) => {
  const { url, stop } = await serve("dinner");
  const page = await browser.newPage();
  t.after(() => page.close().then(stop));
  await page.goto(`${url.origin}/?paused`);
  await page.getByText("open the whole address").waitFor();
  await page.goto(`${url.origin}/?paused${url.hash}`);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("the Seed box shows the seed of the story, whatever was typed in it", async (t) => {
  const { page, button, settle, type, notice } = await open(t, "dinner");
  const box = page.getByLabel("Seed");
  const seed = () => settle().then(() => box.inputValue());
  await box.press("End");
  await box.press("5");
  await box.press("Backspace");
  await button("Next seed").click();
  assert.equal(await seed(), "2");
  await box.fill("40");
  await button("Next seed").click();
  assert.equal(await seed(), "41");
  await button("Next seed").dblclick();
  assert.equal(await seed(), "43");
  await type("Seed", "seven");
  await notice("A seed is a whole number");
  assert.equal(await seed(), "43");
  await type("Seed", "007");
  assert.equal(await seed(), "7");
  await box.fill("9");
  await box.press("Escape");
  await box.blur();
  assert.equal(await seed(), "7");
});

test("an act at 0:00 is undone by each way back, and dropped by acting there again", async (t) => {
  const { page, button, seek, settle, panel, see } = await open(t, "dinner");
  const act = async (title) => {
    await button("Meddle").click();
    await page.getByTitle(title).click();
    await settle();
  };
  await act("take(player, diary)");
  const slider = page.getByRole("slider");
  for (const back of [() => slider.press("Home"), () => button("Step back").click(), () => seek(0)]) {
    await see("take(player, diary)", panel);
    await back();
    await see("Nothing has happened yet", panel);
    await seek(3);
    await button("Go to 0:00").first().click();
    await settle();
  }
  await seek(0);
  await act("advise(player, theo)");
  await seek(10);
  assert.doesNotMatch(await panel.innerText(), /take\(player, diary\)/);
});

test("an edit that leaves out an act of the player's says so until it is mended", async (t) => {
  const file = written(t, DINNER);
  const { page, button, seek, panel, see } = await open(t, file);
  await button("Meddle").click();
  await page.getByTitle("take(player, diary)").click();
  await seek(8);
  writeFileSync(file, DINNER.replaceAll("diary", "ledger"));
  await see(/take\(player, diary\) at 0:00/, page.getByRole("alert"));
  writeFileSync(file, DINNER);
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await see("take(player, diary)", panel);
});

const WILL = `<scenario format="1" length="5m"><place name="hall"/><property name="burnt" of="prop"/><clock starts="12:00" rate="15"/>
  <character name="heir" in="hall"/><character name="notary" in="hall"/><prop name="will" in="hall"/>
  <player is="heir" may="burn light ring yawn"/>
  <action name="burn" roles="me:character it:prop" takes="1s" when="not it.burnt" effect="it.burnt = true"><instead action="sneeze(me)"/></action>
  <action name="sneeze" roles="me:character"/><action name="ring" roles="me:character"/>
  <action name="yawn" roles="me:character"/><action name="cough" roles="me:character"/><action name="light" roles="me:character"/>
  <event name="greeting" roles="who:character" when="who == notary"><do action="yawn(who)"/></event>
  <event name="lighting" roles="who:character" when="who == heir"><do action="light(who)"/></event>
  <event name="reading" roles="who:character" when="not will.burnt and who == heir" nudge="cough(notary)"><do action="ring(who)"/></event>
  <director><goal event="greeting(_)"/><goal event="lighting(_)" by="12:01"/><goal event="reading(_)"/></director></scenario>`;

test("the Director panel tells a missed goal from one that was reached", async (t) => {
  const { seek, tab, panel, see } = await open(t, written(t, WILL));
  const states = () => panel.locator(".goal small").allInnerTexts();
  await seek(10);
  await tab("Director");
  await see("missed", panel);
  assert.deepEqual(await states(), ["✓ reached", "✕ missed", "▶ next"]);
  await seek(0);
  await see("later", panel);
  assert.deepEqual(await states(), ["▶ next", "○ later", "○ later"]);
});

test("Why explains the very ruling, nudge or recast that was clicked", async (t) => {
  const moves = ["--move", "6s yawn(player)", "--move", "9s burn(player, will)"];
  const { page, seek, tab, panel, see } = await open(t, written(t, WILL), ...moves);
  const why = async (row) => {
    await row.getByTitle("Why?").click();
    await see(/^\d+:\d\d/, page.locator("dialog pre"));
    const text = await page.locator("dialog pre").innerText();
    await page.keyboard.press("Escape");
    return text;
  };
  const row = (text) => panel.getByRole("listitem").filter({ hasText: text }).last();
  await see("With 2 written moves");
  await seek(70);
  assert.match(await why(row("cough(notary)")), /^\S+ +the director nudges the player toward ring\(heir\)/);
  await tab("Rulings");
  assert.match(await why(row("is nudged")), /^\S+ +the director nudges[^]*20s[^]*cough\(notary\)\s*$/);
  assert.match(await why(row("is recast")), /^\S+ +the director stops waiting for ring\(heir\)/);
  assert.match(await why(row("intervention")), /^\S+ +the attempt burn\(heir, will\) would spoil/);
  assert.match(await why(row("consistent")), /^\S+ +the attempt yawn\(heir\)/);
});
