// Turns push on and off for this browser.
"use strict";

(async () => {
  const [form, on, off] = ["push", "push-on", "push-off"].map((id) => document.getElementById(id));
  if (!navigator.serviceWorker || !window.PushManager) return;
  document.getElementById("no-push").hidden = true;
  document.getElementById("home-screen")?.remove();

  const { pushManager } = await navigator.serviceWorker.ready;
  const existing = await pushManager.getSubscription();
  const isOn = existing !== null && "known" in off.dataset;
  on.hidden = isOn;
  off.hidden = !isOn;

  function tellServer({ endpoint, keys = {} }) {
    form.endpoint.value = endpoint;
    form.p256dh.value = keys.p256dh ?? "";
    form.auth.value = keys.auth ?? "";
    form.submit();
  }

  // Drop a subscription unknown to the server, as it may be dead or use an old key.
  if (existing && !isOn) await existing.unsubscribe();

  on.addEventListener("click", async () => {
    try {
      const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
      tellServer(made.toJSON());
    } catch {
      toast(form.dataset.failed);
    }
  });

  off.addEventListener("click", async () => {
    await existing.unsubscribe();
    tellServer({ endpoint: existing.endpoint });
  });
})();
