// Serves one whole version of the site from the device, and swaps it for the next when told to.

import { precache } from "build-facts";
import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

// Workbox adds the site's folder to the name, and touches no cache but that one.
setCacheNameDetails({ prefix: "pyrules" });
precacheAndRoute(precache, { ignoreURLParametersMatching: [/./] });
clientsClaim();

addEventListener("message", ({ data }) => {
  if (data?.type === "SKIP_WAITING") skipWaiting();
});
