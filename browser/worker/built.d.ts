/** The build fills in these values. */
declare const BUILT: {
  /** This tells the worker how many bytes each large file has. */
  sizes: Record<string, number>;
  /** These tell the service worker the release's folder, and the files in it. */
  folder: string;
  files: string[];
};
