/** What the build fills in. */
declare const BUILT: {
  /** For the worker: the bytes of each large file. */
  sizes: Record<string, number>;
  /** For the service worker: the release's folder, and the files in it. */
  folder: string;
  files: string[];
};
