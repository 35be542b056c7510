// Makes dist/, which goes into the binary. With --check it only says whether dist/ is up to date.
import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const here = import.meta.dirname;
const read = (/** @type {string} */ path) => readFileSync(join(here, path), "utf8").replaceAll("\r\n", "\n");

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "src/main.tsx", out: "studio" },
    { in: "src/styles/all.css", out: "studio" },
  ],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  banner: { js: "// The licences of what is bundled here are in licences.txt." },
  metafile: true,
  write: false,
});

const bundled = Object.keys(metafile.inputs).flatMap((it) => it.match(/(?<=node_modules\/)[^/]+/) ?? []);
const licences = [...new Set(bundled)].sort().map((name) => {
  const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
  return `${name} ${version}\n\n${read(`node_modules/${name}/LICENSE`)}`;
});

const files = [
  ["index.html", read("src/index.html")],
  ["licences.txt", ["The studio's page includes these libraries.\n", ...licences].join("\n----\n\n")],
  ...outputFiles.map((it) => [basename(it.path), it.text]),
];
for (const [name, text] of files) {
  if (!process.argv.includes("--check")) {
    writeFileSync(join(here, "dist", name), text);
  } else if (read(`dist/${name}`) !== text) {
    console.error(`dist/${name} does not match its source: run npm run build`);
    process.exitCode = 1;
  }
}
