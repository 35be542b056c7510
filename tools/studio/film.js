// Makes the README's animation from the real studio: node film.js
import gifenc from "gifenc";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ROOT, launch, serve, visit } from "./tests/support.js";

const FRAME_MS = 125;
const CLEAR = 255;

const [browser, server] = await Promise.all([launch(), serve("sitcom")]);
/** @type {PNG[]} */
const frames = [];
try {
  const { page, seek, button, tab } = await visit(browser, server.url, (it) => it.clock.install(), 0.75);
  /** @type {(seconds: number) => Promise<void>} */
  const roll = async (seconds) => {
    for (let ms = 0; ms < seconds * 1000; ms += FRAME_MS) {
      await page.clock.fastForward(FRAME_MS);
      frames.push(PNG.sync.read(await page.screenshot()));
    }
  };
  await button("Whole set").click();
  await seek(28);
  await page.getByLabel("Speed").selectOption("2");
  await page.clock.pauseAt(Date.now() + 60_000);
  await button("Play").click();
  await roll(2.5);
  await button("Action").click();
  await roll(3.5);
  await tab("Mind");
  await roll(4.5);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

// Only what has changed is stored, which is little while the camera holds still.
const palette = gifenc.quantize(
  new Uint8Array(Buffer.concat(frames.filter((_, at) => at % 16 === 1).map((it) => it.data))),
  CLEAR,
);
const gif = gifenc.GIFEncoder();
let before = new Uint8Array();
for (const [at, { data, width, height }] of frames.entries()) {
  const colours = gifenc.applyPalette(new Uint8Array(data), palette);
  const changes = colours.map((it, pixel) => (it === before[pixel] ? CLEAR : it));
  const options = { delay: FRAME_MS, dispose: 1, transparent: at > 0, transparentIndex: CLEAR };
  gif.writeFrame(changes, width, height, { ...options, palette: at ? undefined : [...palette, [0, 0, 0]] });
  before = colours;
}
gif.finish();
writeFileSync(join(ROOT, "docs/images/studio.gif"), gif.bytes());
