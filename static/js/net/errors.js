/** A refusal or failure, with a message fit to show. Rows and columns count from 1. */
export class ServerError extends Error {
  /** @param {{message: string, row?: number, column?: number, plugin?: boolean}} problem */
  constructor({ message, row, column, plugin = false }) {
    super(message);
    this.row = row;
    this.column = column;
    this.plugin = plugin;
  }
}

/** No answer came, so the same request may succeed later. */
export class OfflineError extends ServerError {
  constructor() {
    super({ message: "The server cannot be reached. Is Sokoscope still running?" });
  }
}
