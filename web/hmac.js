// HMAC-SHA-256 (RFC 2104 and FIPS 180-4). A browser offers its own only over HTTPS and loopback,
// and the page also runs on plain HTTP over a local network.

const BLOCK = 64;

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor !== 0),
);
/** @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/**
 * @param {number} word
 * @param {number} bits
 */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {number[]} bytes */
function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const message = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  message.setUint32(padded.length - 4, bytes.length * 8);
  let hash = INITIAL;
  for (let start = 0; start < padded.length; start += BLOCK) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(start + 4 * index));
    let state = hash;
    for (const constant of ROUND_CONSTANTS) {
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
      const { 0: word = 0, 1: x = 0, 9: later = 0, 14: y = 0 } = words;
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const most = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + constant + word;
      state = [(sum + most) | 0, a, b, c, (d + sum) | 0, e, f, g];
      const low = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
      const high = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
      words.shift();
      words.push((word + low + later + high) | 0);
    }
    hash = hash.map((word, index) => (word + (state[index] ?? 0)) | 0);
  }
  return hash.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/** @param {ArrayLike<number>} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} key At most 64 bytes.
 * @param {string} message
 */
export function hmac(key, message) {
  const encoder = new TextEncoder();
  const keyBytes = encoder.encode(key);
  /** @param {number} pad */
  const padded = (pad) => Array.from({ length: BLOCK }, (_, index) => (keyBytes[index] ?? 0) ^ pad);
  const inner = sha256([...padded(0x36), ...encoder.encode(message)]);
  return hex(sha256([...padded(0x5c), ...inner]));
}
