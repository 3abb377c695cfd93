// Animates one turn from its effect data. Nothing here knows a rule: it moves what it is told to.

/** @import { Cell, Effect, Side, Step } from "../wire.js" */
/** @import { Point } from "./art.js" */
import { svg } from "../dom.js";
import { at, CELL, centre, disc, HOVER_Y, placed } from "./art.js";

/**
 * What an effect may draw on.
 * @typedef {object} Stage
 * @property {number} rows
 * @property {SVGSVGElement} root
 * @property {SVGGElement} behind The layer of the discs, behind the plate.
 * @property {SVGGElement} front The layer for what flies in front of the plate.
 * @property {Map<string, SVGGElement>} discs The discs, by their cells as text.
 * @property {(side: Side) => Element | null} hand Where a side's discs in hand are shown.
 * @property {(target: Element, frames: Keyframe[], timing: KeyframeAnimationOptions) => Promise<unknown>} animate
 */

const GRAVITY = "cubic-bezier(.33, 0, .67, .33)";
const AGAINST_GRAVITY = "cubic-bezier(.33, .67, .67, 1)";
const BURST = "cubic-bezier(.1, .7, .3, 1)";
const FALL_ONE_CELL_MS = 135;
const BORE_ONE_CELL_MS = 170;
/** On a tall grid the boring disc speeds up, so that it never takes longer than this. */
const LONGEST_BORE_MS = 1000;

/** @type {Record<string, (stage: Stage, effect: Effect, played: SVGGElement) => Promise<void>>} */
const SPECIALS = { boring: bore, magnetic: lift, exploding: explode };

/**
 * Drops a disc, and plays out what it does.
 * @param {Stage} stage
 * @param {Effect} effect
 */
export async function perform(stage, effect) {
  const played = disc(effect.side, effect.disc);
  const landing = centre(effect.landed, stage.rows);
  stage.behind.append(played);
  stage.discs.set(String(effect.landed), played);
  await fall(stage, played, { x: landing.x, y: HOVER_Y }, landing);
  await SPECIALS[effect.disc]?.(stage, effect, played);
  const emblem = played.isConnected && played.querySelector(".emblem");
  if (emblem) {
    await stage.animate(emblem, [{ opacity: 1 }, { opacity: 0 }], { duration: 220 });
    emblem.remove();
  }
}

/**
 * @param {Stage} stage
 * @param {SVGGElement} falling
 * @param {Point} from
 * @param {Point} to
 */
function fall(stage, falling, from, to) {
  const cells = (to.y - from.y) / CELL;
  const bounce = { x: to.x, y: to.y - Math.min(20, 5 + 3 * cells) };
  const down = FALL_ONE_CELL_MS * Math.sqrt(cells);
  const duration = down + 150;
  const frames = [
    { transform: at(from), easing: GRAVITY },
    { transform: at(to), easing: AGAINST_GRAVITY, offset: down / duration },
    { transform: at(bounce), easing: GRAVITY, offset: (down + 75) / duration },
    { transform: at(to) },
  ];
  return stage.animate(placed(falling, to), frames, { duration });
}

/**
 * Records a step in the stage's map of discs, and gives the discs that it removes and moves.
 * @param {Stage} stage
 * @param {Step | undefined} step
 */
function take(stage, step) {
  /** @param {Cell} cell */
  const pick = (cell) => {
    const shape = stage.discs.get(String(cell)) ?? svg("g");
    stage.discs.delete(String(cell));
    /** @type {Side} */
    const side = shape.classList.contains("side-1") ? 1 : 2;
    return { shape, side, from: centre(cell, stage.rows) };
  };
  const removed = (step?.removed ?? []).map(pick);
  const moved = (step?.moved ?? []).map(([from, cell]) => ({ ...pick(from), cell }));
  for (const { shape, cell } of moved) {
    stage.discs.set(String(cell), shape);
  }
  return { removed, moved: moved.map((disc) => ({ ...disc, to: centre(disc.cell, stage.rows) })) };
}

/**
 * Shows a shape in front of the plate for as long as its animation lasts.
 * @param {Stage} stage
 * @param {SVGElement} shape
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
async function flash(stage, shape, frames, timing) {
  shape.style.opacity = "0";
  stage.front.append(shape);
  await stage.animate(shape, frames, timing);
  shape.remove();
}

/**
 * @param {number} low
 * @param {number} high
 */
function between(low, high) {
  return low + Math.random() * (high - low);
}

/**
 * Throws a chip from a point, along a parabola.
 * @param {Stage} stage
 * @param {string} kind Its class.
 * @param {Point} from
 * @param {Point} speed How far it would go without gravity.
 */
