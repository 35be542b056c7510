// greenroom lsp, through the client library that Visual Studio Code uses.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver-protocol/node";
import { DINNER, GREENROOM, ROOT, edited, written } from "./support.js";

function positionOf(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, character: lines.at(-1).length };
}

async function edit(t, file) {
  const server = spawn(GREENROOM, ["lsp", "--stdio"]);
  const client = lsp.createProtocolConnection(server.stdout, server.stdin);
  const [uri, published] = [pathToFileURL(file).href, new Map()];
  t.after(() => server.kill());
  client.onNotification(lsp.PublishDiagnosticsNotification.type, (it) => published.set(it.uri, it.diagnostics));
  client.listen();
  await client.sendRequest(lsp.InitializeRequest.type, { processId: null, rootUri: null, capabilities: {} });
  await client.sendNotification(lsp.InitializedNotification.type, {});
  const textDocument = { uri, languageId: "xml", version: 0, text: readFileSync(file, "utf8") };
  await client.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  /** The text becomes this, with the cursor at its "‸". */
  const ask = async (request, marked) => {
    const change = {
      textDocument: { uri, version: ++textDocument.version },
      contentChanges: [{ text: marked.replace("‸", "") }],
    };
    await client.sendNotification(lsp.DidChangeTextDocumentNotification.type, change);
    return client.sendRequest(request.type, {
      textDocument: { uri },
      position: positionOf(marked, marked.indexOf("‸")),
    });
  };
  const complete = async (marked) => (await ask(lsp.CompletionRequest, marked)).map((it) => it.label);
  const diagnose = async (text) => (await ask(lsp.HoverRequest, `‸${text}`), published.get(uri) ?? []);
  return { server, client, ask, complete, diagnose };
}

test("a mistake that is not yet saved is marked where it is, until it is mended", async (t) => {
  const { diagnose, client, server } = await edit(t, written(t, DINNER));
  const text = edited(
    DINNER,
    '<do action="send_away(me, jo)" cost="5 - 4 * me.bold"',
    '<!-- 🎭 é --><do action="send_away(me, jo)" cost="5 - 4 * me.bld"',
  ).replaceAll("\n", "\r\n");
  const [{ range, message, severity }, ...others] = await diagnose(text);
  assert.deepEqual(range, {
    start: positionOf(text, text.indexOf("bld")),
    end: positionOf(text, text.indexOf("bld") + 3),
  });
  assert.match(message, /did you mean "bold"/);
  assert.deepEqual([severity, others], [lsp.DiagnosticSeverity.Error, []]);
  assert.deepEqual(await diagnose(DINNER), []);
  await client.sendRequest(lsp.ShutdownRequest.type);
  await client.sendNotification(lsp.ExitNotification.type);
  assert.deepEqual(await once(server, "exit"), [0, null]);
});

test("completion knows what can go there, in a file that is half typed", async (t) => {
  const { complete } = await edit(t, written(t, DINNER));
  const cases = [
    ['cost="5 - 4 * me.bold"/>', 'cost="5 - 4 * me.‸', ["bold", "jealous", "place"], ["diary", "holder"]],
    ['cost="5 - 4 * me.bold"', 'cost="diary.‸"', ["holder"], ["bold"]],
    ['when="pal != me"', 'when="‸"', ["pal", "love", "friend", "distance", "nina"], ["other", "ask_to_dinner"]],
    ['action="ask_out(me, love)"', 'action="‸"', ["ask_out", "read"], ["nina"]],
    ['kind="book"', 'kind="‸"', ["book"], ["theo"]],
    ['in="bedroom"', 'in="‸"', ["kitchen"], ["book"]],
    ['<wait for="30s" cost="3"/>', "<‸", ["do", "wait", "any"], ["place"]],
    ['<wait for="30s" cost="3"/>', '<wait for="30s" ‸/>', ["cost", "until"], ["for", "action"]],
    ["leafs through [it]", "leafs through [‸", ["me", "it"], ["pal"]],
  ];
  for (const [old, marked, wanted, unwanted] of cases) {
    const labels = await complete(edited(DINNER, old, marked));
    assert.deepEqual(
      [...wanted, ...unwanted].filter((it) => labels.includes(it)),
      wanted,
      marked,
    );
  }
});

test("hover and definition reach into the scenario's other files", async (t) => {
  const files = { "ça va.xml": '<scenario format="1">\n<character name="ann" in="hall" set="bold = 1"/></scenario>' };
  const first = written(
    t,
    '<scenario format="1"><include file="ça va.xml"/><place name="hall"/>\n<!-- How <b>*daring*</b>. -->\n<trait name="bold"/></scenario>',
    files,
  );
  const { ask, diagnose } = await edit(t, join(dirname(first), "ça va.xml"));
  const marked = files["ça va.xml"].replace("bold", "bo‸ld");
  assert.deepEqual(await diagnose(files["ça va.xml"]), []);
  const { contents } = await ask(lsp.HoverRequest, marked);
  assert.equal(contents.value, '```xml\n<trait name="bold"/>\n```\nHow \\<b\\>\\*daring\\*\\<\\/b\\>.');
  const range = { start: { line: 2, character: 13 }, end: { line: 2, character: 17 } };
  assert.deepEqual(await ask(lsp.DefinitionRequest, marked), [{ uri: pathToFileURL(first).href, range }]);
});

test("it answers wherever a file breaks off", async (t) => {
  const file = join(ROOT, "scenarios/wedding/veil.xml");
  const [{ ask, complete }, text] = [await edit(t, file), readFileSync(file, "utf8")];
  let offered = 0;
  for (let end = 0; end < text.length; end += 331) {
    offered += (await complete(`${text.slice(0, end)}‸`)).length;
    await ask(lsp.DefinitionRequest, `${text.slice(0, end)}‸${text.slice(end + 7)}`);
  }
  assert.ok(offered > 100);
});
