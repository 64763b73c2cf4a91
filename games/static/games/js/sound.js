// Sounds, made on the spot, and vibration. A browser allows neither before the first tap.
"use strict";

(() => {
  const KEY = "dudo:muted";
  const isMuted = () => localStorage.getItem(KEY) !== null;
  let audio = null;

  // Something heard from `delay` seconds on, which dies away over `seconds`.
  function strike(source, last, { delay = 0, seconds, volume }) {
    const [start, fader] = [audio.currentTime + delay, audio.createGain()];
    fader.gain.setValueAtTime(volume, start);
    fader.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    last.connect(fader).connect(audio.destination);
    source.start(start);
    source.stop(start + seconds);
  }

  function note(frequency, delay = 0, seconds = 0.35) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    strike(tone, tone, { delay, seconds, volume: 0.25 });
  }

  function knock(frequency, delay = 0, seconds = 0.04) {
    const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
    buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const band = noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2 }));
    strike(noise, band, { delay, seconds, volume: 0.9 });
  }

  const tune = (...pitches) => pitches.forEach((pitch, at) => note(pitch, at * 0.11));
  const CUES = {
    turn: [() => tune(659, 880), [80, 60, 80]],
    deal: [() => Array.from({ length: 20 }, () => knock(1500 + Math.random() * 2500, Math.random() * 0.8))],
    call: [() => (knock(260, 0, 0.25), note(98)), 200],
    count: [() => knock(2400)],
    verdict: [() => tune(392, 523)],
    loss: [() => tune(330, 247, 196), 350],
    feat: [() => tune(523, 659, 784, 1047), [40, 40, 40, 40, 120]],
  };

  function cue(name) {
    if (isMuted() || !audio || document.hidden) return;
    const [play, buzz] = CUES[name];
    if (audio.state === "running") play();
    if (buzz) navigator.vibrate?.(buzz);
  }

  const showSwitch = () => document.getElementById("sound").setAttribute("aria-pressed", !isMuted());
  for (const touch of ["click", "keyup"]) {
    document.addEventListener(touch, () => window.AudioContext && (audio ??= new AudioContext()).resume(), true);
  }
  // The tap that led here from another page of the site counts too.
  if (navigator.userActivation?.hasBeenActive && window.AudioContext) audio = new AudioContext();
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#sound")) return;
    if (isMuted()) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, "1");
    showSwitch();
    cue("count");
  });

  const myTurn = () => [...document.querySelectorAll(".picker :is([name=round], [name=version])")].map((each) => each.value).join();
  let heard = myTurn();
  function callMe() {
    const isHidden = document.querySelector(".playing") && !document.querySelector("#skip:not(.quiet)");
    if (isHidden || myTurn() === heard) return;
    // Moving on to the next cup is no news.
    const wasWaiting = !heard || !document.getElementById("strip");
    heard = myTurn();
    if (heard && wasWaiting) cue("turn");
  }

  document.addEventListener("htmx:afterSettle", () => (showSwitch(), callMe()));
  for (const moment of ["dudo:played", "dudo:staged"]) document.addEventListener(moment, callMe);
  document.addEventListener("dudo:dealt", () => cue("deal"));
  document.addEventListener("dudo:called", () => cue("call"));
  document.addEventListener("animationstart", ({ animationName, target }) => {
    if (animationName === "light") cue("count");
    if (animationName === "cheer") cue("feat");
    if (animationName === "verdict") cue(target.closest("[data-costs-me]") ? "loss" : "verdict");
  });
  showSwitch();
})();
