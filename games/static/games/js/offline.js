// The page for no signal gives way once there may be one, and when Back brings it up again.
"use strict";

addEventListener("online", () => location.replace(location.pathname + location.search));
addEventListener("pageshow", (event) => event.persisted && dispatchEvent(new Event("online")));
