// Chats show no SVG, so the result card is shared as a PNG that this phone draws.
"use strict";

(() => {
  let drawn = null;

  // Draw in advance, as sharing must directly follow a tap.
  async function draw() {
    const link = document.getElementById("card");
    if (!link || drawn) return;
    const picture = Object.assign(new Image(), { src: link.href });
    await picture.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width * 2, height: picture.height * 2 });
    canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => (drawn = new File([blob], "dudo.png", { type: blob.type })));
  }

  document.addEventListener("click", (event) => {
    if (!drawn || !event.target.closest("#card")) return;
    event.preventDefault();
    const sharing = { files: [drawn] };
    if (navigator.canShare?.(sharing)) navigator.share(sharing).catch(() => {});
    else Object.assign(document.createElement("a"), { href: URL.createObjectURL(drawn), download: drawn.name }).click();
  });
  // If it cannot be drawn, the link still opens the card.
  const tryToDraw = () => draw().catch(() => {});
  document.addEventListener("htmx:afterSettle", tryToDraw);
  tryToDraw();
})();
