/** Builds the plugin into dist/ or, given a vault, into that vault. */

import { build, type Plugin } from "esbuild";
import { existsSync } from "node:fs";
import { copyFile, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import manifest from "../manifest.json";

/** Temml styles every `math` element, and the notes' own are not ours to style. */
const scopedMathsStyles: Plugin = {
  name: "scoped-maths-styles",
  setup(bundler) {
    bundler.onLoad({ filter: /Temml-Local\.css$/ }, async ({ path }) => {
      const css = await readFile(path, "utf8");
      const font = /@font-face\s*{[^}]*}/.exec(css)?.[0] ?? "";
      return { loader: "css", contents: `${font} .socratic-maths { ${css.replace(font, "")} }` };
    });
  },
};

function folderIn(vault: string): string {
  const configuration = resolve(process.env.INIT_CWD ?? ".", vault, ".obsidian");
  if (existsSync(configuration)) return join(configuration, "plugins", manifest.id);
  console.error(`${vault} is not a vault: it has no .obsidian folder.`);
  process.exit(1);
}

const [vault] = process.argv.slice(2);
const outdir = vault ? folderIn(vault) : "dist";

await build({
  entryPoints: { main: "src/main.ts", styles: "src/styles/index.css" },
  outdir,
  bundle: true,
  minify: true,
  format: "cjs",
  target: "chrome130",
  external: ["obsidian", "node:*"],
  loader: { ".woff2": "dataurl" },
  plugins: [scopedMathsStyles],
});
await copyFile("manifest.json", join(outdir, "manifest.json"));
if (vault) console.log(`Installed in ${outdir}. Enable ${manifest.name} under Community plugins.`);
