// Retries the real page on reconnecting, or on Back to the offline page.
"use strict";

addEventListener("online", () => location.replace(location.pathname + location.search));
addEventListener("pageshow", (event) => event.persisted && dispatchEvent(new Event("online")));
