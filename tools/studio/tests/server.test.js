// What the studio's server does, with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { buffer, model } from "./gltf.js";
import { DINNER, GREENROOM, ROOT, edited, peer, secretOf, serve, written } from "./support.js";

async function start(t, scenario, ...flags) {
  const { url, stop } = await serve(scenario, ...flags);
  t.after(stop);
  const status = async (path, headers) => {
    const request = get({ host: url.hostname, port: url.port, path, headers });
    const [response, socket] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
    (socket ?? response).destroy();
    return response.statusCode;
  };
  const page = await peer(t, url, { yields: true, secret: secretOf(url) });
  const steer = (what, more) => page.ask({ type: "steer", what, ...more }, "steered");
  const save = async () => (await page.ask({ type: "save" }, "saved")).save;
  return { url, status, page, steer, save, story: () => page.inspect("story", { draft: 0, from: 0 }) };
}

test("the binary has the built page and its licences, for its own origin alone", async (t) => {
  const { url, status } = await start(t, "dinner");
  for (const name of ["studio.js", "studio.css", "licences.txt"]) {
    const served = await (await fetch(new URL(name, url))).text();
    assert.ok(served === readFileSync(join(ROOT, "tools/studio/dist", name), "utf8"), name);
  }
  assert.match(await (await fetch(new URL("licences.txt", url))).text(), /preact [^]*MIT[^]*three [^]*MIT/);
  const upgrade = {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": 13,
    "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
  };
  assert.equal(await status("/", { ...upgrade, origin: url.origin }), 101);
  assert.equal(await status("/", { ...upgrade, origin: "http://elsewhere.test" }), 403);
  assert.equal(await status("/", { ...upgrade, origin: "http://elsewhere.test", host: "elsewhere.test" }), 403);
  assert.equal(await status("/../Cargo.toml"), 404);
});

test("only the files of a model are served", async (t) => {
  const models = '<model for="jo" file="in.gltf"/><model for="mara" file="out.gltf"/></scenario>';
  const files = { "in.gltf": model("in.bin"), "in.bin": buffer, "out.gltf": model("../in.bin") };
  const { page, status } = await start(t, written(t, edited(DINNER, "</scenario>", models), files));
  const [inside, outside] = (await page.inspect("set")).models;
  const beside = (name) => status(inside.url.replace(/model$/, name));
  assert.deepEqual([await beside("model"), await beside("in.bin"), await beside("scenario.xml")], [200, 200, 404]);
  assert.match(outside.problem, /outside its folder/);
});

for (const name of ["sitcom", "prison", "mutiny"]) {
  test(`${name} is the story that run tells, however it is scrubbed and inspected`, async (t) => {
    const { page, steer, story, save } = await start(t, name, "--seed", "3");
    await steer("seek", { t: 75 });
    const first = await save();
    for (const to of [12.5, 100, 0, 61]) {
      await steer("seek", { t: to });
      for (const { name: who } of page.welcome.things.filter((it) => it.is === "character"))
        assert.ok(await page.inspect("mind", { who }));
      assert.ok(await page.inspect("director"));
      await page.ask({ type: "tick", dt: 1 }, "ticked");
    }
    await steer("seek", { t: 75 });
    assert.ok((await save()) === first);
    const run = execFileSync(GREENROOM, ["run", name, "--seed", "3", "--for", "100s", "--format", "jsonl"], {
      encoding: "utf8",
    });
    const lines = (entries) =>
      entries.filter((it) => it.type === "line" && it.who && it.t < 99).map((it) => `${it.t} ${it.text}`);
    const told = lines((await story()).script.entries);
    assert.ok(told.length > 3);
    assert.deepEqual(told, lines(run.trim().split("\n").map(JSON.parse)));
  });
}

