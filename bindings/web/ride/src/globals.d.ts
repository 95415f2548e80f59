/** Something to ride. */
interface Outing {
  title: string;
  briefing?: string;
  options: import("ca2rve").Options;
  files: import("ca2rve").Files;
}

// `bundle.js` fills these in.
declare const LESSONS: Outing[];
/** The WebAssembly module, gzipped and in base 64. */
declare const PACKED_MODULE: string;