function toss(stage, kind, from, speed, delay = 0, size = 1) {
  const spin = between(-540, 540);
  const frames = Array.from({ length: 9 }, (_, step) => {
    const time = step / 8;
    const reach = 1 - (1 - time) ** 2;
    const point = { x: from.x + speed.x * reach, y: from.y + speed.y * reach + 130 * time ** 2 };
    return { transform: at(point, size * (1 - 0.5 * time), spin * time), opacity: 1 - time ** 3 };
  });
  const chip = svg("path", { class: `chip ${kind}`, d: "M-9-7 11-3 3 10-7 5z" });
  return flash(stage, chip, frames, { duration: between(550, 800), delay });
}

/**
 * @param {Stage} stage
 * @param {number} pixels
 * @param {number} duration
 */
function shake(stage, pixels, duration) {
  const steps = Math.ceil(duration / 40);
  const frames = Array.from({ length: steps + 1 }, (_, step) => {
    const reach = step === 0 ? 0 : pixels * (1 - step / steps);
    return { translate: `${step % 2 ? reach : -reach}px ${between(-reach, reach)}px` };
  });
  return stage.animate(stage.root, frames, { duration });
}

/**
 * The boring disc grinds down its column, and knocks each disc out towards its owner's hand.
 * @param {Stage} stage
 * @param {Effect} effect
 * @param {SVGGElement} played
 */
async function bore(stage, effect, played) {
  const top = centre(effect.landed, stage.rows);
  const { removed, moved } = take(stage, effect.steps[0]);
  const bottom = moved[0]?.to ?? top;
  const windUp = { x: top.x, y: top.y - 16 };
  stage.front.append(played);
  await stage.animate(played, [{ transform: at(top) }, { transform: at(windUp, 1.1) }], {
    duration: 170,
    easing: "ease-out",
  });

  const duration = Math.min(LONGEST_BORE_MS, BORE_ONE_CELL_MS * Math.max(1.5, removed.length));
  const steps = Math.ceil(duration / 30);
  /** @param {number} part */
  const depth = (part) => windUp.y + (bottom.y - windUp.y) * part;
  const grinding = Array.from({ length: steps + 1 }, (_, step) => {
    const wobble = step === steps ? 0 : (-1) ** step;
    const point = { x: top.x + 3 * wobble, y: depth(step / steps) };
    return { transform: at(point, 1 + 0.1 * Math.abs(wobble), 7 * wobble) };
  });
  for (let spark = 0; spark < 2 * steps; spark++) {
    const part = spark / (2 * steps);
    const speed = { x: between(40, 150) * (-1) ** spark, y: between(-130, -20) };
    toss(stage, "spark", { x: top.x, y: depth(part) + 40 }, speed, part * duration, 0.6);
  }
  const flights = removed.map(({ shape, side, from }) => {
    const touched = Math.max(0, (from.y - 0.8 * CELL - windUp.y) / (bottom.y - windUp.y));
    return sendHome(stage, shape, side, from, touched * duration);
  });
  shake(stage, 2, duration);
  await stage.animate(placed(played, bottom), grinding, { duration });
  stage.behind.append(played);
  await Promise.all([ripple(stage, "dust", bottom, 1.9, 380), ...flights]);
}

/**
 * Flies a disc out of the board and into its owner's hand.
 * @param {Stage} stage
 * @param {SVGGElement} shape
 * @param {Side} side
 * @param {Point} from
 * @param {number} delay
 */
async function sendHome(stage, shape, side, from, delay) {
  await stage.animate(shape, [], { duration: delay });
  const out = { x: from.x + (side === 1 ? -85 : 85), y: from.y - 25 };
  const hand = stage.hand(side);
  const box = hand?.getBoundingClientRect();
  const home = box
    ? new DOMPoint(box.x + box.width / 2, box.y + box.height / 2).matrixTransform(
        stage.root.getScreenCTM()?.inverse(),
      )
    : { x: out.x, y: HOVER_Y };
  const frames = [
    { transform: at(from), opacity: 1, easing: BURST },
    { transform: at(out, 1.1), opacity: 1, offset: 0.35, easing: "cubic-bezier(.5, 0, .7, .6)" },
    { transform: at(home, 0.3), opacity: hand ? 0.9 : 0 },
  ];
  await flash(stage, shape, frames, { duration: 640 });
  if (hand) {
    stage.animate(hand, [{ scale: 1.4 }, { scale: 1 }], { duration: 200 });
  }
}

/**
 * A ring that spreads from a point and fades.
 * @param {Stage} stage
 * @param {string} kind Its class.
 * @param {Point} point
 * @param {number} scale
 * @param {number} duration
 */
function ripple(stage, kind, point, scale, duration, delay = 0) {
  const frames = [
    { transform: at(point, 0.9), opacity: 1 },
    { transform: at(point, scale), opacity: 0 },
  ];
  const ring = svg("circle", { class: `ripple ${kind}`, r: 46 });
  return flash(stage, ring, frames, { duration, delay, easing: "ease-out" });
}

/**
 * The magnet's field reaches down for a disc, which swings up past the one above it.
 * @param {Stage} stage
 * @param {Effect} effect
 */
