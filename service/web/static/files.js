// Reads a log file as people really save them. The rules are those of kb/text/decode.py.

export const MOST_BYTES = 20 * 2 ** 20;
export const TOO_LARGE = "is over 20 MB. Use the end of it, or run knownfix search --file on it.";
const SAMPLE_BYTES = 8192;
const MOST_CONTROL_SHARE = 0.04;
const BINARY = /^(PK\x03\x04|%PDF-|.PNG|GIF8|\x7fELF|BZh91AY|[^]{257}ustar[\0 ])/;

function encodingOf(sample) {
  if (sample[0] === 0xff && sample[1] === 0xfe) return "utf-16le";
  if (sample[0] === 0xfe && sample[1] === 0xff) return "utf-16be";
  const zeros = [0, 0];
  sample.forEach((byte, index) => (zeros[index % 2] += byte === 0));
  const [even, odd] = zeros;
  if (Math.max(even, odd) <= Math.max(sample.length / 8, 4 * Math.min(even, odd))) return "utf-8";
  return even > odd ? "utf-16be" : "utf-16le";
}

const occurrences = (text, pattern) => text.length - text.replace(pattern, "").length;

function decode(bytes) {
  const encoding = encodingOf(bytes.subarray(0, SAMPLE_BYTES));
  const text = new TextDecoder(encoding).decode(bytes);
  if (encoding !== "utf-8" || !text.includes("\ufffd")) return text;
  const mostlyStray = occurrences(text, /\ufffd/g) > occurrences(text, /[^\0-\x7f\ufffd]/g);
  return mostlyStray ? new TextDecoder("windows-1252").decode(bytes) : text;
}

async function bytesOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const stream = gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = stream.getReader();
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
  await reader.cancel();
  return null;
}

/** The file's text. Throws an error that names the file and the cause. */
export async function readLog(file) {
  const bytes = await bytesOf(file).catch(() => {
    throw new Error(`${file.name} cannot be read. It may be a folder, or a damaged archive.`);
  });
  if (!bytes) throw new Error(`${file.name} ${TOO_LARGE}`);
  // A log that was rotated while in use starts with a hole of zeros.
  const start = bytes.findIndex(Boolean);
  const text = decode(start >= 8 ? bytes.subarray(start) : bytes);
  const sample = text.slice(0, SAMPLE_BYTES);
  const controls = sample.match(/\0+|[\x01-\x06\x10-\x19\x1c-\x1f]/g)?.length ?? 0;
  if (BINARY.test(sample) || controls > MOST_CONTROL_SHARE * sample.length) {
    throw new Error(`${file.name} is not a text file. Unpack it, or copy the log out of it.`);
  }
  const log = text.replace(/[\0\ufeff]/g, "").replaceAll("\r\n", "\n");
  if (!log.trim()) throw new Error(`${file.name} is empty.`);
  return log;
}
