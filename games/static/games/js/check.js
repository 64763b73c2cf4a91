// Checks the dice on this page against the commitment, without asking the server anything.
"use strict";

(() => {
  // FIPS 180-4. The browser's own SHA-256 is missing on plain HTTP, as on a home network.
  function sha256(text) {
    const primes = [];
    for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
    const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
    const constants = primes.map((prime) => fraction(Math.cbrt(prime)));
    let hash = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

    const bytes = new TextEncoder().encode(text);
    const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
    const words = new DataView(padded.buffer);
    padded.set([...bytes, 0x80]);
    words.setUint32(padded.length - 4, bytes.length * 8);

    const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));
    for (let block = 0; block < padded.length; block += 64) {
      const w = [];
      let [a, b, c, d, e, f, g, h] = hash;
      for (let t = 0; t < 64; t++) {
        const [x, y] = [w[t - 15], w[t - 2]];
        w[t] = t < 16 ? words.getInt32(block + 4 * t)
          : (w[t - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[t - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) | 0;
        const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constants[t] + w[t];
        const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
      }
      hash = [a, b, c, d, e, f, g, h].map((word, index) => (hash[index] + word) | 0);
    }
    return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
  }

  const byId = (id) => document.getElementById(id);
  const face = (die) => die.className.match(/\bd([1-6])\b/)[1];
  // Read the dice from the page, to check what the player sees.
  const cups = [...document.querySelectorAll("#cups li")].map((cup) => [...cup.querySelectorAll(".die")].map(face).sort().join(""));
  const found = sha256(`${byId("salt").textContent}|${cups.join(",")}`);
  byId("found").textContent = found;
  byId(found === byId("commitment").textContent ? "match" : "mismatch").hidden = false;
})();