async function lift(stage, effect) {
  const magnet = centre(effect.landed, stage.rows);
  const { moved } = take(stage, effect.steps[0]);
  const pulses = [0, 150, 300].map((delay) => ripple(stage, "field", magnet, 1.7, 480, delay));
  const rising = moved.find(({ from, to }) => to.y < from.y);
  if (!rising) {
    await Promise.all(pulses);
    return;
  }

  const reach = rising.from.y - magnet.y;
  for (const bulge of [-125, -70, 70, 125]) {
    const d = `M0 0C${bulge} ${reach * 0.15} ${bulge} ${reach * 0.85} 0 ${reach}`;
    const line = placed(svg("path", { class: "field-line", d }), magnet);
    const flowing = [0, 1, 1, 0].map((opacity, step) => ({ opacity, strokeDashoffset: 70 * step }));
    flash(stage, line, flowing, { duration: 950 });
  }
  const glow = svg("circle", { class: "field-glow", r: 72, opacity: 0 });
  rising.shape.prepend(glow);
  stage.front.append(rising.shape);
  stage.animate(glow, [{ opacity: 0 }, { opacity: 1 }, { opacity: 1 }, { opacity: 0 }], {
    duration: 950,
  });
  const trembling = [0, -2, 2, -3, 3, -4, 4, 0].map((x) => ({
    transform: at({ x: rising.from.x + x, y: rising.from.y - Math.abs(x) }),
  }));
  await stage.animate(rising.shape, trembling, { duration: 380 });

  const swings = moved.map(({ shape, from, to }) => {
    const way = shape === rising.shape ? 1 : -1;
    const frames = Array.from({ length: 13 }, (_, step) => {
      const arc = Math.sin((Math.PI * step) / 12) * way;
      const point = { x: from.x + 34 * arc, y: from.y + ((to.y - from.y) * step) / 12 };
      return { transform: at(point, 1 + 0.2 * arc) };
    });
    return stage.animate(placed(shape, to), frames, { duration: 460, easing: "ease-in-out" });
  });
  await Promise.all(swings);
  await ripple(stage, "field", rising.to, 1.4, 200);
  glow.remove();
  stage.behind.append(rising.shape);
}

/**
 * The disc swells and bursts, its neighbours shatter, and the discs above fall.
 * @param {Stage} stage
 * @param {Effect} effect
 * @param {SVGGElement} played
 */
async function explode(stage, effect, played) {
  const heart = centre(effect.landed, stage.rows);
  const heat = svg("circle", { class: "heat", r: 44 });
  played.append(heat);
  stage.front.append(played);
  const swelling = [1, 1.12, 1.02, 1.2, 1.08, 1.36].map((scale, step) => ({
    transform: at(heart, scale, step % 2 ? 6 : -6),
  }));
  stage.animate(heat, [{ opacity: 0 }, { opacity: 0.9 }], { duration: 380, easing: "ease-in" });
  await stage.animate(played, swelling, { duration: 380 });

  for (const { shape, side, from } of take(stage, effect.steps[0]).removed) {
    shape.remove();
    for (let chip = 0; chip < 9; chip++) {
      const start = { x: from.x + between(-25, 25), y: from.y + between(-25, 25) };
      const speed = {
        x: (start.x - heart.x) * between(0.6, 1.6) + between(-70, 70),
        y: (start.y - heart.y) * between(0.4, 1.2) + between(-150, 0),
      };
      toss(stage, `side-${side}`, start, speed, 0, between(0.9, 2));
    }
  }
  for (let spark = 0; spark < 16; spark++) {
    const [angle, reach] = [(spark * Math.PI) / 8, between(170, 290)];
    const speed = { x: reach * Math.cos(angle), y: reach * Math.sin(angle) - 40 };
    toss(stage, "spark", heart, speed, 0, 0.7);
  }
  const fireball = [
    { transform: at(heart, 0.3), opacity: 1, easing: BURST },
    { transform: at(heart, 1), opacity: 1, offset: 0.4 },
    { transform: at(heart, 1.15), opacity: 0 },
  ];
  shake(stage, 9, 380);
  ripple(stage, "shock", heart, 5, 480);
  await flash(stage, svg("circle", { class: "fire", r: 190 }), fireball, { duration: 480 });

  const { moved } = take(stage, effect.steps[1]);
  await Promise.all(moved.map(({ shape, from, to }) => fall(stage, shape, from, to)));
}

/**
 * Throws confetti from each disc of a winning line in turn.
 * @param {Stage} stage
 * @param {Cell[]} line
 */
export function celebrate(stage, line) {
  line.slice(0, 8).forEach((cell, index) => {
    for (const kind of ["side-1", "side-2", "spark", "side-1", "side-2", "spark"]) {
      const speed = { x: between(-130, 130), y: between(-260, -90) };
      toss(stage, kind, centre(cell, stage.rows), speed, 70 * index, 0.9);
    }
  });
}
