/** Where the server is mounted: "" at the root of its host, or a folder such as "/sokoscope". */
export const ROOT = document.documentElement.dataset.root ?? "";
