// What the studio's server does, with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { buffer, model } from "./gltf.js";
import { DINNER, GREENROOM, ROOT, edited, peer, serve, written } from "./support.js";

async function start(t, scenario, ...flags) {
  const { url, stop } = await serve(scenario, ...flags);
  t.after(stop);
  const status = async (path, headers) => {
    const request = get({ host: url.hostname, port: url.port, path, headers });
    const [response, socket] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
    (socket ?? response).destroy();
    return response.statusCode;
  };
  const page = await peer(t, url, { yields: true });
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
  const watcher = await peer(t, url, { watch: true });
  assert.equal((await watcher.ask({ type: "steer", what: "seek", t: 0 }, "steered")).type, "error");
  assert.equal((await watcher.inspect("mind", { who: "theo" })).who, "theo");
});
