// The site as `npm start` serves it.

import { join } from "node:path";
import { createServer } from "vite";
import { onTestFinished, test } from "vitest";
import { root } from "../../scripts/command.js";
import { serve } from "../browser/site";
import { eventually, folderWith, useSite } from "./visitor";

const { visit } = useSite();

test("the snippet that it exports runs on another site, and its manual has its picture", async () => {
  const server = await createServer({
    configFile: join(root, "vite.config.ts"),
    cacheDir: folderWith("empty", ""),
    logLevel: "error",
    server: { host: "127.0.0.1", watch: null },
  });
  onTestFinished(() => server.close());
  const address = (await server.listen()).resolvedUrls?.local[0] ?? "";
  const user = await visit(address);
  await user.sees(".listing").toContain("@scale");
  const snippet = await user.copy("Export", /embed/);

  const site = await serve({ headers: {}, pages: { "index.html": `<!doctype html>${snippet}` } });
  onTestFinished(site.close);
  const reader = await visit(site.url);
  await reader.sees(".listing").toContain("@scale");
  await eventually(() => reader.page.getByRole("link", { name: "Open in playground" }).getAttribute("href")).toContain(
    `${address}#v1.`,
  );

  await user.page.goto(`${address}manual/index.html`);
  await eventually(() =>
    user.page.evaluate(() => [...document.images].map((image) => image.naturalWidth)),
  ).not.toContain(0);
});