test("a test is added with the file's own line ends, and never twice", async (t) => {
  const file = written(t, `\ufeff${DINNER.replaceAll("\n", "\r\n")}`);
  const { page, steer } = await start(t, file);
  assert.match((await steer("test", { name: "early" })).message, /nothing has happened/);
  await steer("seek", { t: 200 });
  assert.equal((await steer("test", { name: 'a "<date>" & more' })).type, "steered");
  await page.until("welcome");
  assert.equal((await steer("test", { name: 'a "<date>" & more' })).type, "error");
  const text = readFileSync(file, "utf8");
  assert.ok(text.startsWith("\ufeff") && !/[^\r]\n/.test(text));
  assert.match(text, /& *amp; more" seeds="1">[^]*<expect ending="date"\/>/);
  execFileSync(GREENROOM, ["test", file, "--test", 'a "<date>" & more']);
});

test("a fault stops the story and not the server", async (t) => {
  const loop = `<scenario format="1"><place name="hall"/><character name="ann" in="hall" plan="spin(me)"/>
    <action name="blink" roles="me:character" takes="0s"/>
    <plan name="spin" roles="me:character"><all><wait for="2s"/><do action="blink(me)"/></all></plan>
    <character name="bo" in="hall"/><reaction name="echo" on="blink(?who)" when="who != me" do="blink(me)"/></scenario>`;
  const { steer, story } = await start(t, written(t, loop));
  await steer("seek", { t: 5 });
  assert.match((await story()).fault, /takes no story time[^]*scenario\.xml:4/);
  await steer("seek", { t: 1 });
  assert.equal((await story()).fault, null);
});

test("a request that is wrong gets an error, and a watcher cannot steer", async (t) => {
  const { url, page, steer, story } = await start(t, "dinner");
  const wrong = [
    { what: "mind", who: "diary" },
    { what: "mind" },
    { what: "nothing" },
    { what: "why", who: "x", t: 1 },
  ];
  for (const request of wrong)
    assert.equal((await page.ask({ type: "inspect", ...request }, "inspection")).type, "error");
  for (const to of [-5, 1e300]) assert.equal((await steer("seek", { t: to })).type, "steered");
  assert.equal((await story()).ending, "Date");
  const watcher = await peer(t, url, { watch: true, secret: secretOf(url) });
  assert.equal((await watcher.ask({ type: "steer", what: "seek", t: 0 }, "steered")).type, "error");
  assert.equal((await watcher.inspect("mind", { who: "theo" })).who, "theo");
});

test("without the secret, a peer can do what serve allows an engine and no more", async (t) => {
  const file = written(t, DINNER);
  const { url, steer, story } = await start(t, file);
  const secret = secretOf(url);
  assert.match(secret, /^[0-9a-f]{32}$/);
  assert.notEqual(secretOf((await start(t, file)).url), secret);
  for (const name of ["", "studio.js"]) assert.ok(!(await (await fetch(new URL(name, url))).text()).includes(secret));
  await steer("seek", { t: 10 });
  assert.match((await peer(t, url, { yields: true, takeover: true })).welcome.message, /secret/);
  for (const given of [undefined, "", "0".repeat(32), secret.slice(1), 7]) {
    const engine = await peer(t, url, { takeover: true, secret: given });
    assert.equal(engine.welcome.type, "welcome");
    const refused = [
      { type: "steer", what: "test", name: "planted" },
      { type: "steer", what: "seek", t: 0 },
      { type: "inspect", what: "story", draft: 0, from: 0 },
      { type: "inspect", what: "set" },
    ];
    for (const request of refused) assert.match((await engine.ask(request, "steered")).message, /secret/);
    assert.equal((await engine.ask({ type: "tick", dt: 1 }, "ticked")).type, "ticked");
  }
  assert.deepEqual([(await story()).t, readFileSync(file, "utf8")], [15, DINNER]);
});

test("the token lets an engine in, and does not let it steer", async (t) => {
  const { url, stop } = await serve("dinner", "--token", "sesame");
  t.after(stop);
  assert.match((await peer(t, url, { secret: secretOf(url) })).welcome.message, /token/);
  const engine = await peer(t, url, { token: "sesame", secret: "sesame" });
  assert.match((await engine.ask({ type: "steer", what: "seek", t: 1 }, "steered")).message, /secret/);
});

const MOVES = '<moves format="1"><player on="started read(theo, _)" after="1s" does="advise(player, theo)"/></moves>';
const CHANCY =
  '<test name="bold"><given effect="theo.bold = 0.1"/><player at="1s" does="take(player, diary)"/><expect never="hum(jo)"/></test>';

for (const options of [
  ["--move", "0s take(player, diary)", "--jitter", "20%"],
  ["--player", "moves.xml"],
  ["--test", "bold"],
]) {
  test(`${options[0]} gives the story that run tells, after an edit, on another seed, and as a test`, async (t) => {
    const text = edited(DINNER, "</scenario>", `${CHANCY}</scenario>`);
    const file = written(t, text, { "moves.xml": MOVES });
    const flags = options.map((it) => (it === "moves.xml" ? join(file, "..", it) : it));
    const { page, steer, story } = await start(t, file, "--seed", "3", ...flags);
    const acts = (entries) => entries.filter((it) => it.type === "done").map((it) => `${it.t} ${it.act}`);
    const run = (...more) => {
      const journal = execFileSync(GREENROOM, ["run", file, "--format", "jsonl", ...more], { encoding: "utf8" });
      return acts(journal.trim().split("\n").map(JSON.parse)).filter((it) => /theo|player/.test(it));
    };
    const shown = async () => {
      await steer("seek", { t: 500 });
      return acts((await story()).script.entries).filter((it) => /theo|player/.test(it));
    };
    assert.notDeepEqual(run("--seed", "3", ...flags), run("--seed", "3"));
    assert.deepEqual(await shown(), run("--seed", "3", ...flags));
    writeFileSync(file, edited(text, "leafs through", "devours"));
    await page.until("welcome");
    assert.deepEqual(await shown(), run("--seed", "3", ...flags));
    await page.ask({ type: "restart", seed: 4 }, "welcome");
    assert.deepEqual(await shown(), run("--seed", "4", ...flags));
    assert.equal((await steer("test", { name: "kept" })).type, "steered");
    assert.deepEqual(run("--seed", "4", "--test", "kept"), run("--seed", "4", ...flags));
  });
}

test("every act that an edit leaves out is listed, and comes back when the edit is undone", async (t) => {
  const file = written(t, DINNER);
  const { page, steer, story } = await start(t, file, "--move", "1s take(player, diary)");
  const attempt = async (at, act) => {
    await steer("seek", { t: at });
    page.send({ type: "attempt", act });
    await page.ask({ type: "tick", dt: 0.5 }, "ticked");
  };
  const lost = async (text) => {
    writeFileSync(file, text);
    await page.until("welcome");
    return (await story()).lost.join("\n");
  };
  await attempt(2, "take(player, nothing_of_the_kind)");
  await attempt(9, "advise(player, theo)");
  const saved = (await story()).script.entries;
  assert.match(await lost(DINNER.replaceAll("diary", "ledger")), /^take\(player, diary\) at 0:01: .*diary[^\n]*$/);
  assert.match(await lost(DINNER.replaceAll("advise", "counsel")), /^advise\(player, theo\) at 0:09[^\n]*$/);
  const early = '<ending name="early" when="now over 5"/></scenario>';
  assert.match(await lost(edited(DINNER, "</scenario>", early)), /^advise.*the story is over by then$/);
  assert.equal(await lost(DINNER), "");
  assert.deepEqual((await story()).script.entries, saved);
  await steer("seek", { t: 3 });
  assert.match(await lost(DINNER.replaceAll("advise", "counsel")), /^advise\(player, theo\) at 0:09/);
});
