// What the page's address says: the studio's secret, any token, and whether to begin paused.

/** Something that is added to the end of the address lands after the `#`, so both parts are read alike. */
export function setting(name: "secret" | "token" | "paused"): string | undefined {
  const parts = `${location.search}${location.hash}`.replace(/[?#]/g, "&");
  return new URLSearchParams(parts).get(name) ?? undefined;
}
