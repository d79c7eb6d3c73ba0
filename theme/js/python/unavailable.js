// The error for a Python that cannot start or has ended.

/**
 * @typedef {"download" | "timeout" | "crashed" | "stale" | "file" | "unsupported" | "stopped"
 *   | "lacks"} Reason One that lacks a module, which the message names, must start again with it.
 */

export class PythonUnavailable extends Error {
  /**
   * @param {Reason} reason
   * @param {string} detail for the console; the page words its own message from `reason`
   */
  constructor(reason, detail) {
    super(detail);
    this.name = "PythonUnavailable";
    this.reason = reason;
  }
}

/**
 * Every file's address holds a hash, so one that has gone means the book was published again.
 * @param {string | URL} url
 * @param {number} status
 * @param {unknown} cause
 */
export function failedDownload(url, status, cause) {
  return new PythonUnavailable(status === 404 ? "stale" : "download", `${url}: ${cause}`);
}
