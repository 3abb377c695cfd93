// Shows the screen that the address names. All state is stored, so Back and reload just work.

import { isOwner, request } from "./api.js";
import { signIn } from "./auth.js";
import { byId, fill, html, set } from "./dom.js";
import { Refusal } from "./http.js";
import { icon } from "./icons.js";
import { unpack } from "./links.js";
import { clearToast, failureCard, messageCard, toast } from "./notices.js";
import { recall, remember } from "./preferences.js";
import { boardScreen } from "./screens/board.js";
import { browsersScreen } from "./screens/browsers.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { lessonsScreen } from "./screens/lessons.js";
import { ignoreDoubleTaps } from "./taps.js";

const PLACES = [
  { label: "Play", address: "#/", picture: "play" },
  { label: "Lessons", address: "#/lessons", picture: "lesson" },
  { label: "Safepath", address: "#/map", picture: "route" },
  { label: "History", address: "#/history", picture: "history" },
];

let screen = new AbortController();

function lockedScreen() {
  return messageCard(
    "This page needs its link",
    "Open the whole link that gridwright serve printed when it last started, or the invitation that a friend sent you.",
  );
}

/**
 * @param {string} path The address after `#/`.
 * @param {AbortSignal} closed
 */
async function build(path, closed) {
  const [place = "", rest = ""] = path.split(/\/(.*)/);
  if (place === "owner") {
    // The secret leaves the address bar, from where it might be shared by mistake.
    history.replaceState(null, "", "#/");
    await signIn(rest);
    return homeScreen(closed);
  }
  if (place !== "friend" && !isOwner()) {
    return lockedScreen();
  }
  if (place === "map" || place === "scene") {
    const { mapScreen } = await import("./screens/map.js");
    return place === "map"
      ? mapScreen(rest || "latest", closed)
      : mapScreen("blank", closed, new File([await unpack(rest)], "shared.json"));
  }
  if (place === "open" || place === "game") {
    /** @type {string} */
    const to = await request(
      place === "open"
        ? { ask: "open", id: decodeURIComponent(rest) }
        : { ask: "linked", text: await unpack(rest) },
    );
    if (!closed.aborted) {
      history.replaceState(history.state, "", `#/${to}`);
      return boardScreen(to, closed);
    }
    return html("div");
  }
  if (place === "") {
    return homeScreen(closed);
  }
  if (place === "lessons") {
    return lessonsScreen();
  }
  if (place === "browsers") {
    return browsersScreen();
  }
  return place === "history" ? historyScreen(closed) : boardScreen(path, closed);
}

/** @param {unknown} error */
function failureScreen(error) {
  if (error instanceof Refusal && error.status === 401) {
    return lockedScreen();
  }
  return failureCard("That did not open", error instanceof Error ? error.message : "");
}

/** @param {HashChangeEvent} [change] */
async function route(change) {
  clearToast();
  history.replaceState({ hasEarlier: change !== undefined, ...history.state }, "");
  screen.abort();
  screen = new AbortController();
  const closed = screen.signal;
  document.title = "Gridwright";
  const element = await build(location.hash.replace(/^#\/?/, ""), closed).catch(failureScreen);
  if (closed.aborted) {
    return;
  }
  const links = PLACES.map(({ label, address, picture }) => {
    const current = `#/${location.hash.split("/")[1] ?? ""}` === address && "page";
    return html("a", { href: address, "aria-current": current }, icon(picture), label);
  });
  fill(byId("nav"), ...(isOwner() ? links : []));
  // A guest has no home screen, so a link to it would only lead them out of their game.
  set(byId("brand"), "href", isOwner() && "#/");
  fill(byId("screen"), element);
  byId("screen").focus({ preventScroll: true });
  scrollTo(0, history.state?.scroll ?? 0);
}

/** @param {string | null} theme Null follows the system. */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
}

byId("theme").append(icon("theme"));
byId("theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (recall("theme") === null) {
    remember("theme", system === "dark" ? "light" : "dark");
  } else {
    remember("theme", null);
  }
  setTheme(recall("theme"));
});
ignoreDoubleTaps();
// A screen is drawn too late for the browser to scroll it, so each notes its place when it is left.
history.scrollRestoration = "manual";
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) {
    history.replaceState({ ...history.state, scroll: scrollY }, "");
  }
});
addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  toast(event.reason);
  // A refusal is the server's answer, and no fault of the page.
  if (event.reason instanceof Refusal) {
    event.preventDefault();
  }
});
setTheme(recall("theme"));
route();
